#include <algorithm>
#include <set>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/log_view.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/apps/server/web/result_view.hpp"
#include "judge/apps/server/web/times.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/policy.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

constexpr std::size_t rows_to_a_page = 200;

void show_row(const Visit& visit, const report::Fields& fields, const User& student) {
    const Scorecard card = visit.scorecard(student);
    fields.set("LOGIN", student.login)
        .set("NAME", student.name)
        .set("SECTION", student.section())
        .set("PATH", path_of(visit.posting->id, student.id));
    fields.set("TOTAL", report::score_text(card.grade.score))
        .set("NOTES", card.grade.is_unmarked() ? "" : report::notes_on(card.grade));
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const classroom::TaskGrade& grade = card.grade.tasks[task];
        const auto& counted = card.tasks[task].counted;
        fields.add("CELLS")
            .set("KIND", report::style_of(grade))
            .set("SHORT", counted && counted->is_pending ? "judging" : report::style_of(grade))
            .set("SCORE", report::score_text(grade.score))
            .set("LINK", counted ? path_of(counted->id) : path_of(visit.posting->id, student.id));
    }
}

/// The reason for an extension can be medical, so an assistant reads only of scores and comments.
std::vector<LogEntry> readable_log(const Visit& visit) {
    std::vector<LogEntry> entries = read_log(visit.sql, INT64_MAX, visit.posting->id, visit.subject->id);
    std::erase_if(entries, [&](const LogEntry& entry) {
        const auto is_its_subject = [&](const TaskOutline& task) {
            return entry.text.starts_with(task.id + ": ");
        };
        return !visit.user->is_teacher() && !entry.author.empty() &&
               std::ranges::none_of(visit.posting->outline->tasks, is_its_subject);
    });
    return entries;
}

Edit edit_of(const Visit& visit, Sql& sql, const Posting& posting) {
    return {visit,
            student_values(*visit.user, posting, *visit.subject, scorecard_of(sql, posting, *visit.subject))};
}

Allowance read_allowance(const Visit& visit, const Edit& edit, const Posting& posting) {
    const bool names_nothing = !visit.has("until") && !visit.has("extra_minutes") && !visit.has("reason");
    if (names_nothing && visit.unknown_fields.empty()) return {};
    Allowance allowance = posting.allowance_of(visit.subject->id);
    if (edit.changes("until")) {
        const auto until = time_in(visit, "until", posting.settings.time_zone);
        allowance.until = until ? std::optional(classroom::last_second(*until)) : std::nullopt;
    }
    if (edit.changes("extra_minutes"))
        allowance.extra = std::chrono::minutes(visit.count("extra_minutes", 100'000));
    if (edit.changes("reason")) allowance.reason = visit.field("reason", 2000);
    return allowance;
}

}  // namespace

Response grid_page(Visit& visit) {
    const Screen screen(visit, "grid.html", "Grades");
    screen.use("WIDE");
    std::vector<User> students = students_of(visit.sql, *visit.user);
    std::set<std::string> sections;
    for (const User& student : students) sections.insert(student.section());
    const std::string section = visit.field("section");
    const std::string sought = lower_case(visit.field("find"));
    std::erase_if(students, [&](const User& student) {
        return (!section.empty() && student.section() != section) ||
               !contains(lower_case(student.login + " " + student.name), sought);
    });
    const report::Fields& fields = screen.fields();
    fields.set("FIND", visit.field("find")).set("COUNT", counted(students.size(), "student"));
    fields.set("QUEUED",
               visit.sql.value("SELECT count(*) FROM jobs WHERE NOT is_search").whole<std::size_t>());
    for (const std::string& name : sections) {
        if (!name.empty()) fields.add("SECTIONS").set("NAME", name).show_if(name == section, "CHOSEN");
    }
    for (const TaskOutline& task : visit.posting->outline->tasks)
        fields.add("PROBLEMS")
            .set("ID", task.id)
            .set("NAME", task.face.title)
            .set("POINTS", format_score(task.points));
    const auto first = static_cast<std::size_t>(visit.count("page", 1'000'000)) * rows_to_a_page;
    for (std::size_t index = first; index < std::min(students.size(), first + rows_to_a_page); ++index)
        show_row(visit, fields.add("ROWS"), students[index]);
    for (std::size_t start = 0; students.size() > rows_to_a_page && start < students.size();
         start += rows_to_a_page)
        fields.add("PAGES")
            .set("PAGE", start / rows_to_a_page)
            .set("FROM", start + 1)
            .set("SECTION", section)
            .show_if(start == first, "CURRENT");
    return screen.respond();
}

Response student_page(Visit& visit) {
    const Posting& posting = *visit.posting;
    const User& student = *visit.subject;
    const Screen screen(visit, "work.html", report::describe(student.person()));
    const Scorecard card = visit.scorecard(student);
    const report::Fields& fields = screen.fields();
    fields.set("PATH", path_of(posting.id, student.id))
        .set("SCORE", report::score_text(card.grade.score))
        .set("MAX", format_score(card.grade.max_score));
    show_terms(visit, fields, posting.terms_for(student));
    for (const std::string& flag : card.grade.flags) fields.set_optional("NOTE", flag);
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const TaskOutline& outline = posting.outline->tasks[task];
        const report::Fields part = fields.add("PROBLEMS")
                                        .set("ID", outline.id)
                                        .set("NAME", outline.face.title)
                                        .show_if(card.tasks[task].override.has_value(), "OVERRIDDEN");
        show_grade(visit, part, card.grade.tasks[task]);
        for (const std::string& note : visit.say.score_notes(card.grade.tasks[task]))
            part.set_optional("REMARK", note);
        show_history(visit, part, card.tasks[task], student);
        if (visit.raw("problem") == outline.id)
            part.set("TYPED_SCORE", visit.raw("score")).set("TYPED_REASON", visit.raw("reason"));
    }
    const Edit edit = edit_of(visit, visit.sql, posting);
    fields.set("REVISION", edit.revision());
    if (visit.user->is_teacher())
        fields.set("UNTIL", edit.shown("until"))
            .set("EXTRA", edit.shown("extra_minutes"))
            .set("WHY", visit.has("until") ? edit.shown("reason") : posting.allowance_of(student.id).reason);
    show_log(visit, fields, readable_log(visit));
    return screen.respond();
}

Response set_override(Visit& visit) {
    const std::string typed = visit.flag("remove") ? "" : visit.field("score");
    const auto score = parse_real(replace_all(typed, ",", "."));
    if (!score && !visit.flag("remove"))
        throw Refusal(Status::bad_request, in_quotes(typed) + " is not a score.");
    auto preview = write_or_preview(visit, [&](Sql& sql) {
        const Posting posting = visit.posting_in(sql);
        const auto task = posting.outline->find_task(visit.field("problem"));
        if (!task)
            throw Refusal(Status::bad_request,
                          "This assignment has no problem " + in_quotes(visit.field("problem")) + ".");
        const Edit edit = edit_of(visit, sql, posting);
        const std::string field = override_field(visit.field("problem"));
        // As after a double click.
        if (edit.is_stale(field) && edit.shown(field) == override_value(score, visit.field("reason", 2000)))
            return false;
        edit.require_fresh(field);
        override_score(sql, posting, *visit.subject, *task, score, visit.field("reason", 2000), *visit.user);
        return true;
    });
    if (preview) return std::move(*preview);
    return done(visit, path_of(visit.posting->id, visit.subject->id),
                score ? "The score is set." : "The override is removed.");
}

Response set_extension(Visit& visit) {
    auto preview = write_or_preview(visit, [&](Sql& sql) {
        const Posting posting = visit.posting_in(sql);
        const Edit edit = edit_of(visit, sql, posting);
        edit.require_no_conflict();
        return grant(sql, posting, *visit.subject, read_allowance(visit, edit, posting), visit.user->id);
    });
    return preview
               ? std::move(*preview)
               : done(visit, path_of(visit.posting->id, visit.subject->id), "The student's times are saved.");
}

}  // namespace judge::server
