#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {

Response upload_assignment(Visit& visit) {
    Revision revision{.author = visit.user->id, .regrades = !visit.has("regrade") || visit.flag("regrade")};
    if (visit.posting && visit.flag("preview"))
        revision.activation = visit.is_api() ? Revision::Activation::on_request
                                             : Revision::Activation::unless_points_or_times_change;
    Strings names;
    for (const Part* part : visit.files()) {
        const std::string name = os::name_of(os::readable_name(part->file_name));
        if (name.empty() || name.starts_with('.') || name.size() > 200 || contains(names, name))
            throw Refusal(Status::bad_request,
                          "The name " + in_quotes(name) +
                              " cannot be used, or is used twice. Put files that are in folders into a zip.");
        revision.files.push_back(visit.site.backstage.course.keep(names.emplace_back(name), part->bytes));
    }
    if (names.empty()) throw Refusal(Status::bad_request, "Choose the assignment's files, or a zip of them.");
    visit.write([&](Sql& sql) {
        if (visit.posting) {
            Edit(visit, assignment_values(sql, visit.posting_in(sql))).require_fresh("version");
            revision.assignment = visit.posting->id;
        }
        revision.assignment = add_revision(sql, revision);
    });
    return done(visit, path_of(revision.assignment) + "/settings", "", {{"id", revision.assignment}});
}

Response start_regrade(Visit& visit) {
    const std::string task = visit.field("problem");
    if (!task.empty() && !visit.posting->outline->find_task(task))
        throw Refusal(Status::bad_request, "This assignment has no problem " + in_quotes(task) + ".");
    std::size_t count = 0;
    visit.write([&](Sql& sql) { count = regrade(sql, visit.posting_in(sql), task, visit.user->id); });
    return done(
        visit, path_of(visit.posting->id) + "/grid",
        counted(count, "submission") + " will be judged again. The log lists every score that changes.",
        {{"queued", count}});
}

Response remove_assignment(Visit& visit) {
    if (!visit.flag("sure")) throw Refusal(Status::bad_request, "Tick the box to delete the assignment.");
    visit.write([&](Sql& sql) { delete_assignment(sql, visit.posting_in(sql), visit.user->id); });
    return done(visit, "/", "The assignment is deleted.");
}

}  // namespace judge::server
