#include "judge/apps/server/db/disclosure.hpp"

#include <algorithm>

namespace judge::server {
namespace {

bool has_opened_for(const User& viewer, const CourseAssignment& assignment, Instant at) {
    const auto has_opened = [&](const std::string& section) {
        const auto opens = assignment.settings.window_of(section).opens;
        return !opens || at >= opens->utc;
    };
    return viewer.sections.empty() ? has_opened("") : std::ranges::any_of(viewer.sections, has_opened);
}

std::optional<JudgedSubmission> stored_result(Sql& sql, const CourseAssignment& assignment,
                                              const Submission& submission, const Disclosure& disclosure,
                                              std::vector<SourceFile> files) {
    if (submission.is_pending || !(submission.is_attempt() ? disclosure.results : disclosure.assignment))
        return std::nullopt;
    auto stored = job_result_of(sql, submission.id);
    if (!stored) return std::nullopt;
    const TaskManifest& task =
        assignment.manifest->tasks[assignment.manifest->find_task(submission.task).value()];
    return JudgedSubmission{{.files = std::move(files), .holds_outputs = task.is_output_only},
                            std::move(stored->result),
                            std::move(stored->smallest),
                            std::move(stored->texts)};
}

void withhold(TaskGrade& grade) {
    const bool is_missing = grade.status == TaskGrade::Status::missing;
    grade = {.problem = grade.problem,
             .status = is_missing ? TaskGrade::Status::missing : TaskGrade::Status::undecided,
             .max_score = grade.max_score,
             .lateness = grade.lateness};
}

}  // namespace

Disclosure disclosure_to(const User& viewer, const CourseAssignment& assignment, Instant at) {
    if (assignment.is_trial())
        return viewer.is_trying && assignment.is_ready() ? disclosure_once_shown(viewer, assignment, at)
                                                         : Disclosure();
    if (viewer.course != assignment.course) return {};
    const bool is_shown =
        assignment.is_ready() && assignment.settings.is_published && has_opened_for(viewer, assignment, at);
    if (!is_shown && !can(viewer, Permission::manage_assignments)) return {};
    return disclosure_once_shown(viewer, assignment, at);
}

Disclosure disclosure_once_shown(const User& viewer, const CourseAssignment& assignment, Instant at) {
    const Settings& settings = assignment.settings;
    if (can(viewer, Permission::review_work))
        return {true, true, true, true, true, can(viewer, Permission::read_log), true};
    const bool is_over =
        (settings.releases_tests || settings.exam.withholds_results) && at > assignment.end();
    const bool results = !settings.exam.withholds_results || is_over;
    return {.assignment = true,
            .results = results,
            .hidden_tests = settings.releases_tests && is_over,
            .smallest_input = results && settings.shows_smallest,
            .marks = results && settings.releases_marks};
}

std::optional<JudgedSubmission> result_for_staff(Sql& sql, const CourseAssignment& assignment,
                                                 const Submission& submission, const Disclosure& disclosure,
                                                 std::vector<SourceFile> files) {
    if (!disclosure.staff_notes) return std::nullopt;
    auto judged = stored_result(sql, assignment, submission, disclosure, std::move(files));
    if (judged && !disclosure.judge_errors) classroom::hide_judge_errors(judged->result);
    return judged;
}

std::optional<StudentResult> result_for_student(Sql& sql, const CourseAssignment& assignment,
                                                const Submission& submission, const Disclosure& disclosure,
                                                std::vector<SourceFile> files) {
    auto judged = stored_result(sql, assignment, submission, disclosure, std::move(files));
    if (!judged) return std::nullopt;
    return classroom::student_view(std::move(*judged), {disclosure.hidden_tests, disclosure.smallest_input});
}

TaskGrade disclosed_grade(Sql& sql, const CourseAssignment& assignment, const User& student,
                          const Submission& attempt, const Disclosure& disclosure) {
    TaskGrade grade = grade_of(sql, assignment, student, attempt);
    if (!disclosure.results) withhold(grade);
    return grade;
}

Scorecard disclosed_scorecard(Sql& sql, const CourseAssignment& assignment, const User& student,
                              const Disclosure& disclosure) {
    return disclosed(scorecard_of(sql, assignment, student, {disclosure.marks}), disclosure);
}

std::vector<StudentScorecard> disclosed_scorecards(Sql& sql, const CourseAssignment& assignment,
                                                   const std::vector<User>& students,
                                                   const Disclosure& disclosure) {
    std::map<UserId, StudentRecords> records = class_records_of(sql, assignment);
    std::vector<StudentScorecard> cards;
    cards.reserve(students.size());
    for (const User& student : students)
        cards.push_back(
            {student, disclosed(scorecard_from(sql, assignment, student, std::move(records[student.id]),
                                               {disclosure.marks}),
                                disclosure)});
    return cards;
}

Scorecard disclosed(Scorecard card, const Disclosure& disclosure) {
    if (!disclosure.staff_notes) card.grade.flags.clear();
    if (disclosure.results) return card;
    card.grade.score.reset();
    card.grade.adjustments.clear();
    for (TaskGrade& grade : card.grade.tasks) {
        withhold(grade);
        grade.lateness = {};  // it would tell which attempt is the best
    }
    for (TaskScorecard& task : card.tasks) {
        task = {std::move(task.attempts)};
        for (Submission& attempt : task.attempts) attempt.forget_result();
    }
    return card;
}

std::vector<Comment> disclosed_comments(Sql& sql, SubmissionId submission, const Disclosure& disclosure) {
    std::vector<Comment> comments =
        disclosure.results ? comments_on(sql, submission) : std::vector<Comment>();
    std::erase_if(comments, [&](const Comment& comment) { return comment.is_marking && !disclosure.marks; });
    return comments;
}

}  // namespace judge::server
