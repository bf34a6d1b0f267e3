#include "judge/engine/toolchain/project_repairs.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/shims.hpp"

namespace judge::toolchain {
namespace {

bool add_output_folder(Sources& sources, const std::string& messages) {
    static const Regex unwritable(
        R"((?:can't create|cannot open output file|opening dependency file|ar:) (\S+)/[^/\s]+: No such file)");
    const auto match = unwritable.find(messages);
    if (!match || os::escapes(match->at(1))) return false;
    const std::string keeper = os::resolve(".", std::string(match->at(1)) + "/.keep");
    const auto is_in_the_way = [&](const SourceFile& file) { return os::is_within(keeper, file.name); };
    if (std::ranges::any_of(sources.files, is_in_the_way)) return false;
    sources.files.push_back({keeper, ""});
    return true;
}

bool add_header_shims(Sources& sources) {
    if (!has_c_headers(*sources.language)) return false;
    std::vector<SourceFile> shims = shims_for({sources.files}, *sources.language).files;
    std::erase_if(shims, [](const SourceFile& shim) { return shim.name.starts_with(".headers/"); });
    sources.files.insert(sources.files.end(), shims.begin(), shims.end());
    return !shims.empty();
}

/// Where a build file has `List.o` or `List.c`, and the source is `list.c`.
bool respell_sources(Sources& sources) {
    static const Regex named(R"(([\w-]+)\.(?:o|c|cc|cpp|cxx|java|class)\b)");
    Strings stems;
    for (const SourceFile& file : sources.files) {
        if (!os::extension_of(file.name).starts_with(".h")) stems.push_back(os::stem_of(file.name));
    }
    bool has_changed = false;
    for (SourceFile& file : sources.files) {
        const std::string name = lower_case(os::name_of(file.name));
        if (!name.ends_with("makefile") && name != "cmakelists.txt") continue;
        for (const std::string_view written : named.captures(file.bytes)) {
            const auto own = std::ranges::find(stems, lower_case(written),
                                               [](const std::string& stem) { return lower_case(stem); });
            if (own == stems.end() || contains(stems, written)) continue;
            std::ranges::copy(*own, file.bytes.begin() + (written.data() - file.bytes.data()));
            has_changed = true;
        }
    }
    return has_changed;
}

}  // namespace

bool repair_project(Sources& sources, const std::string& build_messages) {
    static const Regex not_found("No such file|No rule to make|Cannot find source|file not found");
    return not_found.find(build_messages) && (add_output_folder(sources, build_messages) ||
                                              respell_sources(sources) || add_header_shims(sources));
}

}  // namespace judge::toolchain
