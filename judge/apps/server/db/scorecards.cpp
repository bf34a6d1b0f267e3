#include "judge/apps/server/db/scorecards.hpp"

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

std::optional<Override> override_of(Sql& sql, AssignmentId assignment, UserId student,
                                    const std::string& task) {
    const auto row = sql.first(
        "SELECT score, reason, author, last_submission, own_score FROM overrides "
        "WHERE assignment = ? AND user = ? AND task = ?",
        assignment, student, task);
    if (!row) return std::nullopt;
    return Override{{*(*row)[0].real(), (*row)[1].text(), (*row)[3].whole(), (*row)[4].real()},
                    find_user(sql, (*row)[2].whole<UserId>()).value()};
}

classroom::Gradebook gradebook_of(const CourseAssignment& assignment) {
    const Settings& settings = assignment.settings;
    classroom::Gradebook book{
        .late = settings.late, .time_zone = settings.time_zone, .counts_last = settings.counts_last};
    for (const TaskManifest& task : assignment.manifest->tasks) book.tasks.push_back({task.id, task.points});
    return book;
}

/// The later of the student's own and that of the section that they were in, so that moving to another makes
/// no earlier work late.
std::optional<DateTime> due_for(const CourseAssignment& assignment, const User& student,
                                const Submission& attempt) {
    const auto task = assignment.manifest->find_task(attempt.task);
    const User then{
        .id = student.id, .login = student.login, .sections = {attempt.section}, .aliases = student.aliases};
    const auto due_now = assignment.deadlines_for(student, task).due;
    const auto due_then = assignment.deadlines_for(then, task).due;
    if (!due_now || !due_then) return std::nullopt;
    // The text names the zone in which late days are counted.
    return DateTime{std::max(*due_now, *due_then), true, true,
                    assignment.settings.window_of(attempt.section).due->text};
}

classroom::Attempt attempt_of(const CourseAssignment& assignment, const User& student,
                              const Submission& stored) {
    const std::string name = "submission " + id_text(stored.id);
    return {.name = name,
            .number = number_of(stored.id),
            .arrived = DateTime{stored.arrived, true, true, iso_text(stored.arrived)},
            .due = due_for(assignment, student, stored),
            .verdict = stored.verdict,
            .score = stored.score,
            .max_score = stored.max_score,
            .is_pending = stored.is_pending,
            .is_outdated = !stored.is_pending && stored.revision != assignment.revision,
            .flags = {stored.needs_review ? "the interactor may be at fault in " + name : ""}};
}

Scorecard scorecard_from(Sql& sql, const CourseAssignment& assignment, const User& student,
                         std::vector<Submission> attempts) {
    const Manifest& manifest = *assignment.manifest;
    Scorecard card{.tasks = std::vector<TaskScorecard>(manifest.tasks.size())};
    classroom::StudentRecord record{student.person(), assignment.rules_for(student)};
    record.tasks.resize(manifest.tasks.size());
    for (Submission& attempt : attempts) {
        const auto task = manifest.find_task(attempt.task);
        if (!task) continue;
        record.tasks[*task].attempts.push_back(attempt_of(assignment, student, attempt));
        card.tasks[*task].attempts.push_back(std::move(attempt));
    }
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        const auto& set = card.tasks[task].override =
            override_of(sql, assignment.id, student.id, manifest.tasks[task].id);
        if (!set) continue;
        record.tasks[task].override = *set;
        record.tasks[task].override->reason +=
            " (" + (set->author.name.empty() ? set->author.login : set->author.name) + ")";
    }
    card.grade = gradebook_of(assignment).grade(record);
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        if (const auto index = card.grade.tasks[task].counted_attempt)
            card.tasks[task].counted = card.tasks[task].attempts[*index];
    }
    return card;
}

/// What the attempts earn, before any override or adjustment.
double own_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task) {
    const TaskGrade grade = last_known_grade(sql, assignment, student).tasks[task];
    return round_score(grade.earned.value_or(0) * (1 - grade.lateness.penalty));
}

}  // namespace

TaskGrade grade_of(const CourseAssignment& assignment, const User& student, const Submission& attempt) {
    return gradebook_of(assignment)
        .grade_attempt(assignment.manifest->find_task(attempt.task).value(),
                       attempt_of(assignment, student, attempt), {});
}

Scorecard scorecard_of(Sql& sql, const CourseAssignment& assignment, const User& student) {
    return scorecard_from(sql, assignment, student, attempts_of(sql, assignment.id, student.id));
}

StudentGrade last_known_grade(Sql& sql, const CourseAssignment& assignment, const User& student) {
    std::vector<Submission> attempts = attempts_of(sql, assignment.id, student.id);
    std::erase_if(attempts, [](const Submission& attempt) { return !attempt.verdict; });
    for (Submission& attempt : attempts) attempt.is_pending = false;
    return scorecard_from(sql, assignment, student, std::move(attempts)).grade;
}

Strings score_changes(const StudentGrade& before, const StudentGrade& after) {
    const auto describe = [](const StudentGrade& grade) {
        Description scores;
        for (const TaskGrade& task : grade.tasks) {
            if (task.status != TaskGrade::Status::missing || !task.adjustments.empty())
                scores.emplace_back(task.problem + ": score", task.score ? format_score(*task.score) : "");
        }
        return scores;
    };
    Strings lines = differences(describe(before), describe(after));
    if (before.score != after.score && (lines.empty() || after.tasks.size() > 1))
        lines.push_back("total: from " + report::score_text(before.score) + " to " +
                        report::score_text(after.score));
    return lines;
}

void override_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author) {
    const TaskManifest& manifest = assignment.manifest->tasks[task];
    if (score && (*score < 0 || *score > manifest.points))
        throw BadRequest(tr("The score has to be from 0 to {1}.", format_score(manifest.points)));
    if (reason.empty()) throw BadRequest(tr("Give a reason. It is logged, and the student sees it."));
    const std::optional<Override> earlier = override_of(sql, assignment.id, student.id, manifest.id);
    const auto current_score = [&] {
        return report::score_text(last_known_grade(sql, assignment, student).tasks[task].score);
    };
    const std::string before = current_score();
    const auto is_set_in_file = [&](const classroom::Adjustment& one) {
        return one.task == task && student.goes_by(one.student);
    };
    if (!can(author, Permission::overrule_staff) &&
        ((earlier && can(earlier->author, Permission::overrule_staff)) ||
         std::ranges::any_of(assignment.manifest->adjustments, is_set_in_file)))
        throw Forbidden(tr("A teacher set this score, and only a teacher can change it."));
    if (!score && !earlier) throw BadRequest(tr("Give a score."));
    sql.run("DELETE FROM overrides WHERE assignment = ? AND user = ? AND task = ?", assignment.id, student.id,
            manifest.id);
    if (score)
        sql.run(
            "INSERT INTO overrides VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM submissions), "
            "?)",
            assignment.id, student.id, manifest.id, *score, reason, author.id,
            own_score(sql, assignment, student, task));
    log_change(sql, {author.id, assignment.id, student.id,
                     manifest.id + (score ? ": override, from " : ": override removed, from ") + before +
                         " to " + current_score() + ": " + reason});
}

void complete_overrides(Sql& sql, CourseAssignments& assignments) {
    for (const Row& row : sql.all("SELECT assignment, user, task FROM overrides WHERE own_score IS NULL")) {
        const CourseAssignment assignment = assignments.find(sql, row[0].whole<AssignmentId>()).value();
        sql.run("UPDATE overrides SET own_score = ? WHERE assignment = ? AND user = ? AND task = ?",
                own_score(sql, assignment, find_user(sql, row[1].whole<UserId>()).value(),
                          assignment.manifest->find_task(row[2].text()).value()),
                row[0], row[1], row[2]);
    }
}

}  // namespace judge::server
