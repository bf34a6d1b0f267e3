#pragma once

#include "judge/problem/model/problem.hpp"

namespace judge {

/// Gives every group and test its points, and reports stated points that cannot all hold.
///
/// Samples get none, unless there is nothing else. Groups that state none share the rest of their parent's,
/// or of 100, by their number of tests. Tests that state none share the rest of their group's, or get 1 each
/// in a group whose points are only those of its tests. Under `minimum`, each part is worth the whole.
Diagnostics assign_points(Problem& problem);

/// Drops the groups' own ways of scoring: every test but the samples gets an equal share of 100.
void score_per_test(Problem& problem);

double max_score(const Problem& problem);
/// Without the checks.
double max_score_of_tests(const Problem& problem);

/// Rounds off the noise of adding fractions, so that three thirds of 100 are 100.
double round_score(double score);

/// At most two decimals. Never rounds up to a whole number, so that a near miss never looks like full marks.
std::string format_score(double score);

}  // namespace judge
