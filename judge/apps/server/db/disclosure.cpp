#include "judge/apps/server/db/disclosure.hpp"

#include <algorithm>

namespace judge::server {
namespace {

using classroom::TaskGrade;

bool has_opened_for(const User& viewer, const CourseAssignment& assignment, Instant at) {
    const auto has_opened = [&](const std::string& section) {
        const auto opens = assignment.settings.window_of(section).opens;
        return !opens || at >= opens->utc;
    };
    return viewer.sections.empty() ? has_opened("") : std::ranges::any_of(viewer.sections, has_opened);
}

/// Leaves the verdict, the hint and the words that were written for students.
void hide(TestResult& test) {
    test.name.clear();
    test.message = test.public_message;
    test.transcript.reset();
    // A program can choose these, and so spell out its input.
    test.time = test.wall = {};
    test.memory = {};
}

void withhold(TaskGrade& grade) {
    const bool is_missing = grade.status == TaskGrade::Status::missing;
    grade = {.problem = grade.problem,
             .status = is_missing ? TaskGrade::Status::missing : TaskGrade::Status::undecided,
             .max_score = grade.max_score,
             .lateness = grade.lateness};
}

}  // namespace

report::Audience Disclosure::audience() const {
    return staff_notes    ? report::Audience::teacher
           : hidden_tests ? report::Audience::student_after_release
                          : report::Audience::student;
}

Disclosure disclosure_to(const User& viewer, const CourseAssignment& assignment, Instant at) {
    const bool is_shown =
        assignment.is_ready() && assignment.settings.is_published && has_opened_for(viewer, assignment, at);
    return is_shown || viewer.is_teacher() ? disclosure_once_shown(viewer, assignment, at) : Disclosure();
}

Disclosure disclosure_once_shown(const User& viewer, const CourseAssignment& assignment, Instant at) {
    const Settings& settings = assignment.settings;
    if (viewer.is_staff()) return {true, true, true, true, true, viewer.is_teacher()};
    const bool is_over =
        (settings.releases_tests || settings.exam.withholds_results) && at > assignment.end();
    const bool results = !settings.exam.withholds_results || is_over;
    return {.assignment = true,
            .results = results,
            .hidden_tests = settings.releases_tests && is_over,
            .smallest_input = results && settings.shows_smallest};
}

std::optional<classroom::JudgedSubmission> disclosed_submission(Sql& sql, const CourseAssignment& assignment,
                                                                const Submission& submission,
                                                                const Disclosure& disclosure) {
    if (submission.is_pending || !(submission.is_attempt() ? disclosure.results : disclosure.assignment))
        return std::nullopt;
    auto judged = judged_submission_of(
        sql, submission, assignment.manifest->tasks[assignment.manifest->find_task(submission.task).value()]);
    if (!judged || disclosure.judge_errors) return judged;
    if (!disclosure.smallest_input) judged->smallest.reset();
    if (judged->smallest && !disclosure.staff_notes) judged->smallest->warning.clear();
    const std::string discreet = "the judge failed; this is not your fault";
    if (judged->result.verdict == Verdict::JE) judged->result.message = discreet;
    for (std::size_t index = 0; index < judged->result.tests.size(); ++index) {
        TestResult& test = judged->result.tests[index];
        if (test.verdict == Verdict::JE) test.message = discreet;
        if (test.is_visible || disclosure.hidden_tests) continue;
        hide(test);
        if (index < judged->texts.size()) judged->texts[index] = {};
    }
    return judged;
}

TaskGrade disclosed_grade(const CourseAssignment& assignment, const User& student, const Submission& attempt,
                          const Disclosure& disclosure) {
    TaskGrade grade = grade_of(assignment, student, attempt);
    if (!disclosure.results) withhold(grade);
    return grade;
}

Scorecard disclosed_scorecard(Sql& sql, const CourseAssignment& assignment, const User& student,
                              const Disclosure& disclosure) {
    Scorecard card = scorecard_of(sql, assignment, student);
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
    return disclosure.results ? comments_on(sql, submission) : std::vector<Comment>();
}

}  // namespace judge::server
