#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

constexpr std::size_t rows_per_page = 200;

void show_row(const RequestContext& context, const TemplateContext& fields, const User& student) {
    const Scorecard card = context.scorecard(student);
    fields.set("LOGIN", student.login)
        .set("NAME", student.name)
        .set("SECTION", student.section())
        .set("PATH", path_of(context.assignment->id, student.id));
    fields.set("TOTAL", report::score_text(card.grade.score))
        .set("NOTES", card.grade.is_unmarked() ? "" : report::notes_on(card.grade));
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const TaskGrade& grade = card.grade.tasks[task];
        const auto& counted = card.tasks[task].counted;
        fields.add("CELLS")
            .set("KIND", report::style_of(grade))
            .set("SHORT", counted && counted->is_pending ? "judging" : report::style_of(grade))
            .set("SCORE", report::score_text(grade.score))
            .set("LINK", counted ? path_of(counted->id) : path_of(context.assignment->id, student.id));
    }
}

/// The reason for an extension can be medical, so an assistant reads only of scores and comments.
std::vector<LogEntry> readable_log(const RequestContext& context) {
    std::vector<LogEntry> entries =
        read_log(context.sql, INT64_MAX, context.assignment->id, context.subject->id);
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

Response grid_page(RequestContext& context) {
    const HtmlView view(context, "grid.html", "Grades");
    view.use("WIDE");
    std::vector<User> students = students_of(context.sql, *context.user);
    std::set<std::string> sections;
    for (const User& student : students) sections.insert(student.section());
    const std::string section = context.field("section");
    const std::string query = lower_case(context.field("find"));
    std::erase_if(students, [&](const User& student) {
        return (!section.empty() && student.section() != section) ||
               !contains(lower_case(student.login + " " + student.name), query);
    });
    view.set("FIND", context.field("find")).set("COUNT", counted(students.size(), "student"));
    view.set("QUEUED", count_unfinished(context.sql));
    for (const std::string& name : sections) {
        if (!name.empty()) view.add("SECTIONS").set("NAME", name).show_if(name == section, "CHOSEN");
    }
    for (const TaskManifest& task : context.assignment->manifest->tasks)
        view.add("PROBLEMS")
            .set("ID", task.id)
            .set("NAME", task.summary.title)
            .set("POINTS", format_score(task.points));
    const auto first = static_cast<std::size_t>(context.count("page", 1'000'000)) * rows_per_page;
    for (std::size_t index = first; index < std::min(students.size(), first + rows_per_page); ++index)
        show_row(context, view.add("ROWS"), students[index]);
    for (std::size_t start = 0; students.size() > rows_per_page && start < students.size();
         start += rows_per_page)
        view.add("PAGES")
            .set("PAGE", start / rows_per_page)
            .set("FROM", start + 1)
            .set("SECTION", section)
            .show_if(start == first, "CURRENT");
    return view.respond();
}

Response student_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const User& student = *context.subject;
    const HtmlView view(context, "student-work.html", report::describe(student.person()));
    const Scorecard card = context.scorecard(student);
    view.set("PATH", path_of(assignment.id, student.id))
        .set("SCORE", report::score_text(card.grade.score))
        .set("MAX", format_score(card.grade.max_score));
    show_deadlines(context, view, assignment.deadlines_for(student));
    for (const std::string& flag : card.grade.flags) view.set_optional("NOTE", flag);
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const TaskManifest& manifest = assignment.manifest->tasks[task];
        const TemplateContext part = view.add("PROBLEMS")
                                         .set("ID", manifest.id)
                                         .set("NAME", manifest.summary.title)
                                         .show_if(card.tasks[task].override.has_value(), "OVERRIDDEN");
        show_grade(context, part, card.grade.tasks[task]);
        for (const std::string& note : context.translate.score_notes(card.grade.tasks[task]))
            part.set_optional("REMARK", note);
        show_history(context, part, card.tasks[task], student);
        if (context.raw("problem") == manifest.id)
            part.set("TYPED_SCORE", context.raw("score")).set("TYPED_REASON", context.raw("reason"));
    }
    const Edit edit = edit_of(context, context.sql, assignment);
    view.set("REVISION", edit.revision());
    if (context.can(Permission::manage_assignments))
        view.set("UNTIL", edit.shown("until"))
            .set("EXTRA", edit.shown("extra_minutes"))
            .set("WHY",
                 context.has("until") ? edit.shown("reason") : assignment.extension_of(student.id).reason);
    show_log(context, view, readable_log(context));
    return view.respond();
}

Response set_override(RequestContext& context) {
    const std::string typed = context.flag("remove") ? "" : context.field("score");
    const auto score = parse_real(replace_all(typed, ",", "."));
    if (!score && !context.flag("remove")) throw BadRequest(in_quotes(typed) + " is not a score.");
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const auto task = assignment.manifest->find_task(context.field("problem"));
        if (!task)
            throw BadRequest("This assignment has no problem " + in_quotes(context.field("problem")) + ".");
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
                score ? "The score is set." : "The override is removed.");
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
                          "The student's times are saved.");
}

}  // namespace judge::server
