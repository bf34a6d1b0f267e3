#include "judge/engine/task_types/suite/frameworks.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

constexpr Framework all_frameworks[] = {
    {"pytest", "pytest", Syntax::python,
     R"(^\h*(?:import|from)\h+pytest\b|^(?:async\h+)?def\h+test|^class\h+Test\w*(?:\(\h*(?:object)?\h*\))?:)",
     "python3-pytest", "pytest"},
    {"unittest", "unittest", Syntax::python,
     R"(^\h*class\b.*\b\w*TestCase\b|^\h+def\h+test|^(?:import|from)\h+unittest\b(?!\.mock|\h+import\h+mock)(?s:(?!.*>>>)))",
     "", "unittest"},
    {"doctest", "doctest", Syntax::python, R"(^\h*(?:r?"""|r?''')?>>> )", "", "doctest"},
    {"junit5", "JUnit 5", Syntax::java, R"(\borg\.junit\.jupiter\.)", "junit5 junit4 libassertj-core-java",
     "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
     "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api"},
    {"junit4", "JUnit 4", Syntax::java, R"(\borg\.junit\.|\bjunit\.framework\.)",
     "junit4 libassertj-core-java", "junit4 hamcrest"},
    {"googletest", "GoogleTest", Syntax::cpp, R"(^\h*#\h*include\h*[<"]g(?:test|mock)/)",
     "libgtest-dev libgmock-dev", "gtest/gtest.h"},
    {"catch2", "Catch2", Syntax::cpp, R"(^\h*#\h*include\h*[<"](?:catch2/|(?:[^>"\n]*/)?catch\w*\.hpp))",
     "catch2", "catch2/catch.hpp"},
    {"unity", "Unity", Syntax::c,
     R"(^\h*#\h*include\h*[<"](?:[^>"\n]*/)?unity\.h[>"](*COMMIT)(?s:.*)\bTEST_(?:ASSERT|FAIL))", "", ""}};

}  // namespace

std::span<const Framework> frameworks() { return all_frameworks; }

const Framework& framework_named(std::string_view name) {
    return *std::ranges::find(all_frameworks, name, &Framework::name);
}

const Framework* framework_of(const toolchain::SourceFile& file, const Languages& languages) {
    const Language* language = language_of_extension(languages, os::extension_of(file.name));
    const bool is_text = contains(split_words(".txt .rst .md .doctest"), os::extension_of(file.name));
    for (const Framework& framework : all_frameworks) {
        const bool fits = language != nullptr ? harness::syntax_of(*language) == framework.syntax
                                              : is_text && framework.name == "doctest";
        if (fits && Regex(framework.sign).find(file.bytes)) return &framework;
    }
    return nullptr;
}

Language with_framework(Language language, const Framework& framework) {
    if (framework.syntax != Syntax::python) return language;
    language.tool.sees_virtual_environment = true;
    if (framework.packages.empty()) return language;
    language.title = fmt::format("{} with {}", language.title, framework.title);
    language.tool.package = framework.packages;
    language.tool.version = {"-c", fmt::format("import {0}, platform as p; print('{0}', {0}.__version__, "
                                               "'on', p.python_implementation(), p.python_version())",
                                               framework.needs)};
    return language;
}

Strings installed_jars(std::string_view names) {
    Strings paths;
    for (const std::string_view name : split_words(names)) {
        if (std::string path = fmt::format("/usr/share/java/{}.jar", name); os::exists(path))
            paths.push_back(std::move(path));
    }
    return paths;
}

FoundFramework find_framework(toolchain::Toolchain& toolchain, const Language& language,
                              const Framework& framework) {
    static const Regex version(R"(-(\d[\d.]*)\.jar\z|Catch v([\d.]+))");
    const toolchain::Tool& tool = toolchain.tool_for(with_framework(language, framework));
    if (framework.syntax == Syntax::python) return {tool.version, tool.path};
    if (framework.needs.empty()) return {"the copy that a suite brings", tool.path};
    Strings paths = framework.syntax == Syntax::java ? installed_jars(framework.needs) : Strings();
    for (const std::string& folder :
         {tool.prefix + "/include/", std::string("/usr/local/include/"), std::string("/usr/include/")}) {
        if (paths.empty() && os::exists(folder + std::string(framework.needs)))
            paths = {folder + std::string(framework.needs)};
    }
    if (paths.size() < split_words(framework.needs).size())
        throw toolchain::MissingTool(
            fmt::format("{0} is not installed; install it with: sudo apt install {1}", framework.title,
                        framework.packages));
    const std::string text =
        framework.syntax == Syntax::java ? os::real_path(paths[0]) : os::open_user_file(paths[0]).read(1_KiB);
    const auto match = version.find(text);
    return {std::string(framework.title) +
                (match ? fmt::format(", version {}{}", match->at(1), match->at(2)) : ""),
            paths[0]};
}

}  // namespace judge::task_types
