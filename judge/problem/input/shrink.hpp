#pragma once

#include <compare>
#include <functional>
#include <string>

#include "judge/problem/input/document.hpp"

namespace judge::input {

/// Smaller is simpler: first by the number of values, then by how many are not zero, then by their size.
struct Complexity {
    std::size_t values = 0;
    std::size_t nonzero = 0;
    double magnitude = 0;

    friend auto operator<=>(const Complexity&, const Complexity&) = default;
};

/// What shrinking may ask of its caller.
struct ShrinkOracle {
    /// Is given only inputs that fit the description.
    std::function<bool(const std::string& input)> still_fails;
    std::function<bool()> has_time;
};

struct Shrunk {
    std::string input;
    Complexity complexity;
};

/// Drops elements, rows, columns, nodes and cases, repairing the counts and indices that depend on them, and
/// moves values toward zero, for as long as the input still fails.
Shrunk shrink(const InputSyntax& syntax, Document failing, const ShrinkOracle& oracle);

}  // namespace judge::input
