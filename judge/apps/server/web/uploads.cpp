#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {

Response upload_assignment(RequestContext& context) {
    Revision revision{.author = context.user->id,
                      .regrades = !context.has("regrade") || context.flag("regrade")};
    if (context.assignment && context.flag("preview"))
        revision.activation = context.is_api() ? Revision::Activation::on_request
                                               : Revision::Activation::unless_points_or_times_change;
    Strings names;
    for (const Part* part : context.files()) {
        const std::string name = os::name_of(os::readable_name(part->file_name));
        if (name.empty() || name.starts_with('.') || name.size() > 200 || contains(names, name))
            throw HttpError(
                Status::bad_request,
                "The name " + in_quotes(name) +
                    " cannot be used, or is used twice. Put files that are in folders into a zip.");
        revision.files.push_back(context.web.app.course.keep(names.emplace_back(name), part->bytes));
    }
    if (names.empty())
        throw HttpError(Status::bad_request, "Choose the assignment's files, or a zip of them.");
    context.write([&](Sql& sql) {
        if (context.assignment) {
            Edit(context, assignment_values(sql, context.assignment_in(sql))).require_fresh("version");
            revision.assignment = context.assignment->id;
        }
        revision.assignment = add_revision(sql, revision);
    });
    return done(context, path_of(revision.assignment) + "/settings", "", {{"id", revision.assignment}});
}

Response start_regrade(RequestContext& context) {
    const std::string task = context.field("problem");
    if (!task.empty() && !context.assignment->manifest->find_task(task))
        throw HttpError(Status::bad_request, "This assignment has no problem " + in_quotes(task) + ".");
    std::size_t count = 0;
    context.write(
        [&](Sql& sql) { count = regrade(sql, context.assignment_in(sql), task, context.user->id); });
    return done(
        context, path_of(context.assignment->id) + "/grid",
        counted(count, "submission") + " will be judged again. The log lists every score that changes.",
        {{"queued", count}});
}

Response remove_assignment(RequestContext& context) {
    if (!context.flag("sure")) throw HttpError(Status::bad_request, "Tick the box to delete the assignment.");
    context.write([&](Sql& sql) { delete_assignment(sql, context.assignment_in(sql), context.user->id); });
    return done(context, "/", "The assignment is deleted.");
}

}  // namespace judge::server
