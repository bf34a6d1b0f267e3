#pragma once

#include <map>
#include <string>

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/grades.hpp"

namespace judge::classroom {

/// A student's scores from an earlier grading. Those that were blank are absent.
struct EarlierGrade {
    std::optional<double> total;
    std::map<std::string, double> by_problem;
};

/// "Due at 23:59" takes in that whole minute.
std::chrono::sys_seconds last_second(const DateTime& deadline);

/// `deadline` is the last second that is on time. A day ends when the clocks of its `zone` next show that
/// time, so it can have 23 or 25 hours.
Lateness lateness_of(const DateTime& arrived, std::chrono::sys_seconds deadline, const std::string& zone,
                     const LatePolicy& late);

/// A problem's score on the scale of a task's points.
double earned_points(double score, double max_score, double points);

/// Sets each score from what was earned: the late penalty first, then adjustments, in their order.
/// No score ends below that in `floor`, which may be null, unless the teacher set it.
void add_up(StudentGrade& grade, const EarlierGrade* floor);

/// The assignment's deadline, extensions and adjustments, bound to its students.
class Policy {
public:
    /// An extension or adjustment for nobody in `students` is a warning.
    Policy(const Assignment& assignment, const Roster& students, Diagnostics& warnings);

    Lateness lateness(std::size_t student, std::size_t task, const std::optional<DateTime>& arrived,
                      bool is_marked_late) const;

    /// Gives the grade the student's adjustments, and then calls `add_up`.
    void settle(std::size_t student, StudentGrade& grade, const EarlierGrade* floor) const;

private:
    const Assignment& assignment_;
    std::multimap<std::size_t, const Extension*> extensions_;
    std::multimap<std::size_t, const Adjustment*> adjustments_;
};

}  // namespace judge::classroom
