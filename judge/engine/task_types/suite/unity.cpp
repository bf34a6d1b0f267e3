#include "judge/engine/task_types/suite/unity.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

struct RunTest {
    std::string name;
    harness::Edit statement;
};

std::vector<RunTest> run_tests_in(const std::string& source, const Language& language) {
    const std::vector<SourceToken> tokens = tokenize(source, language);
    std::vector<RunTest> found;
    for (auto token = tokens.begin(); tokens.end() - token > 3; ++token) {
        const auto end = token->text == "RUN_TEST"
                             ? std::ranges::find(token, tokens.end(), ")", &SourceToken::text)
                             : tokens.end();
        if (end == tokens.end() || token[1].text != "(" ||
            (token != tokens.begin() && token[-1].text == "define"))
            continue;
        found.push_back({std::string(token[2].text),
                         {static_cast<std::size_t>(token->text.data() - source.data()),
                          static_cast<std::size_t>(end->text.data() - source.data()) + 1}});
    }
    return found;
}

harness::Outline functions_in(const std::string& source, const Language& language) {
    harness::Outline outline = harness::outline_of(source, language);
    std::erase_if(outline, [](const harness::Declaration& one) {
        return one.body == 0 || one.kind != harness::Declaration::Kind::function;
    });
    return outline;
}

/// With no `main`, they are what Unity's own generator of runners takes.
Strings unity_test_names(const std::string& source, const harness::Outline& functions,
                         const Language& language) {
    static const Regex usual(R"(\A(?:test|spec|should))");
    const bool has_main = contains(functions, "main", &harness::Declaration::name);
    Strings names;
    for (RunTest& run : has_main ? run_tests_in(source, language) : std::vector<RunTest>())
        names.push_back(std::move(run.name));
    for (const harness::Declaration& one : has_main ? harness::Outline() : functions) {
        if (usual.find(one.name())) names.push_back(one.name());
    }
    return names;
}

/// The TEST_IGNORE that a function starts with; empty if it has none.
std::string_view leading_ignore(const std::string& source, const harness::Declaration& function) {
    static const Regex ignore(
        R"re(\A\{(?:\s|//.*|/\*(?s:.*?)\*/)*+(TEST_IGNORE(?:_MESSAGE)?\s*\((?:"(?:\\.|[^"\\])*+"|\s)*\)))re");
    const auto match =
        ignore.find(std::string_view(source).substr(function.body, function.end - function.body));
    return match ? match->at(1) : "";
}

}  // namespace

harness::SourceFiles find_unity(const Suite& suite) {
    static const Regex include(R"(^\h*#\h*include\h*[<"]([^>"\n]*?)unity\.h)");
    const std::string beside = os::parent_of(os::resolve(suite.folder, suite.tests[0].name));
    Strings found{os::resolve(beside, std::string(include.find(suite.tests[0].bytes)->at(1)) + "unity.c")};
    for (const std::string& folder : {beside, os::resolve(beside, "..")}) {
        for (const char* pattern : {"*/unity.c", "*/src/unity.c", "*/*/src/unity.c"})
            std::ranges::move(os::expand(folder, pattern), std::back_inserter(found));
    }
    const auto is_whole = [](const std::string& path) {
        return os::is_plain_file(path) && os::is_plain_file(os::parent_of(path) + "/unity_internals.h");
    };
    const auto source = std::ranges::find_if(found, is_whole);
    if (source == found.end())
        throw UserError(suite.location_of("", 0),
                        "this suite is for Unity, and there is no copy of that near it",
                        "put unity.c, unity.h and unity_internals.h beside it");
    harness::SourceFiles files;
    for (const char* name : {"unity.c", "unity.h", "unity_internals.h"})
        files.push_back(
            {name, os::read_user_file(os::parent_of(*source) + "/" + name, toolchain::max_source_size)});
    return files;
}

WrittenTests unity_tests_in(const Suite& suite, const Language& language) {
    const toolchain::SourceFile& file = suite.tests[0];
    const harness::Outline functions = functions_in(file.bytes, language);
    const auto main = std::ranges::find(functions, "main", &harness::Declaration::name);
    WrittenTests written{.is_incomplete =
                             main != functions.end() && contains(main->text_in(file.bytes), "#")};
    for (const std::string& name : unity_test_names(file.bytes, functions, language)) {
        const auto function = std::ranges::find(functions, name, &harness::Declaration::name);
        if (contains(written.tests, name, &SuiteTest::id)) continue;
        SuiteTest& test = written.tests.emplace_back(SuiteTest{name, name, file.name});
        if (written.is_incomplete) written.conditional.push_back(name);
        if (function == functions.end()) continue;
        test.line = function->first_line;
        test.is_skipped = !suite.runs_skipped && !leading_ignore(file.bytes, *function).empty();
    }
    return written;
}

std::string as_unity_program(const std::string& source, const Language& language, bool runs_skipped) {
    const harness::Outline functions = functions_in(source, language);
    std::vector<harness::Edit> edits;
    for (const harness::Declaration& one : runs_skipped ? functions : harness::Outline()) {
        if (const std::string_view ignore = leading_ignore(source, one); !ignore.empty()) {
            const std::size_t start = ignore.data() - source.data();
            edits.push_back({start, start + ignore.size()});
        }
    }
    std::string program = harness::edited(source, edits);
    if (contains(functions, "main", &harness::Declaration::name)) return program;
    program += "\nint main(void) {\nUNITY_BEGIN();\n";
    for (const std::string& name : unity_test_names(source, functions, language))
        program += "RUN_TEST(" + name + ");\n";
    return program + "return UNITY_END();\n}\n";
}

std::string without_absent_tests(const std::string& source, const Language& language) {
    const harness::Outline functions = functions_in(source, language);
    std::vector<harness::Edit> edits;
    for (const RunTest& run : run_tests_in(source, language)) {
        if (!contains(functions, run.name, &harness::Declaration::name)) edits.push_back(run.statement);
    }
    return harness::edited(source, edits);
}

void add_unity(const Suite& suite, harness::Assembly& assembly) {
    for (const toolchain::SourceFile& file : suite.framework_files)
        assembly.support.push_back({".headers/" + file.name, file.bytes});
    assembly.support.push_back(harness::driver_file("unity_runner.c"));
    assembly.layout.compiled.insert(assembly.layout.compiled.end(),
                                    {".headers/unity.c", assembly.support.back().name});
    assembly.support.push_back(
        {".headers/start.cpp", "__attribute__((noreturn)) void judge_left_out(const char*);\n"});
    for (const char* flag :
         {"-DUNITY_INCLUDE_DOUBLE", "-DUNITY_OUTPUT_CHAR=judge_put",
          "-DUNITY_OUTPUT_CHAR_HEADER_DECLARATION=judge_put(int)", "-Wl,--wrap=UnityDefaultTestRun"})
        assembly.language.flags.emplace_back(flag);
}

}  // namespace judge::task_types
