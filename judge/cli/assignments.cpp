#include "judge/cli/assignments.hpp"

namespace judge::cli {

classroom::Assignment load_assignment(const std::string& name, const Languages& languages,
                                      const RunningFlags& flags) {
    classroom::Assignment assignment = classroom::load_assignment(name, languages);
    report::Terminal(stderr).diagnostics(assignment.warnings);
    for (classroom::Task& task : assignment.tasks) task.problem.seed = flags.seed.value_or(task.problem.seed);
    return assignment;
}

std::vector<evaluate::PreparedProblem> prepare_tasks(Session& session,
                                                     const classroom::Assignment& assignment,
                                                     const JudgingFlags& flags) {
    std::vector<evaluate::PreparedProblem> problems;
    for (const classroom::Task& task : assignment.tasks) {
        problems.push_back({task.problem});
        flags.apply_to(problems.back().problem);
    }
    report::ProgressBar bar("Preparing the tests");
    std::atomic<std::size_t> done = 0;
    std::size_t total = 0;
    for (const classroom::Task& task : assignment.tasks) total += task.problem.tests.size();
    session.executor.for_each(problems.size(), [&](std::size_t index) {
        prepare::Workbench workbench(session.toolchain, assignment.tasks[index].problem);
        problems[index].data =
            prepare::prepare(workbench,
                             {.on_progress = [&](std::size_t, std::size_t) { bar.update(++done, total); }})
                .data;
    });
    return problems;
}

}  // namespace judge::cli
