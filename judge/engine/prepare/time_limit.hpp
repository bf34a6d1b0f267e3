#pragma once

#include "judge/engine/prepare/author_tools.hpp"

namespace judge::prepare {

/// Sets the time limit by the problem's rule, from the solutions that bound it. Once found on a machine it is
/// kept, so that a class is graded under one limit, until `measures_again`.
void derive_time_limit(AuthorTools& tools, evaluate::PreparedProblem& prepared, bool measures_again);

}  // namespace judge::prepare
