#include <fcntl.h>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/suite_program.hpp"
#include "judge/engine/toolchain/libraries.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using harness::Declaration;

/// Each match of the first group is taken out, or with `after` set, followed by that.
std::string with_matches_changed(const std::string& source, const Regex& pattern,
                                 const std::string& after = "") {
    std::vector<harness::Edit> edits;
    for (const std::string_view match : pattern.captures(source)) {
        const std::size_t end = match.data() + match.size() - source.data();
        edits.push_back({after.empty() ? end - match.size() : end, end, after});
    }
    return harness::edited(source, edits);
}

/// Its annotations and its signature, without comments, and with one space after each token.
std::string head_of(const Declaration& one, const std::string& source, const Language& java) {
    std::string head;
    int depth = 0;
    for (const SourceToken& token : tokenize(one.text_in(source), java)) {
        depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
        if (depth == 0 && token.text == "{") break;
        head.append(token.text) += ' ';
    }
    return head;
}

std::string binary_name(const harness::Outline& outline, std::size_t type, const std::string& package) {
    const Declaration& one = outline[type];
    return (one.parent        ? binary_name(outline, *one.parent, package) + "$"
            : package.empty() ? ""
                              : package + ".") +
           one.name();
}

/// Nothing that the submission declares may take the place of a class of the suite's or of a framework's.
void remove_rivals(harness::SourceFiles& files, const SuiteJob& job) {
    static const Regex framework(R"(\A(?:judge\.driver|junit|org\.(?:junit|hamcrest|assertj|opentest4j))\b)");
    Strings of_framework{"Assert", "Assertions", "Assume",        "Assumptions",
                         "Before", "BeforeEach", "MatcherAssert", "Test"};
    std::erase_if(of_framework, [&](const std::string& name) {
        return std::ranges::none_of(files, [&](const toolchain::SourceFile& file) {
            return contains(file.bytes, name) &&
                   contains(harness::names_defined(file.bytes, job.language), name);
        });
    });
    Strings taken;
    for (const harness::SourceFiles& own : {job.suite.sources(), job.included}) {
        for (const toolchain::SourceFile& file : own) {
            // A helper in a package of its own may stand in for the class under test, by the same name.
            const bool is_apart =
                harness::package_of(file.bytes) != harness::package_of(job.suite.tests[0].bytes);
            Strings names = harness::names_defined(file.bytes, job.language);
            if (is_apart) std::erase(names, subject_of(job.suite.tests[0].name));
            harness::add_names(taken, names);
        }
    }
    std::erase_if(files, [&](toolchain::SourceFile& file) {
        const Strings defined = harness::names_defined(file.bytes, job.language);
        const auto is_wanted = [&](const Dependency& one) { return contains(defined, one.name); };
        if (framework.find(harness::package_of(file.bytes))) return true;
        if (files.size() > 1 && harness::uses_framework(file) &&
            std::ranges::none_of(job.suite.dependencies, is_wanted))
            return true;
        file.bytes = harness::with_suffix(file.bytes, of_framework, "_", job.language);
        std::vector<harness::Edit> edits;
        for (const Declaration& one : harness::outline_of(file.bytes, job.language)) {
            if (!one.parent && one.kind == Declaration::Kind::type && contains(taken, one.name()))
                edits.push_back({one.begin, one.end});
        }
        file.bytes = harness::edited(file.bytes, edits);
        return !edits.empty() && edits.size() == defined.size() && !contains(file.bytes, "class ");
    });
}

Strings class_path_for(const SuiteJob& job, bool has_junit4) {
    std::string names(job.suite.framework->needs);
    if (job.suite.framework->name == "junit5")
        names += has_junit4 ? " univocity-parsers junit4" : " univocity-parsers";
    if (job.suite.framework->name == "junit5" && (has_junit4 || job.suite.mentions("hamcrest")))
        names += " hamcrest";
    if (job.suite.mentions(R"(org\.assertj\.)")) {
        if (installed_jars("assertj-core").empty())
            throw toolchain::MissingTool(
                "AssertJ is not installed; install it with: sudo apt install libassertj-core-java");
        names += " assertj-core byte-buddy";
    }
    if (has_junit4) find_framework(job.toolchain, job.language, framework_named("junit4"));
    return {"-cp",
            join(installed_jars(names), ":") + ":../test" + toolchain::class_path_in(job.language.flags)};
}

/// Those that students have to write, and that this submission declares nowhere.
Strings classes_lacking(const SuiteJob& job) {
    Strings lacking;
    for (const Dependency& dependency : job.suite.dependencies) {
        const std::string declaration =
            R"(\b(?:class|interface|enum|record)\s+\Q)" + dependency.name + R"(\E\b)";
        const auto declares_it = [pattern = Regex(declaration)](const toolchain::SourceFile& file) {
            return pattern.find(file.bytes).has_value();
        };
        if (dependency.is_certain && !job.submission.empty() &&
            std::ranges::none_of(job.submission, declares_it) &&
            std::ranges::none_of(job.included, declares_it) && !job.suite.mentions(declaration))
            lacking.push_back(dependency.name);
    }
    return lacking;
}

/// Puts the suite's data on the class path: at its top, and in the suite's package.
void add_resources(const Suite& suite, toolchain::Program::Call& call) {
    static const Regex root(R"(\A(?:.*/)?(?:resources|java)/)");
    const std::string package = replace_all(harness::package_of(suite.tests[0].bytes), ".", "/");
    for (const toolchain::SourceFile& file :
         suite.mentions("[Rr]esource") ? suite.data : harness::SourceFiles()) {
        const auto start = root.find(file.name);
        const std::string name = file.name.substr(start ? start->front().size() : 0);
        for (const std::string& path : {name, os::resolve(package.empty() ? "." : package, name)}) {
            if (!contains(call.shown, path, &exec::NamedBlob::name))
                call.shown.push_back({path, store::Blob(file.bytes)});
        }
    }
}

}  // namespace

harness::Assembly assemble_java_suite(const SuiteJob& job, toolchain::Program::Call& call) {
    static const Regex equals_method(
        R"((\bboolean\s+equals\s*\(\s*(?:final\s+)?(?:java\.lang\.)?Object\s+\w+\s*\)\s*\{))");
    static const std::string arguments = R"re(\b(?:\s*\((?:"(?:\\.|[^"\\])*+"|[^)"])*+\))?)re";
    static const Regex for_jgrade(R"((^\h*import\b[^;\n]*(?:\.jgrade\.|\.GradedTest)[^;\n]*;|@GradedTest)" +
                                  arguments + ")");
    static const Regex switched_off(R"((@(?:[\w.]+\.)?(?:Disabled|Ignore))" + arguments + ")");
    const Suite& suite = job.suite;
    harness::Assembly assembly{job.language,
                               job.submission,
                               suite.sources(),
                               {},
                               {.main_class = "judge.driver.JudgeSuite"},
                               true,
                               {},
                               "judge.driver.JudgeSuite"};
    remove_rivals(assembly.submission, job);
    for (const Dependency& dependency : suite.dependencies) {
        const auto supplies = [&](const toolchain::SourceFile& file) {
            return harness::package_of(file.bytes) == dependency.name ||
                   contains(harness::names_defined(file.bytes, job.language), dependency.name);
        };
        if (!dependency.is_certain && !job.submission.empty() &&
            std::ranges::none_of(assembly.submission, supplies))
            ask_about(dependency, suite);
    }
    // An IDE puts a student's class in a package of its own choice.
    std::string own_package;
    for (const toolchain::SourceFile& file : assembly.submission)
        own_package = std::max(own_package, harness::package_of(file.bytes));
    std::optional<std::string> package = harness::package_of(suite.tests[0].bytes);
    for (const Dependency& dependency : suite.dependencies) {
        const Regex imported(R"(^\h*import\h+([\w.]+)\.)" + dependency.name + R"(\h*;)");
        if (const auto match = imported.find(suite.tests[0].bytes)) package = match->at(1);
    }
    if (!own_package.empty() && suite.mentions(R"(import\h+(?:static\h+)?\Q)" + own_package + R"(\E\.)"))
        package.reset();
    assembly.submission = harness::as_java_files(assembly.submission, job.language, "", package);
    for (toolchain::SourceFile& file : assembly.submission)
        file.bytes =
            with_matches_changed(file.bytes, equals_method, " judge.driver.JudgeSuite.checkEquals(this);");

    const bool has_junit4 = suite.mentions(R"(\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\.)");
    Strings runners;
    if (has_junit4) runners.emplace_back("JudgeJUnit4");
    if (suite.framework->name == "junit5") runners.emplace_back("JudgeJUnit5");
    call.arguments = {join(runners, ",")};
    call.shown = {{"META-INF/services/org.junit.jupiter.api.extension.Extension",
                   store::Blob("judge.driver.JudgeJUnit5\n")}};
    add_resources(suite, call);
    const Strings lacking = classes_lacking(job);
    for (toolchain::SourceFile& file : assembly.tests) {
        const harness::Outline outline = harness::outline_of(file.bytes, job.language);
        for (std::size_t index = 0; index < outline.size(); ++index) {
            if (outline[index].kind == Declaration::Kind::type)
                call.arguments.push_back(binary_name(outline, index, harness::package_of(file.bytes)));
        }
        file.bytes = harness::with_suffix(with_matches_changed(file.bytes, for_jgrade), lacking,
                                          harness::missing_suffix, job.language);
        if (suite.runs_skipped) file.bytes = with_matches_changed(file.bytes, switched_off);
        // A suite that was saved under another name than its class's still has to compile.
        std::string name = harness::as_java_files({file}, job.language, "", std::nullopt).at(0).name;
        assembly.own_names[".suite/" + file.name + "/" + name] = file.name;
        file.name = ".suite/" + file.name + "/" + name;
    }
    for (const toolchain::SourceFile& file : job.included) {
        if (harness::is_source_file(file, job.language))
            assembly.support.push_back({".judge/given/" + file.name, file.bytes});
    }
    runners.emplace_back("JudgeSuite");
    for (const std::string& name : runners) assembly.support.push_back(harness::driver_file(name + ".java"));
    for (const harness::SourceFiles* files : {&assembly.submission, &assembly.tests, &assembly.support}) {
        for (const toolchain::SourceFile& file : *files) assembly.layout.compiled.push_back(file.name);
    }
    for (const Strings& flags :
         {class_path_for(job, has_junit4), Strings{"-Xmaxerrs", "1000", "-XDstringConcat=inline"}})
        assembly.language.flags.insert(assembly.language.flags.end(), flags.begin(), flags.end());
    return assembly;
}

bool needs_newer_assertj(const harness::TestError& error) {
    static const Regex missing(R"(^cannot find symbol; symbol: method (\w+).*location: class \w+Assert\b)");
    const auto match = missing.find(error.text);
    const Strings jars = match ? installed_jars("assertj-core") : Strings();
    if (jars.empty()) return false;
    // A value of the wrong type gets another kind of assertion, which lacks a method that some kind has.
    const os::Fd jar = os::open(jars[0], O_RDONLY);
    const std::string in_class_file = static_cast<char>(match->at(1).size()) + std::string(match->at(1));
    os::ArchiveReader reader(jar);
    while (const auto entry = reader.next()) {
        if (entry->name.ends_with("Assert.class") &&
            contains(reader.contents(16_MiB).value_or(""), in_class_file))
            return false;
    }
    return true;
}

WrittenTests java_tests_in(const Suite& suite, const Language& language) {
    static const Regex test(
        R"(@ (?:\w+ \. )*(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate) )");
    static const Regex off(R"(@ (?:\w+ \. )*(?:Disabled|Ignore) )");
    static const Regex points(
        R"re(@ GradedTest (?:\( (?:(?:"(?:\\.|[^"\\])*+"|[^)"])*?\b(?:points|max_score) = ([^,)]*))?)?)re");
    static const Regex hidden(R"(\bvisibility = [^,)]*(?i:hidden|after_))");
    static const Regex never_runs(R"(\A\{\s*(?:\w+\.)*assume(?:True\(\s*false|False\(\s*true)\b)");
    WrittenTests written{
        .is_incomplete = suite.mentions(
            R"(\bclass\b(?:(?!\bclass\b)[^{;])*?\b(?:extends|implements)\b|\babstract\b|@interface\b|@RunWith\b|@(?:Enabled|Disabled)(?:On|If|For))")};
    for (const toolchain::SourceFile& file : suite.tests) {
        const harness::Outline outline = harness::outline_of(file.bytes, language);
        std::vector<bool> is_off;
        for (const Declaration& one : outline) {
            const std::string head = head_of(one, file.bytes, language);
            is_off.push_back(!suite.runs_skipped && (off.find(head) || (one.parent && is_off[*one.parent])));
            const auto kind = one.parent && one.body != 0 ? test.find(head) : std::nullopt;
            if (!kind) continue;
            const std::string id =
                binary_name(outline, *one.parent, harness::package_of(file.bytes)) + "." + one.name();
            SuiteTest& entry = written.tests.emplace_back(
                SuiteTest{id, java_test_name(id), file.name, one.first_line, kind->at(1) != "Test",
                          is_off.back() || never_runs.find(std::string_view(file.bytes).substr(one.body))});
            written.is_incomplete |= entry.is_family;
            const auto graded = points.find(head);
            if (!graded) continue;
            const std::string number = replace_all(graded->at(1), " ", "");
            entry.weight = number.empty() ? 1 : parse_real(number.substr(0, number.find_first_of("dDfF")));
            entry.is_visible = !hidden.find(head);
            if (!entry.weight)
                throw UserError(suite.location_of(file.name, one.first_line),
                                "this test's points are not a plain number",
                                "write one, like 'points = 2.5'");
        }
    }
    return written;
}

std::string java_test_name(const std::string& id) {
    const std::size_t tab = std::min(id.find('\t'), id.size());
    const std::string name =
        replace_all(id.substr(0, tab).substr(id.rfind('.', id.rfind('.', tab) - 1) + 1), "$", ".");
    return tab == id.size() ? name : name + "[" + replace_all(id.substr(tab + 1), "\t", "][") + "]";
}

}  // namespace judge::task_types
