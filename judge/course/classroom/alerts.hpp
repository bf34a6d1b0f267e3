#pragma once

#include "judge/course/classroom/judged_submission.hpp"

namespace judge::classroom {

/// Most of a class has no points for one reason, which is more likely the teacher's mistake than theirs.
struct Alert {
    std::string message;
    std::string likely_cause;
};

/// Counts, for each task, the reasons why students have no points.
class AlertCounter {
public:
    explicit AlertCounter(const Assignment& assignment) : tasks_(assignment.tasks.size()) {}

    void add(const GradedStudent& graded);
    /// `skipped_files` are those of the whole download.
    std::vector<Alert> alerts(const std::string& layout, const std::vector<SkippedFile>& skipped_files) const;

private:
    /// How many students each wording fits.
    struct Count {
        std::size_t students = 0;
        std::map<std::string, std::size_t> details;

        /// Empty unless it fits at least half of them.
        std::string usual_detail() const;
    };
    struct TaskCounts {
        std::string problem;
        std::size_t missing = 0;
        std::size_t too_late = 0;
        std::size_t undecided = 0;
        std::map<Verdict, Count> failed;
    };
    void add_failures(const TaskCounts& task, std::vector<Alert>& alerts) const;

    std::vector<TaskCounts> tasks_;
    std::size_t students_ = 0;
    std::size_t wholly_missing_ = 0;
};

}  // namespace judge::classroom
