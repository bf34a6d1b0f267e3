#include "judge/course/classroom/grades.hpp"

#include <algorithm>
#include <array>

namespace judge::classroom {

bool StudentGrade::is_missing() const {
    return std::ranges::all_of(
        tasks, [](const TaskGrade& task) { return task.status == TaskGrade::Status::missing; });
}

bool StudentGrade::is_unmarked() const {
    return is_missing() && score == 0.0 && adjustments.empty() &&
           std::ranges::all_of(tasks, [](const TaskGrade& task) { return task.adjustments.empty(); });
}

bool StudentGrade::has_judge_error() const {
    return std::ranges::any_of(tasks, [](const TaskGrade& task) {
        return task.status == TaskGrade::Status::judge_error && !task.score;
    });
}

std::string_view to_string(TaskGrade::Status status) {
    static constexpr std::array names{"graded", "missing", "undecided", "judge_error"};
    return names.at(static_cast<std::size_t>(status));
}

}  // namespace judge::classroom
