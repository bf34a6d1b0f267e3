#pragma once

#include "judge/engine/evaluate/opinion.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::evaluate {

/// Holds an output against an answer, by the problem's checkers or else by its comparison. A failed
/// comparison has a transcript that holds only the difference. Throws HostError.
Opinion check(const PreparedProblem& prepared, const TestSettings& settings, const Case& shown,
              const os::Fd& output);

}  // namespace judge::evaluate
