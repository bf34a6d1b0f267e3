#include "judge/apps/server/db/gradebook.hpp"

#include <algorithm>

#include "judge/apps/server/db/log.hpp"
#include "judge/course/classroom/policy.hpp"
#include "judge/course/report/translator.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

using classroom::TaskGrade;

std::optional<Override> override_of(Sql& sql, AssignmentId assignment, UserId student,
                                    const std::string& task) {
    const auto row = sql.first(
        "SELECT score, reason, author, last_submission, own_score FROM overrides "
        "WHERE assignment = ? AND user = ? AND task = ?",
        assignment, student, task);
    if (!row) return std::nullopt;
    return Override{*(*row)[0].real(), (*row)[1].text(), find_user(sql, (*row)[2].whole<UserId>()).value(),
                    (*row)[3].whole<SubmissionId>(), (*row)[4].real()};
}

/// The most that an attempt can come to.
double ceiling_of(const TaskGrade& grade) {
    return grade.score.value_or(round_score(grade.max_score * (1 - grade.lateness.penalty)));
}

/// The last, or else the earliest of the best, unless one that is not settled could be better.
std::size_t counted_among(const std::vector<TaskGrade>& grades, bool counts_last) {
    if (counts_last) return grades.size() - 1;
    const auto rank = [](const TaskGrade& grade) {
        return std::pair(ceiling_of(grade), grade.score.has_value());
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < grades.size(); ++index) {
        // Among failures that earn nothing, the newest is the one to read.
        if (rank(grades[index]) > rank(grades[best]) ||
            (grades[index].score == 0.0 && grades[best].score == 0.0))
            best = index;
    }
    return best;
}

TaskGrade grade_task(const CourseAssignment& assignment, const User& student, const TaskManifest& task,
                     TaskScorecard& card, Strings& flags) {
    const auto flag = [&](const std::string& words) { flags.push_back(task.id + ": " + words); };
    std::vector<TaskGrade> grades;
    for (const Submission& attempt : card.attempts) {
        const TaskGrade& grade = grades.emplace_back(grade_of(assignment, student, attempt));
        if (card.override && attempt.id > card.override->last_submission &&
            grade.score > card.override->score)
            flag("submission " + id_text(attempt.id) +
                 " came after the override and earns more: " + report::score_text(grade.score));
    }
    if (grades.empty()) return {.problem = task.id, .max_score = task.points, .earned = 0};

    const std::size_t index = counted_among(grades, assignment.settings.counts_last);
    const Submission& counted = card.counted.emplace(card.attempts[index]);
    if (card.override && counted.id <= card.override->last_submission &&
        grades[index].score > std::max(card.override->score, card.override->own_score.value_or(0)))
        flag("submission " + id_text(counted.id) +
             " has come to earn more than the override: " + report::score_text(grades[index].score));
    const auto is_stale = [&](const Submission& attempt) {
        return !attempt.is_pending && attempt.revision != assignment.revision;
    };
    if (counted.is_pending) {
        flag(counted.verdict ? "a regrade is under way" : "still being judged");
    } else if (!counted.score) {
        flag("judge error in submission " + id_text(counted.id));
    } else if (std::ranges::any_of(card.attempts, is_stale)) {
        flag("judged by an earlier version of the assignment");
    }
    if (counted.needs_review) flag("the interactor may be at fault in submission " + id_text(counted.id));
    return grades[index];
}

Scorecard scorecard_from(Sql& sql, const CourseAssignment& assignment, const User& student,
                         std::vector<Submission> attempts) {
    const Manifest& manifest = *assignment.manifest;
    Scorecard card{{student.person()}, std::vector<TaskScorecard>(manifest.tasks.size())};
    classroom::StudentGrade& grade = card.grade;
    for (Submission& attempt : attempts) {
        if (const auto task = manifest.find_task(attempt.task))
            card.tasks[*task].attempts.push_back(std::move(attempt));
    }
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        card.tasks[task].override = override_of(sql, assignment.id, student.id, manifest.tasks[task].id);
        grade.tasks.push_back(
            grade_task(assignment, student, manifest.tasks[task], card.tasks[task], grade.flags));
        grade.max_score = round_score(grade.max_score + manifest.tasks[task].points);
    }
    for (const classroom::Adjustment& adjustment : manifest.adjustments) {
        if (student.goes_by(adjustment.student))
            (adjustment.task ? grade.tasks[*adjustment.task].adjustments : grade.adjustments)
                .push_back({adjustment.sets, adjustment.amount, adjustment.reason});
    }
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        const auto& set = card.tasks[task].override;
        if (!set) continue;
        const TaskManifest& one = manifest.tasks[task];
        grade.tasks[task].adjustments.push_back(
            {true, std::min(set->score, one.points),
             set->reason + " (" + (set->author.name.empty() ? set->author.login : set->author.name) + ")"});
        if (set->score > one.points)
            grade.flags.push_back(one.id + ": the override is more than the problem is now worth");
        if (std::ranges::any_of(grade.adjustments, &classroom::AppliedAdjustment::sets))
            grade.flags.push_back(one.id +
                                  ": the override has no effect, since the assignment's file sets the total");
    }
    classroom::add_up(grade, nullptr);
    return card;
}

/// What the attempts earn, before any override or adjustment.
double own_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task) {
    const TaskGrade grade = last_known_grade(sql, assignment, student).tasks[task];
    return round_score(grade.earned.value_or(0) * (1 - grade.lateness.penalty));
}

}  // namespace

TaskGrade grade_of(const CourseAssignment& assignment, const User& student, const Submission& attempt) {
    const std::size_t task = assignment.manifest->find_task(attempt.task).value();
    TaskGrade grade{.problem = attempt.task,
                    .status = attempt.is_pending || !attempt.verdict ? TaskGrade::Status::undecided
                              : attempt.score                        ? TaskGrade::Status::graded
                                                                     : TaskGrade::Status::judge_error,
                    .file = "submission " + id_text(attempt.id),
                    .verdict = attempt.is_pending ? std::nullopt : attempt.verdict,
                    .max_score = assignment.manifest->tasks[task].points};
    // Moving to another section makes no earlier work late.
    const User then{
        .id = student.id, .login = student.login, .sections = {attempt.section}, .aliases = student.aliases};
    const Instant due = std::max(assignment.deadlines_for(student, task).due.value_or(attempt.arrived),
                                 assignment.deadlines_for(then, task).due.value_or(attempt.arrived));
    const std::string zone =
        classroom::zone_of(assignment.settings.window_of(attempt.section).due.value_or(classroom::DateTime()),
                           assignment.settings.time_zone);
    grade.lateness = classroom::lateness_of({attempt.arrived, true, true, iso_text(attempt.arrived)}, due,
                                            zone, assignment.settings.late);
    if (grade.status == TaskGrade::Status::graded)
        grade.earned = classroom::earned_points(*attempt.score, attempt.max_score, grade.max_score);
    classroom::StudentGrade alone{.tasks = {grade}};
    classroom::add_up(alone, nullptr);
    return alone.tasks[0];
}

Scorecard scorecard_of(Sql& sql, const CourseAssignment& assignment, const User& student) {
    return scorecard_from(sql, assignment, student, attempts_of(sql, assignment.id, student.id));
}

classroom::StudentGrade last_known_grade(Sql& sql, const CourseAssignment& assignment, const User& student) {
    std::vector<Submission> attempts = attempts_of(sql, assignment.id, student.id);
    std::erase_if(attempts, [](const Submission& attempt) { return !attempt.verdict; });
    for (Submission& attempt : attempts) attempt.is_pending = false;
    return scorecard_from(sql, assignment, student, std::move(attempts)).grade;
}

Strings score_changes(const classroom::StudentGrade& before, const classroom::StudentGrade& after) {
    const auto describe = [](const classroom::StudentGrade& grade) {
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
        throw HttpError(Status::bad_request,
                        "The score has to be from 0 to " + format_score(manifest.points) + ".");
    if (reason.empty())
        throw HttpError(Status::bad_request, "Give a reason. It is logged, and the student sees it.");
    const std::optional<Override> earlier = override_of(sql, assignment.id, student.id, manifest.id);
    const auto standing = [&] {
        return report::score_text(last_known_grade(sql, assignment, student).tasks[task].score);
    };
    const std::string before = standing();
    const auto is_set_in_file = [&](const classroom::Adjustment& one) {
        return one.task == task && student.goes_by(one.student);
    };
    if (!author.is_teacher() && ((earlier && earlier->author.is_teacher()) ||
                                 std::ranges::any_of(assignment.manifest->adjustments, is_set_in_file)))
        throw HttpError(Status::forbidden, "A teacher set this score, and only a teacher can change it.");
    if (!score && !earlier) throw HttpError(Status::bad_request, "Give a score.");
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
                         " to " + standing() + ": " + reason});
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
