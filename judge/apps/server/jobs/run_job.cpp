#include "judge/apps/server/jobs/run_job.hpp"

#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/pass.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::server {
namespace {

/// Drops the transcripts that no page shows.
JobResult to_keep(const evaluate::PreparedProblem& prepared, Result result) {
    std::vector<classroom::TestText> texts = classroom::texts_to_show(prepared, result);
    std::size_t failures = 0;
    for (TestResult& test : result.tests) {
        const bool is_early_failure = test.has_failed() && ++failures <= classroom::max_failures_shown;
        if (!is_early_failure && !test.is_visible) test.transcript.reset();
    }
    return {std::move(result), std::move(texts)};
}

JobResult try_samples(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                      const toolchain::Sources& sources) {
    const JobResult all = to_keep(
        prepared, evaluate::evaluate(toolchain, prepared, sources, {.skips = evaluate::Skips::hidden_tests}));
    JobResult shown{
        {.verdict = all.result.verdict, .message = all.result.message, .warnings = all.result.warnings}};
    for (std::size_t index = 0; index < all.texts.size(); ++index) {
        if (all.result.tests[index].is_skipped) continue;
        shown.result.tests.push_back(all.result.tests[index]);
        shown.texts.push_back(all.texts[index]);
    }
    return shown;
}

/// The output is compared with nothing: the reference's answer would help in an exam.
JobResult try_input(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                    const toolchain::Sources& sources, const std::string& input) {
    const toolchain::Build build = prepared.type().build(toolchain, prepared, sources);
    if (!build.program) return {{.verdict = Verdict::CE, .message = printable_message(build.messages)}};
    const evaluate::TestData test =
        evaluate::with_included_files(prepared, build.program->language(), {store::Blob(input)});
    const evaluate::Pass pass =
        evaluate::run_pass(*build.program, prepared, test, {test.input},
                           evaluate::limits_for(prepared.problem.limits, build.program->language()));
    TestResult run{pass.failure.value_or(Outcome())};
    run.time = pass.ran.result.cpu;
    run.memory = pass.ran.result.memory;
    run.is_visible = true;
    run.transcript = Transcript{.found = pass.ran.output.read_at({}, 64_KiB),
                                .errors = pass.ran.result.errors,
                                .printed = pass.ran.result.printed};
    return {{.verdict = run.verdict, .tests = {run}, .warnings = printable_message(build.warnings)}};
}

/// Takes no run from the cache.
JobResult replay(toolchain::Toolchain& toolchain, evaluate::PreparedProblem prepared, const Job& job) {
    auto languages = std::make_shared<Languages>(*prepared.problem.languages);
    for (Language& language : *languages) language.reuses_results = false;
    prepared.problem.languages = std::move(languages);
    const toolchain::Sources sources =
        prepared.type().accept(prepared.problem, job.files, job.language, "the submission");
    return to_keep(prepared, evaluate::evaluate(toolchain, prepared, sources, {}));
}

JobResult run_on(AssignmentCache::PreparedTask& task, const Job& job,
                 const std::function<void(Progress)>& on_progress) {
    toolchain::Toolchain& toolchain = task.tools.toolchain();
    const classroom::Assignment& assignment = task.loaded->assignment;
    const toolchain::Sources sources =
        task.prepared.type().accept(task.prepared.problem, job.files, job.language, "the submission");
    if (job.kind == JobKind::own_input) return try_input(toolchain, task.prepared, sources, job.input);
    if (job.kind == JobKind::search) {
        const Duration budget = assignment.feedback.search_budget > Duration{}
                                    ? assignment.feedback.search_budget
                                    : classroom::FeedbackSettings().search_budget;
        return {.smallest = authoring::smallest_failure(task.tools, toolchain, task.prepared.problem, sources,
                                                        job.earlier, budget)
                                .value_or(authoring::StressResult())};
    }
    std::optional<evaluate::PreparedProblem> own_tests;
    if (assignment.gives_own_tests(job.task))
        own_tests = classroom::prepare_for(job.student, toolchain, task.problem, task.prepared.problem);
    const evaluate::PreparedProblem& prepared = own_tests ? *own_tests : task.prepared;
    if (job.kind == JobKind::replay) return replay(toolchain, prepared, job);
    if (job.kind == JobKind::samples) return try_samples(toolchain, prepared, sources);
    std::size_t done = 0;
    const auto on_test = [&](const TestResult&) { on_progress({++done, prepared.data.size()}); };
    return to_keep(prepared, evaluate::evaluate(toolchain, prepared, sources, {.on_test = on_test}));
}

}  // namespace

JobResult run_job(AssignmentCache& cache, const Job& job,
                  const std::function<void(Progress)>& on_progress) try {
    exec::Executor& executor = cache.toolchain().executor();
    const exec::ThreadPool::Caller caller(executor.thread_pool());
    executor.store().keep_within_limit();
    return run_on(*cache.prepared_task(job), job, on_progress);
} catch (const std::exception& error) {
    return failed_job(error.what());
}

}  // namespace judge::server
