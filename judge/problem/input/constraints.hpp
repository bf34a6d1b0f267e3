#pragma once

#include <vector>

#include "judge/problem/model/input_syntax.hpp"

namespace judge::input {

/// What later items ask of one named value. Drawing obeys it at once, rather than finding out too late.
struct SlotConstraints {
    /// Stated or implied, and decided as soon as this value is.
    std::vector<Expression> conditions;
    /// Numbers of values in later items that are decided as soon as this value is.
    std::vector<Expression> costs;
    /// Whether it takes part in how many values there are.
    bool is_size = false;
    bool counts_cases = false;
    /// Whether it bounds the values of a later list or block, as the number of nodes does.
    bool bounds_values = false;
    /// If it is the number of a graph's edges: the number of its nodes.
    std::optional<Expression> edges_among;
};

/// By slot.
std::vector<SlotConstraints> constraints_of(const InputSyntax& syntax);

}  // namespace judge::input
