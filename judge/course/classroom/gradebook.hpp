#pragma once

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/grades.hpp"

// Attempts, deadlines and overrides in; grades and flags out. `grade` and the server both go through here. It
// reads no file, database or clock.

namespace judge::classroom {

/// One submission to one task.
struct Attempt {
    /// For reports: a file's path, or "submission 17".
    std::string name;
    /// Later attempts have higher ones.
    std::int64_t number = 0;
    std::optional<DateTime> arrived;
    std::optional<DateTime> due;
    /// By the LMS.
    bool is_marked_late = false;
    /// Absent until it is judged. With no score, it is a judge error.
    std::optional<Verdict> verdict;
    std::optional<double> score;
    double max_score = 0;
    /// The cause of a judge error, if the grades may quote it.
    std::string error;
    /// A result is on its way, which replaces any that it has.
    bool is_pending = false;
    /// It was judged by an earlier version of the assignment.
    bool is_outdated = false;
    /// Raised if it is the attempt that counts. Empty ones are dropped.
    Strings flags;
    /// So many days of lateness cost nothing.
    int excusable_days = 0;
};

/// A score that staff set by hand.
struct Override {
    double score = 0;
    std::string reason;
    /// The newest attempt's number when it was made, and what the student's attempts earned then.
    std::int64_t last_attempt = 0;
    std::optional<double> own_score;
};

struct TaskRecord {
    /// Oldest first.
    std::vector<Attempt> attempts;
    std::optional<Override> override;
    /// With no attempt: the teacher has to say which file it is.
    bool is_undecided = false;
    Strings flags;
    std::optional<HandMarks> marks;
    /// A penalty takes from these too. Unlike `marks`, it is known whether or not those are shown.
    double rubric_points = 0;
};

struct StudentRecord {
    Person student;
    StudentRules rules;
    Strings flags;
    /// One for each of the gradebook's.
    std::vector<TaskRecord> tasks;
};

struct Gradebook {
    struct Column {
        std::string problem;
        double points = 0;
    };

    std::vector<Column> tasks;
    LatePolicy late;
    /// For a due time that names none.
    std::string time_zone;
    /// Otherwise the best attempt counts.
    bool counts_last = false;
    /// An attempt with a due time and no time of its own is flagged.
    bool expects_times = false;

    /// What the attempt is worth by itself, after any penalty.
    TaskGrade grade_attempt(std::size_t task, const Attempt& attempt, const StudentRules& rules) const;
    /// A score that a pending attempt or a judge error could change is absent. `floor` is as for `add_up`.
    StudentGrade grade(const StudentRecord& record, const EarlierGrade* floor = nullptr) const;
};

Gradebook gradebook_of(const Assignment& assignment);

/// A problem's score on the scale of a task's points.
double earned_points(double score, double max_score, double points);

/// Sets each score from what was earned: the late penalty first, then adjustments, in their order.
/// No score ends below that in `floor`, which may be null, unless the teacher set it.
void add_up(StudentGrade& grade, const EarlierGrade* floor);

}  // namespace judge::classroom
