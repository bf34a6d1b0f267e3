#include "judge/apps/cli/session.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::cli {

Session::Session(const exec::Settings& settings, const Languages& languages)
    : executor(settings), toolchain(executor, languages) {
    executor.sandbox().clean_up_on_signals();
    os::remove_abandoned_unpackings();
}

evaluate::PreparedProblem Session::prepare(prepare::AuthorTools& tools, const Problem& rules) {
    report::ProgressBar bar("Preparing " + printable_line(tools.problem().id));
    const auto on_progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); };
    return prepare::prepare(tools, {.on_progress = on_progress, .rules = &rules});
}

std::string Session::protection_line() const {
    return report::describe_protection(to_string(executor.protection().isolation()),
                                       executor.protection().accounting());
}

classroom::Assignment load_assignment(const std::string& name, const RunningFlags& flags) {
    classroom::Assignment assignment = classroom::load_assignment(name);
    report::Terminal(stderr).diagnostics(assignment.warnings);
    for (classroom::Task& task : assignment.tasks) task.problem.seed = flags.seed.value_or(task.problem.seed);
    return assignment;
}

std::vector<evaluate::PreparedProblem> prepare_tasks(Session& session,
                                                     const classroom::Assignment& assignment,
                                                     const JudgingFlags& flags,
                                                     const RecordedTimes& recorded) {
    std::vector<evaluate::PreparedProblem> problems;
    for (const classroom::Task& task : assignment.tasks) {
        Problem& problem =
            problems.emplace_back(evaluate::PreparedProblem{flags.applied_to(task.problem)}).problem;
        const auto earlier = recorded.by_problem.find(problem.id);
        if (!problem.has_automatic_time() || earlier == recorded.by_problem.end()) continue;
        problem.time_rule->recorded = earlier->second;
        if (!recorded.are_final) continue;
        problem.limits.time = earlier->second;
        problem.time_rule.reset();
    }
    report::ProgressBar bar("Preparing the tests");
    std::atomic<std::size_t> done = 0;
    std::size_t total = 0;
    for (const classroom::Task& task : assignment.tasks) total += task.problem.tests.size();
    session.executor.for_each(problems.size(), [&](std::size_t index) {
        prepare::AuthorTools tools(session.toolchain, assignment.tasks[index].problem);
        const Problem rules = problems[index].problem;
        const auto on_progress = [&](std::size_t, std::size_t) { bar.update(++done, total); };
        problems[index] = prepare::prepare(tools, {.on_progress = on_progress, .rules = &rules});
    });
    for (const evaluate::PreparedProblem& prepared : problems) {
        const Problem& problem = prepared.problem;
        if (!problem.time_rule || problem.has_automatic_time()) continue;
        report::Terminal(stderr).warn(
            {problem.path},
            "it states no time limit, and gets " + to_string(problem.limits.time) + " on this machine",
            "to fix it, state 'time_limit' in the assignment or pass --time-limit");
    }
    return problems;
}

void require_full_marks(const classroom::Assignment& assignment) {
    for (const classroom::Task& task : assignment.tasks) {
        if (task.problem.has_full_marks) continue;
        throw UserError(
            {task.problem.path},
            "this problem's scores have no upper bound, or lower ones are better, so they make no grade",
            "give it 'scoring: per-test' in an assignment, to count the tests that pass");
    }
}

}  // namespace judge::cli
