#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/overrides.hpp"
#include "judge/apps/server/db/teams.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// The reason for an extension can be medical, so an assistant reads only of scores and comments.
std::vector<LogEntry> readable_log(const RequestContext& context) {
    std::vector<LogEntry> entries = read_log(context.sql, context.assignment->id, context.subject->id);
    std::erase_if(entries, [&](const LogEntry& entry) {
        const auto is_its_subject = [&](const TaskManifest& task) {
            return entry.text.starts_with(task.id + ": ");
        };
        return !context.can(Permission::read_log) && !entry.author.empty() &&
               std::ranges::none_of(context.assignment->manifest->tasks, is_its_subject);
    });
    return entries;
}

Edit edit_of(const RequestContext& context, Sql& sql, const CourseAssignment& assignment) {
    return {context, student_values(*context.user, assignment, *context.subject,
                                    scorecard_of(sql, assignment, *context.subject))};
}

TimeExtension read_extension(const RequestContext& context, const Edit& edit,
                             const CourseAssignment& assignment) {
    const bool names_nothing =
        !context.has("until") && !context.has("extra_minutes") && !context.has("reason");
    if (names_nothing && context.unknown_fields.empty()) return {};
    TimeExtension extension = assignment.extension_of(context.subject->id);
    if (edit.changes("until")) {
        const auto until = time_in(context, "until", assignment.settings.time_zone);
        extension.until = until ? std::optional(classroom::last_second(*until)) : std::nullopt;
    }
    if (edit.changes("extra_minutes"))
        extension.extra = std::chrono::minutes(context.count("extra_minutes", 100'000));
    if (edit.changes("reason")) extension.reason = context.field("reason", 2000);
    return extension;
}

}  // namespace

Response student_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const User& student = *context.subject;
    const HtmlView view(context, "student-work.html", report::describe(student.person()));
    const Scorecard card = context.scorecard(student);
    view.set("PATH", path_of(assignment.id, student.id))
        .set("SCORE", report::score_text(card.grade.score))
        .set("MAX", format_score(card.grade.max_score));
    show_deadlines(context, view, assignment.deadlines_for(student));
    view.show_if(assignment.settings.exam.has_one_device &&
                     !exam_device(context.sql, assignment.id, student.id).empty(),
                 "HAS_DEVICE");
    for (const std::string& flag : card.grade.flags)
        view.set_optional("NOTE", context.translate.phrase(flag));
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const TaskManifest& manifest = assignment.manifest->tasks[task];
        const TemplateContext part = view.add("PROBLEMS")
                                         .set("ID", manifest.id)
                                         .set("NAME", title_of(manifest, context.language))
                                         .show_if(card.tasks[task].override.has_value(), "OVERRIDDEN");
        show_grade(context, part, card.grade.tasks[task]);
        for (const std::string& note : context.translate.score_notes(card.grade.tasks[task]))
            part.set_optional("REMARK", note);
        show_marks(context, part, task, card);
        show_history(context, part, card.tasks[task], student);
        if (context.raw("problem") == manifest.id)
            part.set("TYPED_SCORE", context.raw("score")).set("TYPED_REASON", context.raw("reason"));
    }
    const Edit edit = edit_of(context, context.sql, assignment);
    view.set("REVISION", edit.revision());
    if (const auto adjustment = records_of(context.sql, assignment, student.id).adjustment)
        view.set("ADDED", format_score(adjustment->amount)).set("ADDED_FOR", adjustment->reason);
    if (const auto team = team_of(context.sql, assignment, student.id)) view.set_optional("TEAM", team->name);
    if (context.can(Permission::manage_assignments))
        view.set("ZONE", assignment.settings.time_zone)
            .set("UNTIL", edit.shown("until"))
            .set("EXTRA", edit.shown("extra_minutes"))
            .set("WHY",
                 context.has("until") ? edit.shown("reason") : assignment.extension_of(student.id).reason);
    show_log(context, view, readable_log(context));
    return view.respond();
}

Response set_override(RequestContext& context) {
    const std::string typed = context.flag("remove") ? "" : context.field("score");
    const auto score = parse_real(replace_all(typed, ",", "."));
    if (!score && !context.flag("remove")) throw BadRequest(tr("{1} is not a score.", in_quotes(typed)));
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const auto task = assignment.manifest->find_task(context.field("problem"));
        if (!task)
            throw BadRequest(tr("This assignment has no problem {1}.", in_quotes(context.field("problem"))));
        const Edit edit = edit_of(context, sql, assignment);
        const std::string field = override_field(context.field("problem"));
        // As after a double click.
        if (edit.is_stale(field) && edit.shown(field) == override_value(score, context.field("reason", 2000)))
            return false;
        edit.require_fresh(field);
        override_score(sql, assignment, *context.subject, *task, score, context.field("reason", 2000),
                       *context.user);
        return true;
    });
    if (preview) return std::move(*preview);
    return done(context, path_of(context.assignment->id, context.subject->id),
                score ? tr("The score is set.") : tr("The override is removed."));
}

Response free_device(RequestContext& context) {
    context.write([&](Sql& sql) {
        if (free_exam_devices(sql, context.subject->id, context.course->id))
            log_change(sql, {context.user->id, context.assignment->id, context.subject->id,
                             "freed the exam device"});
    });
    return done(context, path_of(context.assignment->id, context.subject->id),
                tr("The next browser in which they open the exam becomes their device."));
}

Response set_adjustment(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        adjust_total(sql, context.assignment_in(sql), *context.subject, context.number("points", -1e6, 1e6),
                     context.field("reason", 2000), context.user->id);
        return true;
    });
    return preview
               ? std::move(*preview)
               : done(context, path_of(context.assignment->id, context.subject->id), tr("The score is set."));
}

Response set_extension(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const Edit edit = edit_of(context, sql, assignment);
        edit.require_no_conflict();
        return grant(sql, assignment, *context.subject, read_extension(context, edit, assignment),
                     context.user->id);
    });
    return preview ? std::move(*preview)
                   : done(context, path_of(context.assignment->id, context.subject->id),
                          tr("The student's times are saved."));
}

}  // namespace judge::server
