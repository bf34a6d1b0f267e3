#include "judge/engine/harness/calls.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::harness {
namespace {

bool supplies_any(const SourceFile& file, const Language& language, const Strings& used) {
    return std::ranges::any_of(names_defined(file.bytes, language), [&](const std::string& name) {
        return std::ranges::binary_search(used, name);
    });
}

/// Its own name where that is safe, since its author will look for it in errors.
std::string name_for_lone_file(const SourceFile& file, const Language& language, const CallSetup& setup) {
    std::string stem = setup.module.empty() ? os::stem_of(file.name) : setup.module;
    const auto is_own_stem = [&](const toolchain::Import& import) { return import.stem() == stem; };
    const auto is_taken = [&](const SourceFile& other) { return os::stem_of(other.name) == stem; };
    const bool clashes = (language.is_interpreted &&
                          (std::ranges::any_of(toolchain::imports_of(file.bytes, &language), is_own_stem) ||
                           std::ranges::any_of(setup.included, is_taken))) ||
                         (setup.prelude && is_taken(*setup.prelude));
    if (!is_identifier(stem) || clashes) stem = "solution";
    const std::string extension = os::extension_of(file.name);
    const bool is_known =
        contains(language.extensions, extension) || contains(language.companions, extension);
    return stem +
           (is_known && syntax_of(language) != Syntax::python ? extension : language.extensions.front());
}

/// The files that define what the tests use, or else the one that the submission would start from.
Strings entries_of(const SourceFiles& files, const Language& language, const Strings& used) {
    Strings entries;
    for (const SourceFile& file : files) {
        if (files.size() == 1 || supplies_any(file, language, used)) entries.push_back(file.name);
    }
    if (!entries.empty() || files.empty()) return entries;
    const std::string entry = toolchain::lay_out({&language, files}, std::nullopt).entry;
    return entry.empty() ? Strings() : Strings{entry};
}

void add_interpreted_driver(Assembly& assembly, const CallSetup& setup) {
    const bool is_python = syntax_of(assembly.language) == Syntax::python;
    nlohmann::json settings{{"entries", assembly.entries},
                            {"files", Strings()},
                            {"prelude", setup.prelude ? setup.prelude->name : ""}};
    Strings own;
    for (const SourceFile& file : assembly.submission) {
        settings["files"].push_back(file.name);
        add_names(own, names_mentioned(file.bytes, assembly.language));
    }
    // The submission can read this, so it holds only names that the submission has already.
    std::erase_if(own,
                  [&](const std::string& name) { return !std::ranges::binary_search(setup.used, name); });
    settings["tested"] = own;
    assembly.support.push_back(
        {".judge/driver.json", settings.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)});
    for (const char* name : is_python
                                ? std::vector{"judge_submission.py", "judge_records.py", "judge_calls.py"}
                                : std::vector{"judge_calls.js"})
        assembly.support.push_back(driver_file(name));
    assembly.layout.entry = assembly.support.back().name;
    if (!is_python) assembly.support.push_back({".judge/package.json", R"({"type": "commonjs"})"});
    assembly.language.program.compile.clear();
}

void add_native_driver(Assembly& assembly, const CallSetup& setup) {
    const Language& language = assembly.language;
    const Strings& entries = assembly.entries;
    const auto is_spare_program = [&](const SourceFile& file) {
        return !contains(entries, file.name) && names_defined(file.bytes, language).empty() &&
               toolchain::can_start(file.bytes, language, std::nullopt);
    };
    std::erase_if(assembly.submission, is_spare_program);
    for (SourceFile& file : assembly.submission) file.bytes = without_main(file.bytes, language);

    // An entry that another includes comes in by that way, as it may have no guard.
    SourceFiles included;
    std::ranges::copy_if(assembly.submission, std::back_inserter(included),
                         [&](const SourceFile& file) { return contains(entries, file.name); });
    const toolchain::FileIndex index(entries, language);
    Strings reached;
    for (const SourceFile& file : included)
        std::ranges::copy(index.used_by(file), std::back_inserter(reached));
    std::string unit = "#include <start.cpp>\n";
    if (setup.prelude) unit += "#include \"../" + setup.prelude->name + "\"\n";
    for (const std::string& entry : entries) {
        if (!contains(reached, entry)) unit += "#include \"../" + entry + "\"\n";
    }
    unit += "#include \"tests.c\"\n";

    std::string start = driver_file("records.h").bytes;
    if (syntax_of(language) == Syntax::cpp)
        assembly.layout.warm_start = start += driver_file("records.hpp").bytes;
    SourceFiles others = assembly.submission;
    others.insert(others.end(), setup.included.begin(), setup.included.end());
    std::erase_if(others, [&](const SourceFile& file) { return contains(entries, file.name); });
    assembly.layout.compiled = files_to_compile(others, assembly.submission, language);
    assembly.layout.compiled.insert(assembly.layout.compiled.begin(), {".judge/unit.c", ".judge/records.c"});
    assembly.support.insert(assembly.support.end(), {{".headers/start.cpp", start},
                                                     {".judge/unit.c", unit},
                                                     driver_file("records.h"),
                                                     driver_file("records.c")});
    adapt_native_language(assembly.language);
}

}  // namespace

Assembly assemble_for_calls(const toolchain::Sources& sources, const CallSetup& setup) {
    const Language& language = *sources.language;
    Assembly assembly{language, sources.files, {}, setup.included};
    if (setup.prelude) assembly.support.push_back(*setup.prelude);
    SourceFiles& files = assembly.submission;
    if (files.size() == 1) files[0].name = name_for_lone_file(files[0], language, setup);
    std::set<std::string> texts;
    std::erase_if(files, [&](const SourceFile& file) {
        const bool is_copy = supplies_any(file, language, setup.used) && !texts.insert(file.bytes).second;
        return sources.files.size() > 1 &&
               (is_copy || contains(assembly.support, file.name, &SourceFile::name) ||
                (uses_framework(file) && !supplies_any(file, language, setup.used)));
    });
    assembly.entries = entries_of(files, language, setup.used);
    if (language.is_interpreted) {
        add_interpreted_driver(assembly, setup);
    } else if (language.has_java_layout) {
        const bool names_package =
            !files.empty() &&
            contains(setup.used, os::name_of(replace_all(package_of(files[0].bytes), ".", "/")));
        files = as_java_files(files, language, "", names_package ? std::nullopt : std::optional(""));
        std::erase_if(assembly.support,
                      [&](const SourceFile& file) { return !is_source_file(file, language); });
        assembly.support = as_java_files(assembly.support, language, ".judge/given/", std::nullopt);
        assembly.support.push_back(driver_file("JudgeRecords.java"));
        for (const SourceFiles* part : {&files, &assembly.support}) {
            for (const SourceFile& file : *part) assembly.layout.compiled.push_back(file.name);
        }
        assembly.language.flags.insert(assembly.language.flags.end(),
                                       {"-Xmaxerrs", "1000", "-XDstringConcat=inline"});
    } else {
        add_native_driver(assembly, setup);
    }
    return assembly;
}

toolchain::Build build_interpreted(toolchain::Toolchain& toolchain, const Assembly& assembly,
                                   const Language& language) {
    for (const SourceFile& file : assembly.submission) {
        if (!contains(assembly.entries, file.name)) continue;
        if (toolchain::Build checked = toolchain.build({&language, {file}}); !checked.program) return checked;
    }
    return build_whole(toolchain, assembly);
}

}  // namespace judge::harness
