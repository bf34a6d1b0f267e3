#pragma once

#include <optional>

#include "judge/kit/random.hpp"
#include "judge/problem/input/value_features.hpp"

// Part of draw version 2: stored tests depend on every draw and feature here.
// Some ranges tell what a number is: a month, a minute, a mark out of 100. Programs on those go wrong at
// places that chance would hardly reach.

namespace judge::input {

/// A number that stands alone.
struct Quantity {
    std::size_t slot = 0;
    std::int64_t value = 0;
    Bounds bounds;
    int decimals = 0;
};

/// Now and then, an integer at such a place, given the numbers before it.
std::optional<std::int64_t> quantity_at_edge(kit::Random& random, Bounds bounds,
                                             std::span<const Quantity> earlier);

/// The end of February, a clock that wraps, a mean on a threshold, and one number at an extreme while another
/// is at the other.
void note_quantities(const Place& place, std::span<const Quantity> numbers);

}  // namespace judge::input
