#pragma once

#include "judge/model/problem.hpp"
#include "judge/model/result.hpp"

namespace judge {

/// Gives every group and test its points, and reports stated points that cannot all hold.
///
/// Samples get none, unless there is nothing else. Groups that state none share what is left of 100, by their
/// number of tests. Tests that state none share what is left of their group's, or get 1 each in a group whose
/// points are only those of its tests.
Diagnostics assign_points(Problem& problem);

double max_score(const Problem& problem);

/// Sets the verdict, score and groups of `result` from its tests, which match the problem's one for one.
void score(const Problem& problem, Result& result);

/// Rounds off the noise of adding fractions, so that three thirds of 100 are 100.
double tidy_score(double score);
/// At most two decimals. Never rounds up to a whole number, so that a near miss does not look like full
/// marks.
std::string format_score(double score);

}  // namespace judge
