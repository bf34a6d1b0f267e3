#pragma once

#include "judge/course/classroom/candidates.hpp"
#include "judge/course/classroom/selection.hpp"

namespace judge::classroom {

/// For a task that takes a whole folder: all the files of the latest attempt that are for it, or for no
/// other.
SelectedFiles select_project(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task);

}  // namespace judge::classroom
