#pragma once

#include "judge/problem/compare/matchers.hpp"
#include "judge/problem/model/comparison.hpp"

namespace judge::compare {

/// The default output validator of ICPC packages. Nothing for a match.
std::optional<Divergence> match_as_icpc(const Comparison& comparison, const Text& answer, const Text& output);

}  // namespace judge::compare
