#pragma once

#include "judge/engine/prepare/workbench.hpp"

namespace judge::prepare {

/// Sets the time limit by the problem's rule, from the solutions that bound it. Once found on a machine it is
/// kept, so that a class is graded under one limit, until `measures_again`.
void derive_time_limit(Workbench& workbench, evaluate::PreparedProblem& prepared, bool measures_again);

}  // namespace judge::prepare
