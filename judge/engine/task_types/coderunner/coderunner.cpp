#include <yaml-cpp/yaml.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/records.hpp"
#include "judge/engine/task_types/coderunner/question.hpp"
#include "judge/problem/compare/compare.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

const Question& question_of(const Problem& problem) {
    return std::any_cast<const Question&>(problem.type_settings);
}

/// As CodeRunner reads an output: no white space at the ends of lines, no empty lines at the end, and a tab
/// as `\t`.
std::string cleaned(std::string_view text, Question::Grader grader) {
    const bool is_near = grader == Question::Grader::near_equality;
    std::string lines;
    for (const std::string_view line : split(trim_end(text), '\n')) {
        if (!is_near || !trim(line).empty()) lines.append(replace_all(trim_end(line), "\t", "\\t")) += '\n';
    }
    if (is_near)
        lines.erase(
            std::unique(lines.begin(), lines.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
            lines.end());
    return is_near ? lower_case(lines) : lines;
}

/// SQLite pads columns to other widths since version 3.33, and Moodle's may be on either side of that.
std::string without_padding(std::string text) {
    text.erase(std::unique(text.begin(), text.end(),
                           [](char a, char b) { return a == b && (a == ' ' || a == '-'); }),
               text.end());
    return text;
}

bool is_accepted(Question::Grader grader, const std::string& expected, const std::string& output) {
    static const Regex number(R"(\A\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*\z)");
    static const Regex whole(R"(\A\s*[-+]?\d+\s*\z)");
    if (grader == Question::Grader::regex)
        return Regex("(?s)" + std::string(trim_end(expected))).occurs_in(output);
    if (cleaned(expected, grader) == cleaned(output, grader)) return true;
    // PHP's == holds two texts that are numbers against each other by value.
    if (!number.find(expected) || !number.find(output)) return false;
    if (!whole.find(expected) || !whole.find(output))
        return std::strtod(expected.c_str(), nullptr) == std::strtod(output.c_str(), nullptr);
    const long double wanted = std::strtold(expected.c_str(), nullptr);
    return std::abs(wanted) <= static_cast<long double>(INT64_MAX) &&
           wanted == std::strtold(output.c_str(), nullptr);
}

/// In one pass, so that the answer's own braces stay as they are.
std::string program_text(const Question& question, const std::string& answer, const QuestionTest& test) {
    const QuestionType& type = *question.type;
    const std::map<std::string_view, std::string> parts{
        {"{answer}", type.name == "java_class" ? replace_all(answer, "public class ", "class ") : answer},
        {"{quoted}", json_string(answer)},
        {"{extra}", test.extra},
        {"{widths}", question.widths},
        {"{test}", test.code}};
    std::string text;
    for (std::string_view rest = type.frame; !rest.empty();) {
        const auto part = parts.find(rest.substr(0, rest.find('}') + 1));
        text += part != parts.end() ? part->second : rest.substr(0, 1);
        rest.remove_prefix(part != parts.end() ? part->first.size() : 1);
    }
    return text;
}

/// `test` is null to build the answer by itself.
toolchain::Build build_with_test(toolchain::Toolchain& toolchain, const Question& question,
                                 const toolchain::Sources& answer, const evaluate::TestData* test) {
    Language language = *answer.language;
    const Syntax syntax = question.type->syntax;
    if (syntax == Syntax::c || syntax == Syntax::cpp)
        language.flags = {syntax == Syntax::c ? "-std=c99" : "-std=gnu++17", "-Wall", "-Werror"};
    if (test == nullptr && (syntax == Syntax::c || syntax == Syntax::cpp))
        language.flags.emplace_back("-Wno-unused-function");
    if (!question.database.empty()) {
        // Locks are not allowed in the sandbox, and the database is this run's own copy.
        language.title = "SQLite's shell";
        language.tool = {{"sqlite3"}, "sqlite3", {}, "", {"--version"}, {"lib/lib*.so*"}};
        language.program = {{},
                            {"{tool}", "-batch", "-init", "/dev/null",
                             "file:" + question.database + "?nolock=1", ".read {entry}"}};
    }
    const toolchain::SourceFile& file = answer.files[0];
    const std::string text =
        program_text(question, file.bytes,
                     test != nullptr ? unpack<QuestionTest>(test->settings.type_settings) : QuestionTest());
    toolchain::Sources sources{&language, {{file.name, text}}, {}, {}, false, file.name};
    // Jobe lays the support files beside the source, to be included or imported.
    for (const toolchain::SourceFile& support : question.support_files) {
        const bool is_code = harness::is_source_file(support, language) ||
                             contains(language.companions, os::extension_of(support.name));
        if (!is_code || !contains(text, os::stem_of(support.name))) continue;
        sources.start = sources.files[0].name = "__tester__" + language.extensions.front();
        sources.included.push_back(sources.files.emplace_back(support).name);
    }
    return toolchain.build(sources, {.identifiers = harness::names_mentioned(file.bytes, language)});
}

/// A question of Moodle's CodeRunner. Each test is a program of its own: the answer, and then the test's
/// code.
class CodeRunner final : public harness::LibraryType {
    std::string_view keys() const override { return "coderunner question"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(Question);
    }
    Capabilities capabilities() const override {
        return {.name = "CodeRunner questions", .tests_are_code = true, .brings_own_tests = true};
    }
    std::vector<formats::ImpliedProblem> problems_in(const std::string& path) const override {
        return questions_in(path);
    }
    bool makes_answers(const Problem& /*problem*/) const override { return false; }
    Comparison comparison(const Problem& /*problem*/,
                          const std::optional<Comparison>& /*stated*/) const override {
        return {.mode = Comparison::Mode::lines};
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        formats::refuse_keys(reader, root,
                             "samples tests groups random generate scoring compare input validator checker "
                             "interactor passes files include",
                             "a CodeRunner question");
        read_question(reader, root, problem);
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const Question& question = question_of(prepared.problem);
        out.add_file("question.xml", out.has_hidden_tests ? question.xml : question.visible_xml);
        out.yaml["coderunner"] = "question.xml";
        out.yaml.remove("compare");
    }

    Strings packages(const Problem& problem) const override {
        return question_of(problem).database.empty() ? Strings() : Strings{"sqlite3"};
    }

    harness::SourceFiles starter_code(const Problem& problem, const Language& language) const override {
        const std::string& starter = question_of(problem).starter;
        return trim(starter).empty()
                   ? harness::SourceFiles()
                   : harness::SourceFiles{{problem.id + language.extensions.front(), starter}};
    }

    evaluate::TestText describe(const Problem& problem, const evaluate::TestData& test,
                                const Language* /*language*/, Bytes max) const override {
        const std::string code(trim_end(unpack<QuestionTest>(test.settings.type_settings).code));
        const std::string heading =
            question_of(problem).type->syntax == Syntax::python ? "\n# stdin:\n" : "\n// stdin:\n";
        const std::string input = test.input.read(max);
        return {std::string(clip(code.empty() ? input : code + "\n" + (input.empty() ? "" : heading + input),
                                 max.count)),
                test.answer.read(max)};
    }

    /// Whatever else differs from Moodle shows here, as the question's own answer failing.
    void complete(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring) const override {
        const Question& question = question_of(prepared.problem);
        for (std::size_t index = 0; index < prepared.data.size(); ++index) {
            for (const toolchain::SourceFile& file : question.support_files) {
                if (!prepared.problem.tests[index].is_visible || !contains(question.hidden_files, file.name))
                    prepared.data[index].files.push_back({file.name, store::Blob(file.bytes)});
            }
        }
        if (!authoring.reference) return;
        evaluate::PreparedProblem open = prepared;
        open.problem.limits = authoring.limits;
        open.problem.source_rules.clear();
        const Result result = evaluate::evaluate(authoring.toolchain, open, *authoring.reference,
                                                 {.skips = evaluate::Skips::after_any_failure});
        if (result.verdict == Verdict::JE) throw HostError(result.message.english());
        if (result.verdict == Verdict::AC) return;
        const TestResult* test = result.deciding_test();
        throw UserError(
            test != nullptr ? prepared.problem.tests[test - result.tests.data()].location : question.location,
            "the question " + in_quotes(question.name, 100) + " cannot be graded here, as its own answer " +
                (test != nullptr ? "fails this test: " + test->message
                                 : "does not compile\n" + excerpt(result.message.english(), 12)),
            "check it in Moodle; here each test starts afresh, so none may depend on another");
    }

    TestRunner start(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                     const toolchain::Sources& sources, Result& result) const override {
        if (!admits_language(prepared.problem, sources, result)) return nullptr;
        if (sources.language == nullptr) return TaskType::start(toolchain, prepared, sources, result);
        if (sources.files.size() > 1)
            throw UserError({prepared.problem.path},
                            "an answer to this question is one file, and the submission has " +
                                counted(sources.files.size(), "file"),
                            "name the right one");
        const Question& question = question_of(prepared.problem);
        toolchain::Build first = build_with_test(toolchain, question, sources, prepared.data.data());
        first.warnings = {};  // they could quote a hidden test
        if (!admits_build(prepared.problem, sources,
                          first.program ? first : build_with_test(toolchain, question, sources, nullptr),
                          result))
            return nullptr;
        return [&](std::size_t index) {
            const evaluate::TestData& test = prepared.data[index];
            const toolchain::Build build = build_with_test(toolchain, question, sources, &test);
            if (build.program) return evaluate::run_test(*build.program, prepared, test);
            const std::string error = harness::first_error_in(build.messages.english());
            const evaluate::TestText text =
                describe(prepared.problem, test, nullptr, evaluate::transcript_size);
            Outcome outcome = harness::failure_for_error(
                Verdict::CE, error, harness::names_used(text.input, *sources.language),
                harness::names_mentioned(sources.files[0].bytes, *sources.language));
            outcome.transcript = Transcript{.input = text.input, .expected = text.answer, .errors = error};
            return outcome;
        };
    }

    std::optional<Outcome> judge(const toolchain::Program& program, const Problem& problem,
                                 const evaluate::TestData& test, const evaluate::Pass& pass) const override {
        const sandbox::RunResult& run = pass.ran.result;
        const std::string output = pass.ran.output.read_at({}, pass.ran.output.size());
        const evaluate::TestText text = describe(problem, test, nullptr, evaluate::transcript_size);
        // Jobe goes by standard error, and not by the exit code.
        std::optional<Outcome> failure = pass.failure;
        if (failure && failure->verdict == Verdict::RE && run.signal == 0 &&
            run.exceeded == sandbox::ExceededLimit::nothing && run.errors.empty())
            failure.reset();
        if (!failure && !trim(run.errors).empty())
            failure = evaluate::failure(Verdict::RE, tr("it wrote to standard error"));
        if (failure)
            evaluate::add_advice(
                *failure, harness::explain_missing_name(
                              failure->message,
                              harness::names_used(unpack<QuestionTest>(test.settings.type_settings).code,
                                                  program.language()),
                              program.identifiers()));
        std::optional<compare::Mismatch> mismatch;
        try {
            const Question& question = question_of(problem);
            const bool is_table = !question.database.empty() && question.grader != Question::Grader::regex;
            if (!failure && !(is_table ? is_accepted(question.grader, without_padding(test.answer.read()),
                                                     without_padding(output))
                                       : is_accepted(question.grader, test.answer.read(), output))) {
                if (question_of(problem).grader == Question::Grader::equality)
                    mismatch = compare::compare(problem.comparison, test.answer.read(), output);
                failure =
                    Outcome{.verdict = Verdict::WA,
                            .message = mismatch ? mismatch->message : "the output is not what was expected",
                            .public_message = mismatch ? mismatch->hint : UserMessage()};
            }
        } catch (const RegexTooSlow& error) {
            throw HostError(error.what());
        }
        if (failure)
            failure->transcript = Transcript{
                text.input, text.answer, std::string(clip(output, evaluate::transcript_size.count)),
                evaluate::last_part(run.errors), mismatch ? mismatch->difference : std::nullopt};
        return failure.value_or(Outcome());
    }
};

}  // namespace

const evaluate::TaskType& coderunner_type() {
    static const CodeRunner type;
    return type;
}

}  // namespace judge::task_types
