#include "judge/server/records/gradebook.hpp"

#include <algorithm>

#include "judge/classroom/policy.hpp"
#include "judge/model/points.hpp"
#include "judge/report/wording.hpp"
#include "judge/server/records/log.hpp"

namespace judge::server {
namespace {

using classroom::TaskGrade;

std::optional<Override> override_of(Sql& sql, AssignmentId assignment, UserId student,
                                    const std::string& task) {
    const auto row = sql.first(
        "SELECT score, reason, author, last_submission FROM overrides WHERE assignment = ? AND user = ? AND "
        "task = ?",
        assignment, student, task);
    if (!row) return std::nullopt;
    return Override{*(*row)[0].real(), (*row)[1].text(), find_user(sql, (*row)[2].whole<UserId>()).value(),
                    (*row)[3].whole<SubmissionId>()};
}

/// The most that an attempt can come to.
double ceiling_of(const TaskGrade& grade) {
    return grade.score.value_or(tidy_score(grade.max_score * (1 - grade.lateness.penalty)));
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

TaskGrade grade_task(const Posting& posting, const User& student, const TaskOutline& task,
                     TaskScorecard& card, Strings& flags) {
    const auto flag = [&](const std::string& words) { flags.push_back(task.id + ": " + words); };
    std::vector<TaskGrade> grades;
    for (const Submission& attempt : card.attempts) {
        const TaskGrade& grade = grades.emplace_back(grade_of(posting, student, attempt));
        if (card.override && attempt.id > card.override->last_submission &&
            grade.score > card.override->score)
            flag("submission " + id_text(attempt.id) +
                 " came after the override and earns more: " + report::score_text(grade.score));
    }
    if (grades.empty()) return {.problem = task.id, .max_score = task.points, .earned = 0};

    const std::size_t index = counted_among(grades, posting.settings.counts_last);
    const Submission& counted = card.counted.emplace(card.attempts[index]);
    const auto awaits_regrade = [](const Submission& attempt) {
        return attempt.is_pending && attempt.verdict;
    };
    const auto is_stale = [&](const Submission& attempt) {
        return attempt.verdict && attempt.revision != posting.revision;
    };
    if (!counted.verdict) {
        flag("still being judged");
    } else if (std::ranges::any_of(card.attempts, awaits_regrade)) {
        flag("a regrade is under way");
    } else if (!counted.score) {
        flag("judge error in submission " + id_text(counted.id));
    } else if (std::ranges::any_of(card.attempts, is_stale)) {
        flag("judged by an earlier version of the assignment");
    }
    if (counted.is_questionable) flag("the interactor may be at fault in submission " + id_text(counted.id));
    return grades[index];
}

}  // namespace

TaskGrade grade_of(const Posting& posting, const User& student, const Submission& attempt) {
    const std::size_t task = posting.outline->find_task(attempt.task).value();
    TaskGrade grade{.problem = attempt.task,
                    .status = attempt.score     ? TaskGrade::Status::graded
                              : attempt.verdict ? TaskGrade::Status::judge_error
                                                : TaskGrade::Status::undecided,
                    .file = "submission " + id_text(attempt.id),
                    .verdict = attempt.verdict,
                    .max_score = posting.outline->tasks[task].points};
    // Moving to another section makes no earlier work late.
    const User then{
        .id = student.id, .login = student.login, .sections = {attempt.section}, .aliases = student.aliases};
    const Instant due = std::max(posting.terms_for(student, task).due.value_or(attempt.arrived),
                                 posting.terms_for(then, task).due.value_or(attempt.arrived));
    const std::string zone =
        classroom::zone_of(posting.settings.window_of(attempt.section).due.value_or(classroom::Moment()),
                           posting.settings.time_zone);
    grade.lateness = classroom::lateness_of({attempt.arrived, true, true, iso_text(attempt.arrived)}, due,
                                            zone, posting.settings.late);
    if (attempt.score)
        grade.earned = classroom::earned_points(*attempt.score, attempt.max_score, grade.max_score);
    classroom::StudentGrade alone{.tasks = {grade}};
    classroom::add_up(alone, nullptr);
    return alone.tasks[0];
}

Scorecard scorecard_of(Sql& sql, const Posting& posting, const User& student) {
    const Outline& outline = *posting.outline;
    Scorecard card{{student.person()}, std::vector<TaskScorecard>(outline.tasks.size())};
    classroom::StudentGrade& grade = card.grade;
    for (Submission& attempt : attempts_of(sql, posting.id, student.id)) {
        if (const auto task = outline.find_task(attempt.task))
            card.tasks[*task].attempts.push_back(std::move(attempt));
    }
    for (std::size_t task = 0; task < outline.tasks.size(); ++task) {
        card.tasks[task].override = override_of(sql, posting.id, student.id, outline.tasks[task].id);
        grade.tasks.push_back(
            grade_task(posting, student, outline.tasks[task], card.tasks[task], grade.flags));
        grade.max_score = tidy_score(grade.max_score + outline.tasks[task].points);
    }
    for (const classroom::Adjustment& adjustment : outline.adjustments) {
        if (student.goes_by(adjustment.student))
            (adjustment.task ? grade.tasks[*adjustment.task].adjustments : grade.adjustments)
                .push_back({adjustment.sets, adjustment.amount, adjustment.reason});
    }
    for (std::size_t task = 0; task < outline.tasks.size(); ++task) {
        const auto& set = card.tasks[task].override;
        if (!set) continue;
        const TaskOutline& one = outline.tasks[task];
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

void override_score(Sql& sql, const Posting& posting, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author) {
    const TaskOutline& outline = posting.outline->tasks[task];
    if (score && (*score < 0 || *score > outline.points))
        throw Refusal(Status::bad_request,
                      "The score has to be from 0 to " + format_score(outline.points) + ".");
    if (reason.empty())
        throw Refusal(Status::bad_request, "Give a reason. It is logged, and the student sees it.");
    const Scorecard before = scorecard_of(sql, posting, student);
    const std::optional<Override>& earlier = before.tasks[task].override;
    const auto is_set_in_file = [&](const classroom::Adjustment& one) {
        return one.task == task && student.goes_by(one.student);
    };
    if (!author.is_teacher() && ((earlier && earlier->author.is_teacher()) ||
                                 std::ranges::any_of(posting.outline->adjustments, is_set_in_file)))
        throw Refusal(Status::forbidden, "A teacher set this score, and only a teacher can change it.");
    if (!score && !earlier) throw Refusal(Status::bad_request, "Give a score.");
    sql.run("DELETE FROM overrides WHERE assignment = ? AND user = ? AND task = ?", posting.id, student.id,
            outline.id);
    if (score)
        sql.run(
            "INSERT INTO overrides VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM submissions))",
            posting.id, student.id, outline.id, *score, reason, author.id);
    log_change(sql, {author.id, posting.id, student.id,
                     outline.id + (score ? ": override, from " : ": override removed, from ") +
                         report::score_text(before.grade.tasks[task].score) + " to " +
                         report::score_text(scorecard_of(sql, posting, student).grade.tasks[task].score) +
                         ": " + reason});
}

}  // namespace judge::server
