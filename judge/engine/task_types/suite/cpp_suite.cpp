#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/suite_program.hpp"
#include "judge/engine/task_types/suite/unity.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

bool is_header(const toolchain::SourceFile& file) {
    return !contains(split_words(".c .cpp .cc .cxx .c++ .cp"), os::extension_of(file.name));
}

bool includes(const toolchain::SourceFile& file, const std::string& path) {
    return std::ranges::any_of(toolchain::imports_of(file.bytes, nullptr),
                               [&](const toolchain::Import& import) {
                                   return !toolchain::is_standard(import) &&
                                          lower_case(os::name_of(replace_all(import.name, "\\", "/"))) ==
                                              lower_case(os::name_of(path));
                               });
}

/// The submission's file that the suite gets where it includes this; empty for none.
std::string file_for(const Dependency& dependency, const SuiteJob& job, harness::Assembly& assembly) {
    harness::SourceFiles& files = assembly.submission;
    const std::string name = os::name_of(dependency.name);
    for (const toolchain::SourceFile& file : files) {
        if (lower_case(os::name_of(file.name)) == lower_case(name)) return file.name;
    }
    const bool is_included =
        std::ranges::any_of(files, [&](const toolchain::SourceFile& file) { return includes(file, name); });
    const bool may_rename = dependency.is_certain &&
                            std::ranges::count(job.suite.dependencies, true, &Dependency::is_certain) == 1;
    std::vector<toolchain::SourceFile*> headers;
    std::vector<toolchain::SourceFile*> sources;
    for (toolchain::SourceFile& file : files) {
        const auto is_taken = [&](const Dependency& other) {
            return lower_case(os::name_of(other.name)) == lower_case(os::name_of(file.name));
        };
        const bool is_free = may_rename && std::ranges::none_of(job.suite.dependencies, is_taken);
        if (is_free || are_alike(os::stem_of(file.name), os::stem_of(name)))
            (is_header(file) ? headers : sources).push_back(&file);
    }
    if (is_included) {
        std::erase_if(headers, [&](const auto* header) {
            return std::ranges::any_of(files, [&](const auto& file) { return includes(file, header->name); });
        });
        if (headers.size() == 1) return headers[0]->name = name;
    } else if (headers.size() == 1 || (headers.empty() && sources.size() == 1)) {
        return (headers.empty() ? sources : headers)[0]->name;
    }
    if (dependency.interface) return assembly.support.emplace_back(*dependency.interface).name;
    if (!files.empty() && (!dependency.is_certain || (is_included && dependency.has_copy)))
        ask_about(dependency, job.suite);
    if (!files.empty() && may_rename)
        assembly.layout.defect = tr("there is no file named {1}", in_quotes(name));
    return "";
}

/// Whatever the submission's header does to the framework's macros is undone after it.
std::string guarded_include(const std::string& file, const Strings& used) {
    static const Regex of_framework(
        R"(\A(?:EXPECT_|ASSERT_|GTEST_|TEST|TYPED_TEST|REQUIRE|CHECK|SECTION|FAIL))");
    std::string pushes;
    std::string pops;
    for (const std::string& name : used) {
        if (!of_framework.find(name)) continue;
        pushes += "#pragma push_macro(\"" + name + "\")\n";
        pops += "#pragma pop_macro(\"" + name + "\")\n";
    }
    return file.empty() ? "" : "#pragma once\n" + pushes + "#include \"../" + file + "\"\n" + pops;
}

/// Marks each `operator==` that is true whatever it is given. That of an allocator rightly is.
std::string with_equality_checked(const std::string& source) {
    static const Regex always_true(
        R"((\boperator\s*==\s*\((?![^()]*(?i:alloc))[^()]*\)[\w\s]*\{)\s*return\s+(?:true|1)\s*;\s*\})");
    std::vector<harness::Edit> edits;
    for (const std::string_view head : always_true.captures(source)) {
        const std::size_t end = head.data() + head.size() - source.data();
        edits.push_back(
            {end, end,
             R"( void judge_mark() __asm__("judge_unfair"); if (!__builtin_is_constant_evaluated()) judge_mark();)"});
    }
    return harness::edited(source, edits);
}

/// The driver has included the framework already, and brings its `main`.
std::string adapted_source(const toolchain::SourceFile& file, const SuiteJob& job) {
    static const Regex include(R"(\A#\h*include\h*[<"]([^>"\n]+))");
    static const Regex of_catch(R"(\Acatch2/|(?:\A|/)catch\w*\.hpp\z)");
    const bool is_catch = job.suite.framework->name == "catch2";
    std::vector<harness::Edit> edits;
    for (const harness::Declaration& one : harness::outline_of(file.bytes, job.language)) {
        const auto path = include.find(one.text_in(file.bytes));
        const std::size_t index =
            path ? std::ranges::find(job.suite.dependencies, path->at(1), &Dependency::name) -
                       job.suite.dependencies.begin()
                 : SIZE_MAX;
        if (index < job.suite.dependencies.size())
            edits.push_back({one.begin, one.end, fmt::format("#include <judge_part_{}.h>", index)});
        if (path && os::name_of(std::string(path->at(1))) == "unity.h")
            edits.push_back({one.begin, one.end, "#include <unity.h>"});
        if (is_catch && path && of_catch.find(path->at(1))) edits.push_back({one.begin, one.end});
        if (is_catch && !one.parent && one.name() == "main" && one.body != 0) {
            edits.push_back(
                {one.begin, file.bytes.find("main", one.begin) + 4, "extern \"C\" int judge_own_main"});
            edits.push_back({one.end - 1, one.end - 1, "return 0;"});
        }
    }
    const std::string source = harness::edited(file.bytes, edits);
    const bool is_unity_test = job.suite.framework->name == "unity" && file.name == job.suite.tests[0].name;
    return is_unity_test ? as_unity_program(source, job.language, job.suite.runs_skipped) : source;
}

/// How a course holds back a suite's later tests: `#if defined(EXERCISM_RUN_ALL_TESTS)`.
const Regex& run_all_tests() {
    static const Regex condition(
        R"(^\h*#\h*(?:ifdef\h+|if\h+(?:defined\h*\(?\h*)?)(\w*RUN_ALL_TESTS)\h*\)?\h*(?:$|/[/*]))");
    return condition;
}

Strings flags_for(const SuiteJob& job) {
    const Language* usual = find_language(job.toolchain.languages(), job.language.name);
    Strings flags = job.language.flags;
    // A framework's macros take twice as long to optimise as to compile, and a plain build does without.
    if (usual != nullptr && usual->flags == flags) std::erase(flags, "-O2");
    for (const toolchain::SourceFile& file :
         job.suite.runs_skipped ? job.suite.tests : harness::SourceFiles()) {
        for (const std::string_view name : run_all_tests().captures(file.bytes)) {
            if (!contains(flags, "-D" + std::string(name))) flags.push_back("-D" + std::string(name));
        }
    }
    if (job.suite.framework->name == "unity") return flags;
    const bool mocks = job.suite.mentions("gmock/");
    for (const std::string_view library :
         split_words(job.suite.framework->name == "catch2" ? "-lCatch2WithMain"
                     : mocks                               ? "-lgmock_main -lgmock -lgtest -Wl,--wrap=mkstemp"
                                                           : "-lgtest_main -lgtest -Wl,--wrap=mkstemp"))
        flags.emplace_back(library);
    return flags;
}

}  // namespace

harness::Assembly assemble_cpp_suite(const SuiteJob& job) {
    const Suite& suite = job.suite;
    harness::Assembly assembly{job.language, job.submission, suite.sources(), job.included, {}, true};
    const Strings used = names_used_by(suite, job.language);
    std::erase_if(assembly.submission, [&](const toolchain::SourceFile& file) {
        const Strings defined = harness::names_defined(file.bytes, job.language);
        const auto is_wanted = [&](const Dependency& one) {
            return are_alike(os::stem_of(one.name), os::stem_of(file.name));
        };
        const auto is_used = [&](const std::string& name) {
            return std::ranges::binary_search(used, name) && !name.starts_with("TEST");
        };
        const bool is_spare =
            harness::uses_framework(file) || (toolchain::can_start(file.bytes, job.language, std::nullopt) &&
                                              std::ranges::none_of(defined, is_used));
        const bool shadows =
            Regex(R"((?:\A|/)(?:gtest|gmock|catch2)/|(?:\A|/)(?:catch\w*\.hpp|unity\w*\.[ch])\z)")
                .find(file.name)
                .has_value();
        return shadows || contains(assembly.tests, file.name, &toolchain::SourceFile::name) ||
               contains(job.included, file.name, &toolchain::SourceFile::name) ||
               (job.submission.size() > 1 && is_spare && std::ranges::none_of(suite.dependencies, is_wanted));
    });
    for (toolchain::SourceFile& file : assembly.submission)
        file.bytes = with_equality_checked(harness::without_main(file.bytes, job.language));
    for (const Dependency& dependency : suite.dependencies) {
        const std::string text = guarded_include(file_for(dependency, job, assembly), used);
        assembly.support.push_back(
            {fmt::format(".headers/judge_part_{}.h", &dependency - suite.dependencies.data()), text});
    }
    for (toolchain::SourceFile& file : assembly.tests) file.bytes = adapted_source(file, job);

    harness::SourceFiles all = assembly.submission;
    for (const harness::SourceFiles* files : {&assembly.tests, &assembly.support})
        all.insert(all.end(), files->begin(), files->end());
    assembly.language.flags = flags_for(job);
    harness::adapt_native_language(assembly.language);
    for (const std::string& name : harness::files_to_compile(all, all, job.language)) {
        if (contains(assembly.tests, name, &toolchain::SourceFile::name)) {
            assembly.support.push_back({fmt::format(".judge/unit_{}.cpp", assembly.support.size()),
                                        "#include <start.cpp>\n#include \"../" + name + "\"\n"});
            assembly.layout.compiled.push_back(assembly.support.back().name);
        } else if (os::extension_of(name) == ".c" && suite.mentions(R"(extern\s*"C")")) {
            // The suite means to link with C, whose names are not mangled.
            Strings& command = assembly.language.program.compile;
            command.insert(std::ranges::find(command, "{libraries}"),
                           {"-x", "c", "../source/" + name, "-x", "none"});
        } else {
            assembly.layout.compiled.push_back(name);
        }
    }
    if (suite.framework->name == "unity") {
        add_unity(suite, assembly);
        return assembly;
    }
    assembly.layout.warm_start = harness::driver_file("events.hpp").bytes +
                                 harness::driver_file(std::string(suite.framework->name) + ".hpp").bytes;
    assembly.support.push_back({".headers/start.cpp", assembly.layout.warm_start});
    return assembly;
}

WrittenTests cpp_tests_in(const Suite& suite, const Language& language) {
    static const Regex of_googletest(
        R"(\A(?:TEST|TEST_F|(TEST_P|TYPED_TEST|TYPED_TEST_P)) \( (\w+) , (\w+) \) )");
    static const Regex of_catch(
        R"re(\A(?:TEST_CASE|SCENARIO|(TEMPLATE_\w*TEST_CASE\w*))(?:_METHOD)? \( [^"]*((?:"(?:\\.|[^"\\])*+" )+))re");
    static const Regex never_runs(R"(\A\{\s*GTEST_SKIP\b)");
    const bool is_catch = suite.framework->name == "catch2";
    WrittenTests written{
        .is_incomplete = suite.mentions(
            R"(^\h*#\h*define\b(?:.*\\\n)*.*(?:TEST|SCENARIO)\w*\h*\(|\bRegisterTest\b|\b(?:REGISTER_TEST_CASE|METHOD_AS_TEST_CASE|ANON_TEST_CASE)\b)")};
    for (const toolchain::SourceFile& file : suite.tests) {
        for (const harness::Declaration& one : harness::outline_of(file.bytes, language)) {
            std::string head;
            for (const SourceToken& token : tokenize(
                     one.text_in(file.bytes).substr(0, one.body == 0 ? 0 : one.body - one.begin), language))
                head.append(token.text) += ' ';
            const auto match = (is_catch ? of_catch : of_googletest).find(head);
            if (!match) continue;
            std::string id = is_catch ? replace_all(trim(match->at(2)), "\" \"", "")
                                      : fmt::format("{}.{}", match->at(2), match->at(3));
            if (is_catch)
                id = (head.starts_with("SCENARIO") ? "Scenario: " : "") +
                     replace_all(replace_all(id.substr(1, id.size() - 2), "\\\"", "\""), "\\\\", "\\");
            const bool is_off = is_catch ? contains(head, "[.") || contains(head, "[!hide")
                                         : id.starts_with("DISABLED_") || contains(id, ".DISABLED_");
            const bool may_fail = contains(head, "[!mayfail") || contains(head, "[!shouldfail");
            written.tests.push_back({id, id, file.name, one.first_line, !match->at(1).empty(),
                                     (is_off && !suite.runs_skipped) || may_fail ||
                                         never_runs.find(std::string_view(file.bytes).substr(one.body))});
            // With skipped tests switched on, the condition that holds them back is met.
            const auto is_met = [&](const std::string& line) {
                return suite.runs_skipped && run_all_tests().find(line);
            };
            const bool is_certain = std::ranges::all_of(one.conditions, is_met);
            if (!is_certain) written.conditional.push_back(id);
            written.is_incomplete |= written.tests.back().is_family || !is_certain || contains(id, "\\");
        }
    }
    return written;
}

}  // namespace judge::task_types
