#include "judge/apps/server/jobs/run_job.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/entry.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/trial.hpp"

namespace judge::server {
namespace {

toolchain::Sources sources_of(const Job& job, const Problem& problem) {
    if (problem.is_output_only) return evaluate::sort_outputs(problem, job.files, "the submission");
    return toolchain::identify(job.files, *problem.languages,
                               &require_language(*problem.languages, job.language, {}), "the submission");
}

/// Drops the transcripts that no page shows.
Judged to_keep(const evaluate::PreparedProblem& prepared, Result result) {
    std::vector<classroom::TestText> texts = classroom::texts_to_show(prepared, result);
    std::size_t failures = 0;
    for (TestResult& test : result.tests) {
        const bool is_early_failure = test.has_failed() && ++failures <= classroom::most_failures_shown;
        if (!is_early_failure && !test.is_visible) test.transcript.reset();
    }
    return {std::move(result), std::move(texts)};
}

Judged try_samples(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                   const toolchain::Sources& sources) {
    const Judged all = to_keep(
        prepared, evaluate::evaluate(toolchain, prepared, sources, {.skips = evaluate::Skips::hidden_tests}));
    Judged shown{
        {.verdict = all.result.verdict, .message = all.result.message, .warnings = all.result.warnings}};
    for (std::size_t index = 0; index < all.texts.size(); ++index) {
        if (all.result.tests[index].is_skipped) continue;
        shown.result.tests.push_back(all.result.tests[index]);
        shown.texts.push_back(all.texts[index]);
    }
    return shown;
}

/// The output is held against nothing: the reference's answer would help in an exam.
Judged try_input(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                 const toolchain::Sources& sources, const std::string& input) {
    const toolchain::Build build = evaluate::build_entry(toolchain, prepared, sources);
    if (!build.program) return {{.verdict = Verdict::CE, .message = printable(build.messages)}};
    const evaluate::TestData test =
        evaluate::with_included_files(prepared, build.program->language(), {store::Blob(input)});
    const evaluate::Pass pass =
        evaluate::run_pass(*build.program, prepared, test, {test.input},
                           evaluate::limits_for(prepared.problem.limits, build.program->language()));
    TestResult run{pass.failure.value_or(Outcome())};
    run.time = pass.ran.facts.cpu;
    run.memory = pass.ran.facts.memory;
    run.is_visible = true;
    run.transcript = Transcript{.found = pass.ran.output.read_at({}, 64_KiB),
                                .errors = pass.ran.facts.errors,
                                .printed = pass.ran.facts.printed};
    return {{.verdict = run.verdict, .tests = {run}, .warnings = printable(build.warnings)}};
}

Judged run_on(Shelf::Ready& ready, const Job& job, const std::function<void(Progress)>& on_progress) {
    toolchain::Toolchain& toolchain = ready.workbench.toolchain();
    const classroom::Assignment& assignment = ready.loaded->assignment;
    const toolchain::Sources sources = sources_of(job, ready.prepared.problem);
    if (job.kind == JobKind::own_input) return try_input(toolchain, ready.prepared, sources, job.input);
    if (job.kind == JobKind::search) {
        const Duration budget = assignment.feedback.search_budget > Duration{}
                                    ? assignment.feedback.search_budget
                                    : classroom::FeedbackSettings().search_budget;
        return {.smallest = authoring::smallest_failure(ready.workbench, toolchain, ready.prepared.problem,
                                                        sources, job.earlier, budget)
                                .value_or(authoring::StressResult())};
    }
    std::optional<evaluate::PreparedProblem> own_tests;
    if (assignment.gives_own_tests(job.task))
        own_tests = classroom::prepare_for(job.student, toolchain, ready.problem, ready.prepared.problem);
    const evaluate::PreparedProblem& prepared = own_tests ? *own_tests : ready.prepared;
    if (job.kind == JobKind::samples) return try_samples(toolchain, prepared, sources);
    std::size_t done = 0;
    return to_keep(prepared,
                   evaluate::evaluate(toolchain, prepared, sources, {.on_test = [&](const TestResult&) {
                                          on_progress({++done, prepared.data.size()});
                                      }}));
}

}  // namespace

Judged run_job(Shelf& shelf, const Job& job, const std::function<void(Progress)>& on_progress) try {
    exec::Executor& executor = shelf.toolchain().executor();
    const exec::Workers::Caller caller(executor.workers());
    executor.store().keep_within_limit();
    return run_on(*shelf.ready(job), job, on_progress);
} catch (const std::exception& error) {
    return failed_job(error.what());
}

}  // namespace judge::server
