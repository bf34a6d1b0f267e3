#pragma once

#include "judge/course/classroom/candidates.hpp"
#include "judge/course/classroom/selection.hpp"

namespace judge::classroom {

/// For an output-only task: the files of the latest attempt that are named after its tests.
SelectedFiles select_outputs(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task);

/// The name to look for among the tests. An LMS adds a copy's number to a name, and a test's own name may
/// end the same way.
std::string output_name(const Problem& problem, const std::string& name);

}  // namespace judge::classroom
