#pragma once

#include "judge/problem/compare/compare.hpp"
#include "judge/problem/compare/matchers.hpp"

namespace judge::compare {

/// Puts a divergence into words, and looks for its likely cause.
Mismatch explain(const Comparison& comparison, const Text& answer, const Text& output, Divergence at);

}  // namespace judge::compare
