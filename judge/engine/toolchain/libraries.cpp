#include "judge/engine/toolchain/libraries.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::toolchain {
namespace {

bool is_library_file(std::string_view word) {
    static const Regex name(R"(\A[^-].*\.(?:a|o|so(?:\.\d+)*|jar|rlib|dll)\z)");
    return name.find(word).has_value();
}

/// The values of an option that is written `-lm` or `-l m`, less the kind in Rust's `-l static=m`.
Strings values_of(const Strings& flags, const std::string& option) {
    Strings values;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (!flags[i].starts_with(option)) continue;
        const std::string value =
            flags[i] == option && i + 1 < flags.size() ? flags[++i] : flags[i].substr(option.size());
        values.push_back(value.substr(value.find('=') + 1));
    }
    return values;
}

}  // namespace

Strings flags_with_libraries(const Language& language) {
    Strings flags = language.flags;
    if (language.is_interpreted || language.libraries.empty()) return flags;
    std::string class_path = class_path_in(flags);
    for (const Library& library : language.libraries) {
        class_path += ":" + library.path;
        if (language.has_java_layout) continue;
        flags.push_back(library.path.empty() ? "-l" + library.name : library.path);
        if (library.path.ends_with(".so")) flags.push_back("-Wl,-rpath," + os::parent_of(library.path));
    }
    if (language.has_java_layout) flags.insert(flags.end(), {"-cp", class_path.substr(1)});
    return flags;
}

ToolSearch tool_with_libraries(const Language& language) {
    ToolSearch search = language.tool;
    std::ranges::move(library_files_in(language.flags), std::back_inserter(search.reads));
    for (const Library& library : language.libraries) {
        if (language.is_interpreted) search.imports.push_back(library.name);
        if (!library.path.empty()) search.files.push_back(library.path);
    }
    search.sees_virtual_environment |= !search.imports.empty();
    return search;
}

SplitFlags split_flags(const Language& language) {
    if (!contains(language.program.compile, "{libraries}")) return {flags_with_libraries(language)};
    SplitFlags parts;
    bool is_value = false;
    for (const std::string& flag : flags_with_libraries(language)) {
        const bool takes_value = flag == "-l" || flag == "-Xlinker";
        const bool is_for_linker = is_value || takes_value || flag.starts_with("-l") ||
                                   flag.starts_with("-Wl,") || is_library_file(flag);
        (is_for_linker ? parts.libraries : parts.flags).push_back(flag);
        is_value = takes_value && !is_value;
    }
    return parts;
}

std::string class_path_in(const Strings& flags) {
    std::string path;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (flags[i].starts_with("--class-path=")) path = ":" + flags[i].substr(flags[i].find('=') + 1);
        if (i + 1 < flags.size() && contains(split_words("-cp -classpath --class-path"), flags[i]))
            path = ":" + flags[i + 1];
    }
    return path;
}

Strings library_files_in(const Strings& flags) {
    static const Regex path(R"((?:\A|[:,=])(/[^:,]+))");
    Strings files;
    for (const std::string& flag : flags) {
        for (const std::string_view found : path.captures(flag)) {
            if (is_library_file(found)) files.emplace_back(found);
        }
    }
    const std::string class_path = class_path_in(flags);
    for (const std::string_view entry : split(class_path, ':')) {
        if (entry.starts_with('/') && entry.ends_with("/*")) files.push_back(std::string(entry) + ".jar");
    }
    for (const std::string& folder : values_of(flags, "-L")) {
        if (!folder.starts_with('/')) continue;
        for (const std::string& name : values_of(flags, "-l")) {
            for (const char* extension : {".a", ".so", ".so.*"})
                files.push_back(folder + "/lib" + name + extension);
        }
    }
    return files;
}

}  // namespace judge::toolchain
