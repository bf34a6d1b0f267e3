#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/scorecards.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// For each submission that passes.
constexpr Duration hardening_budget = 3s;

std::vector<authoring::Target> counted_attempts(AppContext& app, const CourseAssignment& assignment,
                                                std::size_t task, const evaluate::PreparedProblem& prepared,
                                                Strings& unread) {
    const auto sql = app.data.reader();
    std::vector<authoring::Target> targets;
    for (const User& student : active_students(*sql, assignment.course)) {
        const std::optional<Submission> counted =
            scorecard_of(*sql, assignment, student).tasks.at(task).counted;
        if (!counted) continue;
        try {
            if (counted->verdict == Verdict::JE) throw HostError("it was not judged");
            targets.push_back({authoring::Target::Kind::submission, student.login,
                               prepared.type().accept(prepared.problem, upload_of(*sql, counted->id).files,
                                                      counted->language, "the submission")});
        } catch (const std::exception&) {
            unread.push_back(student.login);
        }
    }
    return targets;
}

void harden_task(AppContext& app, const CourseAssignment& assignment, std::size_t task,
                 const authoring::OnProgress& on_progress, TaskHardening& result) {
    const TaskManifest& manifest = assignment.manifest->tasks[task];
    const auto loaded = app.cache.prepared_task(
        {.assignment = find_revision(*app.data.reader(), assignment.revision).value().files,
         .task = task,
         .test_set = manifest.test_set});
    const evaluate::PreparedProblem& prepared = loaded->prepared;
    const std::string file = authoring::yaml_file_of(prepared.problem);
    result.obstacle =
        file.empty()
            ? "tests can be added only to a problem with a YAML file; 'judge new DIR --from TESTS' makes one"
            : authoring::obstacle_to_hardening(prepared.problem);
    if (!result.obstacle.empty()) return;
    result.file_name = os::name_of(file);
    result.file_digest = os::digest_of(os::open_user_file(file));
    toolchain::Toolchain& toolchain = app.cache.toolchain();
    result.found = authoring::harden(loaded->tools, toolchain, prepared,
                                     counted_attempts(app, assignment, task, prepared, result.unread),
                                     {hardening_budget}, on_progress);
    result.changes = authoring::changed_scores(toolchain, prepared, result.found);
    for (authoring::ScoreChange& change : result.changes) {
        for (std::optional<double>* score : {&change.before, &change.after}) {
            if (*score) **score = round_score(**score * manifest.points / max_score(prepared.problem));
        }
    }
    for (authoring::Target& target : result.found.targets) target.sources = {};
}

}  // namespace

void harden_assignments(AppContext& app) {
    app.repeat("hardening an assignment", 60s, [&] {
        auto hardening = app.hardenings.next_waiting();
        if (!hardening) return false;
        const exec::ThreadPool::Caller caller(app.cache.toolchain().executor().thread_pool());
        const auto assignment = app.assignments.find(*app.data.reader(), hardening->assignment);
        const std::size_t count = assignment && assignment->revision == hardening->revision
                                      ? assignment->manifest->tasks.size()
                                      : 0;
        hardening->state = AssignmentHardening::State::running;
        for (std::size_t task = 0; task < count; ++task) {
            app.hardenings.update(*hardening);
            TaskHardening result{assignment->manifest->tasks[task].id};
            const auto on_progress = [&](std::size_t done, std::size_t total) {
                AssignmentHardening shown = *hardening;
                shown.progress = {done, total};
                app.hardenings.update(shown);
            };
            try {
                harden_task(app, *assignment, task, on_progress, result);
            } catch (const std::exception& error) {
                result = {result.task, std::string("the search failed: ") + error.what()};
            } catch (const prepare::AuthorProgramError& fault) {
                result = {result.task, fault.culprit + " " + fault.complaint};
            }
            hardening->tasks.push_back(std::move(result));
        }
        hardening->state = AssignmentHardening::State::done;
        app.hardenings.update(*hardening);
        return true;
    });
}

}  // namespace judge::server
