#pragma once

#include "judge/course/classroom/roster.hpp"
#include "judge/problem/model/verdict.hpp"

namespace judge::classroom {

struct Lateness {
    /// When the work arrived, as written; empty if nothing says.
    std::string arrived;
    /// Days begun since the student's deadline.
    int days = 0;
    /// The share of the score that is lost.
    double penalty = 0;
    /// Why it cannot be told how late the work was, if it may have been.
    std::string doubt;
    /// Of the days, those that a budget of late days covers.
    int excused_days = 0;
};

struct AppliedAdjustment {
    bool sets = false;
    double amount = 0;
    std::string reason;
};

/// Points for a rubric, beside the tests'.
struct HandMarks {
    double max_score = 0;
    /// Before any penalty. Absent until the work is marked.
    std::optional<double> earned;
};

struct TaskGrade {
    enum class Status {
        graded,
        missing,
        undecided,  // the teacher has to say which file it is
        judge_error,
    };

    std::string problem;
    Status status = Status::missing;
    std::string file;
    /// Among the attempts that the Gradebook was given.
    std::optional<std::size_t> counted_attempt;
    std::optional<Verdict> verdict;
    double max_score = 0;
    /// What the tests gave, scaled to the task's points.
    std::optional<double> earned;
    Lateness lateness;
    std::vector<AppliedAdjustment> adjustments;
    /// The score of an earlier grading was higher, and stands.
    bool keeps_earlier_score = false;
    /// Absent while it is undecided, a judge error, or still to be marked.
    std::optional<double> score;
    /// `score` and `max_score` include them. Adjustments apply to the tests' part alone.
    std::optional<HandMarks> marks;

    double points_for_tests() const { return max_score - (marks ? marks->max_score : 0); }
};

struct StudentGrade {
    Person student;
    std::vector<TaskGrade> tasks;
    /// Those to the total.
    std::vector<AppliedAdjustment> adjustments;
    /// Absent if any task's is.
    std::optional<double> score;
    double max_score = 0;
    /// What the teacher should look at.
    Strings flags;

    bool is_missing() const;
    /// Missing, and no teacher has set or adjusted a score either.
    bool is_unmarked() const;
    bool has_judge_error() const;
};

/// A student's scores from an earlier grading. Those that were blank are absent.
struct EarlierGrade {
    std::optional<double> total;
    std::map<std::string, double> by_problem;
};

std::string_view to_string(TaskGrade::Status status);

}  // namespace judge::classroom
