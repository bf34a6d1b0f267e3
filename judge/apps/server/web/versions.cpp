#include "judge/apps/server/db/manifest_changes.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

/// The one that the path names.
Revision verified_version(const RequestContext& context, Sql& sql) {
    for (Revision& revision : revisions_of(sql, context.assignment->id)) {
        if (std::to_string(revision.version) != context.parameter) continue;
        if (revision.state != Revision::State::verified)
            throw Conflict(tr("Version {1} is not verified.", context.parameter));
        return std::move(revision);
    }
    throw_not_found();
}

void show_newest(const RequestContext& context, const TemplateContext& fields, const Revision& newest) {
    const CourseAssignment& assignment = *context.assignment;
    fields
        .set("STATE", context.translate(std::vector{tr("verifying"), tr("verified"), tr("refused")}.at(
                          number_of(newest.state))))
        .set("VERSION", newest.version)
        .set("UPLOADED", iso_text(newest.uploaded))
        .set_optional("REPORT", newest.report)
        .set("KIND", Strings{"undecided", "AC", "WA"}.at(number_of(newest.state)))
        .show_if(newest.state == Revision::State::verifying, "LIVE")
        .show_if(newest.state == Revision::State::refused, "REFUSED");
    if (!assignment.is_ready() || newest.id == assignment.revision) return;
    fields.set_optional("IN_USE",
                        context.translate("Version {1} is still in use.",
                                          find_revision(context.sql, assignment.revision).value().version));
    if (newest.state != Revision::State::verified) return;
    const TemplateContext waiting = fields.add("WAITS").set("REGRADES", newest.regrades ? "1" : "0");
    for (const std::string& change :
         changes_under(*context.assignments().manifest_of(context.sql, newest.id), assignment))
        waiting.set_optional("CHANGE",
                             context.translate("It would change {1}", context.translate.phrase(change)));
}

}  // namespace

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
            throw BadRequest(
                tr("The name {1} cannot be used, or is used twice. Put files that are in folders into a zip.",
                   in_quotes(name)));
        revision.files.push_back(context.app.data.keep(names.emplace_back(name), part->bytes));
    }
    if (names.empty()) throw BadRequest(tr("Choose the assignment's files, or a zip of them."));
    context.write([&](Sql& sql) {
        if (context.assignment) {
            Edit(context, assignment_values(sql, context.assignment_in(sql))).require_fresh("version");
            revision.assignment = context.assignment->id;
            return add_revision(sql, revision);
        }
        revision.assignment = add_assignment(sql, context.course->id, revision);
    });
    return done(context, path_of(revision.assignment) + "/settings", {}, {{"id", revision.assignment}});
}

Response start_regrade(RequestContext& context) {
    const std::string task = context.field("problem");
    if (!task.empty() && !context.assignment->manifest->find_task(task))
        throw BadRequest(tr("This assignment has no problem {1}.", in_quotes(task)));
    const std::size_t count = context.write(
        [&](Sql& sql) { return regrade(sql, context.assignment_in(sql), task, context.user->id); });
    return done(
        context, path_of(context.assignment->id) + "/grid",
        count == 1
            ? tr("1 submission will be judged again. The log lists every score that changes.")
            : tr("{1} submissions will be judged again. The log lists every score that changes.", count),
        {{"queued", count}});
}

Response remove_assignment(RequestContext& context) {
    if (!context.flag("sure")) throw BadRequest(tr("Tick the box to delete the assignment."));
    context.write([&](Sql& sql) { delete_assignment(sql, context.assignment_in(sql), context.user->id); });
    return done(context, context.course->id == first_course ? "/" : context.course_path(),
                tr("The assignment is deleted."));
}

void show_versions(const RequestContext& context, const TemplateContext& fields) {
    std::vector<Revision> revisions = revisions_of(context.sql, context.assignment->id);
    show_newest(context, fields, revisions.front());
    std::erase_if(revisions, [](const Revision& one) { return one.state != Revision::State::verified; });
    for (const Revision& revision : revisions) {
        fields.add("VERSIONS")
            .set("NUMBER", revision.version)
            .set("DOWNLOAD", context.translate("Files of version {1}", revision.version))
            .set("RESTORE", context.translate("Restore version {1}", revision.version))
            .set("WHEN", iso_text(revision.uploaded))
            .set("AUTHOR", find_account(context.sql, revision.author).value().login)
            .add(revision.id == context.assignment->revision ? "USED" : "UNUSED");
    }
}

Response version_files(RequestContext& context) {
    const std::vector<StoredFile> files = verified_version(context, context.sql).files;
    const DataFolder& data = context.app.data;
    if (files.size() == 1)
        return download(files[0].name, "application/octet-stream", "", data.open_needed(files[0].digest));
    os::Fd file = context.executor().store().spool_file();
    os::ZipWriter zip(file);
    for (const StoredFile& one : files) zip.add(one.name, data.open_needed(one.digest), false);
    zip.finish();
    return download("version-" + context.parameter + ".zip", "application/zip", "", std::move(file));
}

Response use_version(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        Revision revision = verified_version(context, sql);
        if (revision.id == assignment.revision) return false;
        Edit(context, assignment_values(sql, assignment)).require_all_fresh();
        revision.regrades = !context.has("regrade") || context.flag("regrade");
        use_revision(sql, assignment, revision, context.assignments().manifest_of(sql, revision.id),
                     context.user->id);
        return true;
    });
    return preview ? std::move(*preview)
                   : done(context, path_of(context.assignment->id) + "/settings",
                          tr("Version {1} is in use.", context.parameter));
}

}  // namespace judge::server
