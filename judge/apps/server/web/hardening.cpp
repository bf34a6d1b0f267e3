#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/result_json.hpp"
#include "judge/problem/formats/problem_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

using HardeningState = AssignmentHardening::State;

/// One that was made on another version says nothing of this one.
std::optional<AssignmentHardening> current_hardening(const RequestContext& context) {
    if (!context.assignment->is_ready())
        throw Conflict(tr("No version of this assignment has been verified yet."));
    auto found = context.app.hardenings.find(context.assignment->id);
    return found && found->revision == context.assignment->revision ? found : std::nullopt;
}

void show_task_hardening(const RequestContext& context, const TemplateContext& fields,
                         const TaskHardening& task) {
    const auto passing = std::ranges::count_if(task.found.targets, [](const authoring::Target& one) {
        return one.status >= authoring::Target::Status::newly_caught;
    });
    fields.set("TASK", task.task)
        .set_optional("OBSTACLE", task.obstacle)
        .set_optional("UNREAD", join(task.unread, ", "))
        .set_optional("SEARCHED", !task.obstacle.empty() ? ""
                                  : passing == 1
                                      ? context.translate("1 submission passed every test.")
                                      : context.translate("{1} submissions passed every test.", passing))
        .show_if(task.obstacle.empty() && task.found.tests.empty() && task.found.disputes.empty(), "NOTHING");
    for (const authoring::NewTest& test : task.found.tests) {
        const TemplateContext own = fields.add("TESTS")
                                        .set("NAME", test.name)
                                        .set("INPUT", excerpt(test.input, 20))
                                        .set("CAUGHT", join(test.catches, ", "));
        if (test.answer) own.add("VOTED").set("ANSWER", excerpt(*test.answer, 20));
    }
    for (const authoring::Dispute& dispute : task.found.disputes) {
        if (!dispute.has_majority()) fields.add("UNDECIDED").set("INPUT", excerpt(dispute.test.input, 20));
    }
    if (task.changes.empty()) return;
    const TemplateContext table = fields.add("CHANGES");
    const auto text_of = [](std::optional<double> score) { return score ? format_score(*score) : "?"; };
    for (const authoring::ScoreChange& change : task.changes)
        table.add("CHANGE")
            .set("STUDENT", change.name)
            .set("BEFORE", text_of(change.before))
            .set("AFTER", text_of(change.after));
}

report::Json task_hardening_json(const TaskHardening& task) {
    using report::Json;
    Json own{{"id", task.task},           {"obstacle", report::text_or_null(task.obstacle)},
             {"left_out", task.unread},   {"tests", Json::array()},
             {"disputed", Json::array()}, {"changed", Json::array()}};
    for (const authoring::NewTest& test : task.found.tests)
        own["tests"].push_back(
            {{"group", test.group}, {"name", test.name}, {"input", test.input}, {"catches", test.catches}});
    for (const authoring::Dispute& dispute : task.found.disputes)
        own["disputed"].push_back(report::to_json(dispute));
    for (const authoring::ScoreChange& change : task.changes)
        own["changed"].push_back({{"id", change.name},
                                  {"before", report::score_json(change.before)},
                                  {"after", report::score_json(change.after)}});
    return own;
}

/// Beside the problem's YAML file, among the files of an upload.
std::string folder_for_new_tests(const std::string& root, const TaskHardening& task) {
    Strings found;
    for (const std::string& name : os::user_files_below(root, 200'000)) {
        const std::string path = root + "/" + name;
        if (os::name_of(name) == task.file_name &&
            os::digest_of(os::open_user_file(path)) == task.file_digest)
            found.push_back(path);
    }
    if (found.size() > 1)
        std::erase_if(found,
                      [&](const std::string& path) { return os::name_of(os::parent_of(path)) != task.task; });
    if (found.size() != 1)
        throw Conflict(
            tr("The YAML file of {1} is bundled, or is in an archive of its own. Upload it as a plain file "
               "to add tests to it.",
               in_quotes(task.task)));
    return formats::hardened_folder_of(found[0]);
}

/// The files of the version in use and the new tests, as one zip that can be downloaded and uploaded again.
std::vector<StoredFile> with_new_tests(const RequestContext& context,
                                       const std::vector<TaskHardening>& tasks) {
    const std::vector<StoredFile> files =
        find_revision(context.sql, context.assignment->revision).value().files;
    const auto folder = unpack_version(context.app.data, context.executor(), files);
    for (const TaskHardening& task : tasks) {
        if (!task.found.tests.empty())
            authoring::write_new_tests(task.found.tests, folder_for_new_tests(folder->path(), task));
    }
    return pack_version(context.app.data, context.executor(), folder->path(), files, tasks[0].task);
}

}  // namespace

Response hardening_page(RequestContext& context) {
    const auto hardening = current_hardening(context);
    if (context.is_api()) {
        report::Json document{{"id", hardening ? report::Json(hardening->id) : report::Json()},
                              {"state", !hardening                                 ? "none"
                                        : hardening->state == HardeningState::done ? "done"
                                                                                   : "running"},
                              {"problems", report::Json::array()}};
        for (const TaskHardening& task : hardening ? hardening->tasks : std::vector<TaskHardening>())
            document["problems"].push_back(task_hardening_json(task));
        return json_document(std::move(document));
    }
    const HtmlView view(context, "hardening.html", context.translate("Stronger tests"));
    const bool is_running = hardening && hardening->state != HardeningState::done;
    view.show_if(!is_running, "IDLE");
    if (is_running)
        view.add("LIVE").set(
            "PROGRESS",
            context.translate("Searching problem {1}: {2} of {3} submissions.", hardening->tasks.size() + 1,
                              hardening->progress.done, hardening->progress.total));
    if (!hardening || is_running) return view.respond();
    const TemplateContext found = view.add("FOUND").set("ID", hardening->id);
    for (const TaskHardening& task : hardening->tasks) show_task_hardening(context, found.add("TASKS"), task);
    found.show_if(std::ranges::any_of(hardening->tasks,
                                      [](const TaskHardening& one) { return !one.found.tests.empty(); }),
                  "HAS_TESTS");
    return view.respond();
}

Response start_hardening(RequestContext& context) {
    current_hardening(context);
    context.app.hardenings.request(context.assignment->id, context.assignment->revision);
    context.app.notify();
    return done(context, path_of(context.assignment->id) + "/harden");
}

Response adopt_new_tests(RequestContext& context) {
    auto hardening = current_hardening(context);
    if (!hardening || hardening->state != HardeningState::done || hardening->id != context.field("id"))
        throw Conflict(
            tr("These tests are not from the latest search on the version in use. Look at it again."));
    const Strings left_out = context.list("leave_out");
    std::size_t count = 0;
    Strings unknown = left_out;
    for (TaskHardening& task : hardening->tasks) {
        const auto name_of = [&](const authoring::NewTest& test) { return task.task + "/" + test.name; };
        for (const authoring::NewTest& test : task.found.tests) std::erase(unknown, name_of(test));
        std::erase_if(task.found.tests,
                      [&](const authoring::NewTest& test) { return contains(left_out, name_of(test)); });
        count += task.found.tests.size();
    }
    if (!unknown.empty())
        throw BadRequest("No new test is named " + in_quotes(unknown[0]) + ". Write it as PROBLEM/NAME.");
    if (count == 0) throw BadRequest(tr("There is no test to adopt."));
    const Revision revision{.assignment = context.assignment->id,
                            .author = context.user->id,
                            .files = with_new_tests(context, hardening->tasks)};
    context.write([&](Sql& sql) {
        const Revision newest = newest_revision(sql, revision.assignment).value();
        if (context.assignment_in(sql).revision != hardening->revision ||
            newest.state == Revision::State::verifying)
            throw Conflict(tr("Another version has been uploaded meanwhile."));
        add_revision(sql, revision);
    });
    return done(
        context, path_of(revision.assignment) + "/settings",
        count == 1
            ? tr("A new version with 1 more test is being verified. Every attempt will then be judged again.")
            : tr("A new version with {1} more tests is being verified. Every attempt will then be judged "
                 "again.",
                 count),
        {{"tests", count}});
}

}  // namespace judge::server
