#pragma once

#include <vector>

#include "judge/problem/input/constraints.hpp"
#include "judge/problem/input/value_features.hpp"

// Part of draw version 2: stored tests depend on every feature noted here.

namespace judge::input {

/// Each feature of a valid input, once. The time grows with the square of a list's length.
std::vector<Feature> features_of(const InputSyntax& syntax, const std::vector<SlotConstraints>& constraints,
                                 const Document& document);

}  // namespace judge::input
