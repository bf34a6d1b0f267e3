#pragma once

#include <map>
#include <string>

#include "judge/classroom/assignment.hpp"
#include "judge/classroom/grades.hpp"

namespace judge::classroom {

/// A student's scores from an earlier grading. Those that were blank are absent.
struct EarlierGrade {
    std::optional<double> total;
    std::map<std::string, double> by_problem;
};

/// The assignment's deadline, extensions and adjustments, bound to its students.
class Policy {
public:
    /// An extension or adjustment for nobody in `students` is a warning.
    Policy(const Assignment& assignment, const Roster& students, Diagnostics& warnings);

    Lateness lateness(std::size_t student, std::size_t task, const std::optional<Moment>& arrived,
                      bool is_marked_late) const;

    /// Sets each score from what was earned: the late penalty first, then adjustments, in their order.
    /// No score ends below that in `floor`, which may be null, unless the teacher set it.
    void settle(std::size_t student, StudentGrade& grade, const EarlierGrade* floor) const;

private:
    const Assignment& assignment_;
    std::multimap<std::size_t, const Extension*> extensions_;
    std::multimap<std::size_t, const Adjustment*> adjustments_;
};

}  // namespace judge::classroom
