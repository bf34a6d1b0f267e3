#pragma once

#include "judge/apps/server/db/student_records.hpp"

namespace judge::server {

using classroom::StudentGrade;
using classroom::TaskGrade;

// No grade is stored. Each is computed when it is read, from the results and the current settings.

struct TaskScorecard {
    /// Oldest first.
    std::vector<Submission> attempts;
    /// The one that the grade shows.
    std::optional<Submission> counted;
    std::optional<Override> override;
    /// The latest that was given to any attempt of the same team as the one that counts.
    std::optional<Mark> mark;
    bool has_rubric = false;
    /// Of that team's attempts. None unless marks are included.
    SubmissionId newest{};

    bool has_attempt_after_mark() const { return mark && newest > mark->newest; }
};

struct Scorecard {
    StudentGrade grade;
    /// One for each of the assignment's.
    std::vector<TaskScorecard> tasks;

    /// What this assignment takes from the student's budget.
    int late_days_used() const;
};

struct ScoreOptions {
    /// Otherwise the grade is as if there were no rubric.
    bool includes_marks = true;
    /// What is left of the budget before this assignment, if the caller knows.
    std::optional<int> late_days;
};

/// A score that a pending attempt, a regrade, a judge error or marking could still change is absent.
Scorecard scorecard_from(Sql& sql, const CourseAssignment& assignment, const User& student,
                         StudentRecords records, const ScoreOptions& options = {});
Scorecard scorecard_of(Sql& sql, const CourseAssignment& assignment, const User& student,
                       const ScoreOptions& options = {});

/// Late days go to the assignments that are due first.
std::vector<const CourseAssignment*> in_order_of_due(const std::vector<CourseAssignment>& assignments,
                                                     const User& student);

/// For the log: by the results that are stored, whatever is still to be judged.
StudentRecords last_known_records(Sql& sql, const CourseAssignment& assignment, const User& student);
StudentGrade last_known_grade(Sql& sql, const CourseAssignment& assignment, const User& student);
/// A line for each score that differs.
Strings score_changes(const StudentGrade& before, const StudentGrade& after);

/// What one attempt's tests are worth by themselves, after any penalty.
TaskGrade grade_of(Sql& sql, const CourseAssignment& assignment, const User& student,
                   const Submission& attempt);
/// The last second at which the attempt would have been in time for this student. It is the latest of their
/// own, that of the section which it was sent from, and their team's.
std::optional<DateTime> due_for(Sql& sql, const CourseAssignment& assignment, const User& student,
                                const Submission& attempt);

}  // namespace judge::server
