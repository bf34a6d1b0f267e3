#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::authoring {

/// Warns of weak tests: duplicates, a bound that no test reaches, an answer that is nearly always the same.
Diagnostics review_tests(const evaluate::PreparedProblem& prepared);

}  // namespace judge::authoring
