#include <algorithm>
#include <set>

#include "judge/base/printable.hpp"
#include "judge/classroom/policy.hpp"
#include "judge/model/points.hpp"
#include "judge/report/grades_csv.hpp"
#include "judge/server/records/log.hpp"
#include "judge/server/site/handlers.hpp"
#include "judge/server/site/result_view.hpp"
#include "judge/server/site/times.hpp"

namespace judge::server {
namespace {

constexpr std::size_t rows_to_a_page = 200;

void show_row(const Visit& visit, const report::Fields& fields, const User& student) {
    const Scorecard card = scorecard_of(visit.sql, *visit.posting, student);
    fields.set("LOGIN", student.login)
        .set("NAME", student.name)
        .set("SECTION", student.section())
        .set("PATH", path_of(visit.posting->id, student.id));
    fields.set("TOTAL", report::score_text(card.grade.score))
        .set("NOTES", card.grade.is_missing() && card.grade.score == 0.0 ? "" : report::notes_on(card.grade));
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const classroom::TaskGrade& grade = card.grade.tasks[task];
        const auto& counted = card.tasks[task].counted;
        fields.add("CELLS")
            .set("KIND", report::style_of(grade))
            .set("SHORT", counted && !counted->verdict ? "judging" : report::style_of(grade))
            .set("SCORE", report::score_text(grade.score))
            .set("LINK", counted ? path_of(counted->id) : path_of(visit.posting->id, student.id));
    }
}

void show_log(const report::Fields& page, const std::vector<LogEntry>& entries) {
    const report::Fields fields = page.include("LOG", "entries.html").add(entries.empty() ? "NONE" : "TABLE");
    for (const LogEntry& entry : entries) {
        fields.add("ENTRIES")
            .set("AT", iso_text(entry.at))
            .set("AUTHOR", entry.author.empty() ? "(server)" : entry.author)
            .set("STUDENT", entry.student)
            .set("TEXT", entry.text)
            .set_optional("NUMBER", entry.assignment == AssignmentId{} ? "" : id_text(entry.assignment));
    }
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
    const Scorecard card = scorecard_of(visit.sql, posting, student);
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
    const Allowance allowance =
        posting.allowances.contains(student.id) ? posting.allowances.at(student.id) : Allowance();
    screen.fill(fields, "UNTIL", "until",
                allowance.until ? classroom::moment_text(*allowance.until, posting.settings.time_zone) : "");
    screen.fill(fields, "EXTRA", "extra_minutes",
                allowance.extra.count() > 0 ? std::to_string(allowance.extra.count()) : "");
    fields.set("WHY", visit.has("until") ? visit.raw("reason") : allowance.reason);
    std::vector<LogEntry> entries = read_log(visit.sql, INT64_MAX, posting.id, student.id);
    // The reason for an extension can be medical.
    const auto is_private = [&](const LogEntry& entry) {
        const auto is_overridden = [&](const TaskOutline& task) {
            return entry.text.starts_with(task.id + ": override");
        };
        return !entry.author.empty() && std::ranges::none_of(posting.outline->tasks, is_overridden);
    };
    if (!visit.user->is_teacher()) std::erase_if(entries, is_private);
    show_log(fields, entries);
    return screen.respond();
}

Response set_override(Visit& visit) {
    const std::string typed = visit.flag("remove") ? "" : visit.field("score");
    const auto score = parse_real(replace_all(typed, ",", "."));
    if (!score && !visit.flag("remove"))
        throw Refusal(Status::bad_request, in_quotes(typed) + " is not a score.");
    visit.write([&](Sql& sql) {
        const Posting posting = visit.posting_in(sql);
        const auto task = posting.outline->find_task(visit.field("problem"));
        if (!task)
            throw Refusal(Status::bad_request,
                          "This assignment has no problem " + in_quotes(visit.field("problem")) + ".");
        override_score(sql, posting, *visit.subject, *task, score, visit.field("reason", 2000), *visit.user);
    });
    return done(visit, path_of(visit.posting->id, visit.subject->id),
                score ? "The score is set." : "The override is removed.");
}

Response set_extension(Visit& visit) {
    const auto until = time_in(visit, "until", visit.posting->settings.time_zone);
    const Allowance allowance{until ? std::optional(classroom::last_second(*until)) : std::nullopt,
                              std::chrono::minutes(visit.count("extra_minutes", 100'000)),
                              visit.field("reason", 2000)};
    visit.write(
        [&](Sql& sql) { grant(sql, visit.posting->id, visit.subject->id, allowance, visit.user->id); });
    return done(visit, path_of(visit.posting->id, visit.subject->id), "The student's times are saved.");
}

Response log_page(Visit& visit) {
    const Screen screen(visit, "log.html", "Log");
    screen.use("WIDE");
    const auto entries = read_log(visit.sql, visit.has("before") ? visit.count("before") : INT64_MAX, {}, {});
    show_log(screen.fields(), entries);
    if (!entries.empty() && entries.back().id > 1)
        screen.fields().set_optional("OLDER", std::to_string(entries.back().id));
    return screen.respond();
}

}  // namespace judge::server
