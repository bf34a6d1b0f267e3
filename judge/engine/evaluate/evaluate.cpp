#include "judge/engine/evaluate/evaluate.hpp"

#include <algorithm>
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/grader.hpp"
#include "judge/engine/evaluate/result_collector.hpp"
#include "judge/engine/evaluate/submission.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::evaluate {
namespace {

Provenance provenance_of(const exec::Executor& executor, const PreparedProblem& prepared,
                         const toolchain::Sources& sources) {
    Hasher tests;
    for (const TestData& test : prepared.data) tests.add(pack(test.input.digest(), test.answer.digest()));
    for (const auto& checker : prepared.programs.checkers) tests.add(pack(checker->key()));
    if (prepared.programs.interactor) tests.add(pack(prepared.programs.interactor->key()));
    Hasher source;
    for (const toolchain::SourceFile& file : sources.files)
        source.add(pack(sources.files.size() == 1 && !sources.holds_outputs ? "" : file.name,
                        digest_of(file.bytes)));
    const Language language = sources.language != nullptr ? *sources.language : Language();
    const sandbox::Limits limits = limits_for(prepared.problem.limits, language);
    return {.judge_version = std::string(judge_version()),
            .isolation = std::string(to_string(executor.protection().isolation())),
            .accounting = std::string(executor.protection().accounting()),
            .language = sources.holds_outputs           ? "outputs"
                        : sources.is_ready_executable() ? "executable"
                                                        : language.name,
            .source_digest = source.finish().hex(),
            .tests_digest = tests.finish().hex(),
            .comparison = prepared.problem.describe_checking(),
            .draw = prepared.problem.draw,
            .time_limit = limits.cpu,
            .memory_limit = limits.memory};
}

/// Empty if the source keeps the problem's rules on words and headers.
UserMessage broken_rule(const Problem& problem, const toolchain::Sources& sources) {
    if (problem.source_rules.empty()) return {};
    if (sources.language == nullptr)
        return tr("this problem has rules about the source, so it needs source code");
    std::vector<SourceRule> rules;
    for (const SourceRule& rule : problem.source_rules) {
        if (rule.language.empty() ||
            require_language(*problem.languages, rule.language, rule.location).name == sources.language->name)
            rules.push_back(rule);
    }
    std::vector<std::string_view> texts;
    for (const toolchain::SourceFile& file : sources.files) texts.emplace_back(file.bytes);
    return check_source_rules(rules, texts, *sources.language);
}

UserMessage refused_language(const Problem& problem, const toolchain::Sources& sources) {
    const Strings& allowed = problem.allowed_languages;
    if (allowed.empty() || sources.holds_outputs || !sources.defect.empty()) return {};
    if (sources.language != nullptr && contains(allowed, sources.language->name)) return {};
    return tr("{1} is not allowed here; use {2}",
              sources.language != nullptr ? sources.language->title : "A ready executable",
              join(allowed, ", "));
}

Outcome judge_output(const PreparedProblem& prepared, const toolchain::Sources& sources, std::size_t index) {
    const TestSpec& test = prepared.problem.tests[index];
    const auto file =
        std::ranges::find(sources.files, prepared.problem.label_of(test), &toolchain::SourceFile::name);
    if (file != sources.files.end())
        return outcome_of_output(prepared, prepared.data[index], store::Blob(file->bytes));
    if (prepared.problem.groups[test.group].is_samples && test.points == 0.0)
        return {.message = "a sample needs no file"};
    return failure(Verdict::WA, tr("no file named {1} was handed in", in_quotes(test.name + ".out")));
}

void run_tests(exec::Executor& executor, const PreparedProblem& prepared, const Options& options,
               Result& result, const std::function<Outcome(std::size_t)>& judge_test) {
    ResultCollector in_order(prepared, options);
    executor.for_each(prepared.data.size(), [&](std::size_t index) {
        in_order.add(index, in_order.is_wanted(index) ? std::optional(judge_test(index)) : std::nullopt);
    });
    result.tests = std::move(in_order.results);
    score(prepared.problem, result, grader_of(prepared));
    if (result.verdict == Verdict::JE) result.message = result.deciding_test()->message;
}

void judge_program(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                   const toolchain::Sources& sources, const Options& options, Result& result) {
    result.message = refused_language(prepared.problem, sources);
    if (!result.message.empty()) return;
    const toolchain::Build build = build_submission(toolchain, prepared, sources);
    result.provenance.compiler = build.compiler;
    result.provenance.compile_command = build.command;
    result.message =
        printable_message(build.program ? broken_rule(prepared.problem, sources) : build.messages);
    if (!build.program || !result.message.empty()) return;
    result.warnings = printable_message(build.warnings);
    result.provenance.run_command = build.program->arguments(result.provenance.memory_limit);
    run_tests(toolchain.executor(), prepared, options, result,
              [&](std::size_t index) { return run_test(*build.program, prepared, prepared.data[index]); });
}

}  // namespace

Result judge_error(const Problem& problem, std::string cause) {
    return {.verdict = Verdict::JE, .max_score = max_score(problem), .message = std::move(cause)};
}

Result evaluate(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Options& options) {
    Result result{.verdict = Verdict::CE,
                  .score = 0,
                  .max_score = max_score(prepared.problem),
                  .provenance = provenance_of(toolchain.executor(), prepared, sources)};
    try {
        if (sources.holds_outputs && sources.defect.empty()) {
            run_tests(toolchain.executor(), prepared, options, result,
                      [&](std::size_t index) { return judge_output(prepared, sources, index); });
        } else {
            judge_program(toolchain, prepared, sources, options, result);
        }
    } catch (const HostError& error) {
        Result failed = judge_error(prepared.problem, error.what());
        failed.provenance = std::move(result.provenance);
        return failed;
    }
    return result;
}

}  // namespace judge::evaluate
