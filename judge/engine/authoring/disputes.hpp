#pragma once

#include "judge/engine/authoring/harden.hpp"

namespace judge::authoring {

/// With no reference: finds small inputs on which the surviving targets disagree. Each that has a majority
/// becomes a new test, which catches its dissenters.
void find_disputes(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                   const StressRequest& request, const OnProgress& on_progress, Hardening& hardening);

}  // namespace judge::authoring
