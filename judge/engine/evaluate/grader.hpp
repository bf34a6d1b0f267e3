#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/problem/model/score_aggregator.hpp"

namespace judge::evaluate {

/// Runs the problem's grader by the legacy ICPC protocol, through the cache. The calls throw HostError if it
/// fails. `prepared` must outlive them.
GraderCallback grader_of(const PreparedProblem& prepared);

}  // namespace judge::evaluate
