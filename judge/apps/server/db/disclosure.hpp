#pragma once

#include "judge/apps/server/db/comments.hpp"
#include "judge/apps/server/db/scorecards.hpp"
#include "judge/course/classroom/student_view.hpp"

namespace judge::server {

using classroom::JudgedSubmission;
using classroom::StudentResult;

/// What one person may see of an assignment at one time. Whose work they may see is `User::oversees`.
struct Disclosure {
    /// That it exists. Without this, nothing else is disclosed.
    bool assignment = false;
    /// The verdicts, scores and comments of attempts.
    bool results = false;
    bool hidden_tests = false;
    bool smallest_input = false;
    /// Flags, and all that is recorded of a test.
    bool staff_notes = false;
    /// The cause of a judge error, which can quote a generator's call with its seed.
    bool judge_errors = false;
    /// What was marked by hand, with its comments.
    bool marks = false;
};

/// The only place where this is decided.
Disclosure disclosure_to(const User& viewer, const CourseAssignment& assignment, Instant at);
/// The same as if the assignment were published, for a page that a teacher hands out.
Disclosure disclosure_once_shown(const User& viewer, const CourseAssignment& assignment, Instant at);

// Pages, downloads and the API read results only through these, which take out what is not disclosed.

// Both are empty while it is being judged or is withheld, and the first also for anybody but staff. `files`
// become the result's sources.
std::optional<JudgedSubmission> result_for_staff(Sql& sql, const CourseAssignment& assignment,
                                                 const Submission& submission, const Disclosure& disclosure,
                                                 std::vector<SourceFile> files = {});
std::optional<StudentResult> result_for_student(Sql& sql, const CourseAssignment& assignment,
                                                const Submission& submission, const Disclosure& disclosure,
                                                std::vector<SourceFile> files = {});
/// What the attempt is worth by itself.
TaskGrade disclosed_grade(Sql& sql, const CourseAssignment& assignment, const User& student,
                          const Submission& attempt, const Disclosure& disclosure);
/// `card` has to be without marks, unless those are disclosed.
Scorecard disclosed(Scorecard card, const Disclosure& disclosure);
Scorecard disclosed_scorecard(Sql& sql, const CourseAssignment& assignment, const User& student,
                              const Disclosure& disclosure);
struct StudentScorecard {
    User student;
    Scorecard card;
};
std::vector<StudentScorecard> disclosed_scorecards(Sql& sql, const CourseAssignment& assignment,
                                                   const std::vector<User>& students,
                                                   const Disclosure& disclosure);
std::vector<Comment> disclosed_comments(Sql& sql, SubmissionId submission, const Disclosure& disclosure);

}  // namespace judge::server
