#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::authoring {

/// Warns of what a word processor puts in place of the characters that programs read and print, such as curly
/// quotes, in tests that were written by hand.
Diagnostics review_typography(const evaluate::PreparedProblem& prepared);

}  // namespace judge::authoring
