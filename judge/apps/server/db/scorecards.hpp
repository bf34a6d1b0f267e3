#pragma once

#include "judge/apps/server/db/submissions.hpp"
#include "judge/course/classroom/gradebook.hpp"

namespace judge::server {

using classroom::StudentGrade;
using classroom::TaskGrade;

// No grade is stored. Each is computed when it is read, from the results and the current settings.

struct Override : classroom::Override {
    User author;
};

struct TaskScorecard {
    /// Oldest first.
    std::vector<Submission> attempts;
    /// The one that the grade shows.
    std::optional<Submission> counted;
    std::optional<Override> override;
};

struct Scorecard {
    StudentGrade grade;
    /// One for each of the assignment's.
    std::vector<TaskScorecard> tasks;
};

/// A score that a pending attempt, a regrade or a judge error could still change is absent.
Scorecard scorecard_of(Sql& sql, const CourseAssignment& assignment, const User& student);

/// For the log: the grade by the results that are stored, whatever is still to be judged.
StudentGrade last_known_grade(Sql& sql, const CourseAssignment& assignment, const User& student);
/// A line for each score that differs.
Strings score_changes(const StudentGrade& before, const StudentGrade& after);

/// What one attempt is worth by itself, after any penalty.
TaskGrade grade_of(const CourseAssignment& assignment, const User& student, const Submission& attempt);

/// With no score, it removes the override. Throws an HttpError if the score or reason is unfit, or if an
/// assistant would undo a teacher's.
void override_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author);
/// Gives each override that schema 1 stored its `own_score`.
void complete_overrides(Sql& sql, CourseAssignments& assignments);

}  // namespace judge::server
