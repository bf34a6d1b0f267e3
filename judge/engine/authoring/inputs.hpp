#pragma once

#include "judge/engine/prepare/author_tools.hpp"

namespace judge::authoring {

/// Runs the validators on tests that were taken on trust: an error for each validator that rejects any, and a
/// warning for each that cannot be run here.
Diagnostics check_trusted_inputs(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared);

}  // namespace judge::authoring
