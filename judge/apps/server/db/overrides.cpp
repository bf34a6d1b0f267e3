#include "judge/apps/server/db/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// What the attempts earn, before any override or adjustment.
double own_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task) {
    const TaskGrade grade = last_known_grade(sql, assignment, student).tasks[task];
    return round_score(grade.earned.value_or(0) * (1 - grade.lateness.penalty));
}

}  // namespace

void override_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author) {
    const TaskManifest& manifest = assignment.manifest->tasks[task];
    if (score && (*score < 0 || *score > manifest.points))
        throw BadRequest(tr("The score has to be from 0 to {1}.", format_score(manifest.points)));
    if (reason.empty()) throw BadRequest(tr("Give a reason. It is logged, and the student sees it."));
    const auto earlier = scorecard_of(sql, assignment, student).tasks[task].override;
    const auto current_score = [&] {
        return report::score_text(scorecard_from(sql, assignment, student,
                                                 last_known_records(sql, assignment, student),
                                                 {.includes_marks = false})
                                      .grade.tasks[task]
                                      .score);
    };
    const std::string before = current_score();
    const auto is_set_in_file = [&](const classroom::Adjustment& one) {
        return one.task == task && student.goes_by(one.student);
    };
    if (!can(author, Permission::overrule_staff) &&
        ((earlier &&
          can(find_user(sql, assignment.course, earlier->author).value(), Permission::overrule_staff)) ||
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

void adjust_total(Sql& sql, const CourseAssignment& assignment, const User& student, double amount,
                  const std::string& reason, UserId author) {
    if (reason.empty()) throw BadRequest(tr("Give a reason. It is logged, and the student sees it."));
    const StudentGrade before = last_known_grade(sql, assignment, student);
    const auto earlier = records_of(sql, assignment, student.id).adjustment;
    sql.run("DELETE FROM adjustments WHERE assignment = ? AND user = ?", assignment.id, student.id);
    if (amount != 0)
        sql.run("INSERT INTO adjustments VALUES (?, ?, ?, ?)", assignment.id, student.id, amount, reason);
    const Change change{author, assignment.id, student.id};
    log_each(sql, change,
             differences(
                 {{"adjustment", earlier ? fmt::format("{:+g} ({})", earlier->amount, earlier->reason) : ""}},
                 {{"adjustment", fmt::format("{:+g} ({})", amount, reason)}}));
    log_each(sql, change, score_changes(before, last_known_grade(sql, assignment, student)));
}

void complete_overrides(Sql& sql, CourseAssignments& assignments) {
    for (const Row& row : sql.all("SELECT assignment, user, task FROM overrides WHERE own_score IS NULL")) {
        const CourseAssignment assignment = assignments.find(sql, row[0].whole<AssignmentId>()).value();
        sql.run("UPDATE overrides SET own_score = ? WHERE assignment = ? AND user = ? AND task = ?",
                own_score(sql, assignment, find_user(sql, assignment.course, row[1].whole<UserId>()).value(),
                          assignment.manifest->find_task(row[2].text()).value()),
                row[0], row[1], row[2]);
    }
}

}  // namespace judge::server
