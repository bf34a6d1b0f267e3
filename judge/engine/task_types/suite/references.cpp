#include "judge/engine/task_types/suite/references.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/suite.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/libraries.hpp"

namespace judge::task_types {
namespace {

using toolchain::SourceFile;

int line_at(const std::string& text, std::string_view part) {
    return static_cast<int>(std::count(text.data(), part.data(), '\n')) + 1;
}

}  // namespace

std::vector<Reference> python_references(const SourceFile& file, const std::string& subject) {
    static const Regex from(R"(^\h*(?:>>> )?from\h+\.*([\w.]*\h+import\h+\(?\s*[\w*][\w, ]*))");
    static const Regex plain(
        R"(^\h*(?:>>> )?import\h+([\w.]+(?:\h+as\h+\w+)?(?:\h*,\h*[\w.]+(?:\h+as\h+\w+)?)*))");
    static const Regex by_name(
        R"((?|(?:import_module|__import__|importorskip|run_module)\(\h*['"]([\w.]+)['"]|['"](?:\./)?(\w+)\.py['"]))");
    std::vector<Reference> found;
    const auto add = [&](const std::string& module, std::string_view place) {
        const std::string path = replace_all(module, ".", "/");
        const std::string top = module.substr(0, module.find('.'));
        const bool is_usual =
            toolchain::is_standard({toolchain::Import::Kind::module, top + "/"}) ||
            contains(split_words("unittest pytest gradescope_utils __future__ doctest"), top);
        found.push_back(
            {module, {path + ".py", path + "/__init__.py"}, line_at(file.bytes, place), is_usual});
    };
    for (const std::string_view statement : from.captures(file.bytes)) {
        const std::string spaced = replace_all(replace_all(statement, ",", " "), "(", " ");
        const std::vector<std::string_view> words = split_words(spaced);
        const std::string module(words[0] == "import" ? "" : words[0]);
        // In `from src import bank`, the module under test is `src.bank`.
        const bool names_subject = !are_alike(module.substr(module.rfind('.') + 1), subject) &&
                                   contains(words, subject) &&
                                   contains(split_words("src source app lib submission student"), module);
        for (std::size_t index = 1; module.empty() && index < words.size(); ++index)
            add(std::string(words[index]), statement);
        if (!module.empty()) add(names_subject ? module + "." + subject : module, statement);
    }
    for (const std::string_view modules : plain.captures(file.bytes)) {
        for (const std::string_view one : split(modules, ','))
            add(std::string(split_words(one).at(0)), modules);
    }
    for (const std::string_view module : by_name.captures(file.bytes)) {
        if (module != os::stem_of(file.name)) add(std::string(module), module);
    }
    return found;
}

std::vector<Reference> cpp_references(const SourceFile& file) {
    static const Regex include(
        R"(^\h*#\h*include\h*(?![<"](?:g(?:test|mock)/|catch2/|(?:[^>"\n]*/)?(?:catch\w*\.hpp|unity\.h)))([<"][^>"\n]+))");
    std::vector<Reference> found;
    for (const std::string_view written : include.captures(file.bytes)) {
        const std::string path(written.substr(1));
        const bool is_standard = toolchain::is_standard({toolchain::Import::Kind::angled, path});
        const bool is_library = written[0] == '<' || (is_standard && os::extension_of(path).empty()) ||
                                path.starts_with("boost/");
        if (written[0] != '<' || !is_standard)
            found.push_back({path, {path}, line_at(file.bytes, written), is_library});
    }
    return found;
}

std::vector<Reference> java_references(const SourceFile& file, const Language& java) {
    static const Regex import(
        R"(^\h*import\h+(?:static\h+)?(?!javax?\.|jdk\.|junit\.|org\.(?:junit|hamcrest|assertj|opentest4j|w3c|xml)\.|[\w.]*(?:\.jgrade\.|\.GradedTest))([a-z]\w*(?:\.[a-z]\w*)*)\.[A-Z*])");
    std::vector<Reference> found;
    static const Regex import_of_class(R"(^\h*import\h+([\w.]+)\h*;)");
    const std::vector<std::string_view> imported = import_of_class.captures(file.bytes);
    for (const std::string& name : harness::names_used(file.bytes, java)) {
        const auto full = std::ranges::find_if(imported, [&](auto one) { return one.ends_with("." + name); });
        found.push_back({name, {name + ".java"}, 0, true});
        if (full != imported.end()) found.back().paths.push_back(replace_all(*full, ".", "/") + ".java");
    }
    const std::string own = harness::package_of(file.bytes);
    for (const std::string_view package :
         toolchain::class_path_in(toolchain::flags_with_libraries(java)).empty()
             ? import.captures(file.bytes)
             : std::vector<std::string_view>()) {
        // A library's package starts with a domain, and not with the suite's own.
        static const Regex domain(R"(\A(?:com|org|net|io|edu|dev)\.\w+)");
        const auto start = domain.find(package);
        if (start && !own.starts_with(start->front()))
            found.push_back({std::string(package), {}, line_at(file.bytes, package)});
    }
    return found;
}

}  // namespace judge::task_types
