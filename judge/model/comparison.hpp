#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "judge/base/text.hpp"

namespace judge {

/// How output is held against an answer.
struct Comparison {
    enum class Mode { tokens, lines, exact, json };

    Mode mode = Mode::tokens;
    /// Numbers match within this, absolutely or relatively.
    std::optional<double> tolerance;

    static auto members(auto& self) { return std::tie(self.mode, self.tolerance); }
};

/// Reads `tokens`, `lines`, `exact`, `float` or `float:1e-6`.
std::optional<Comparison> parse_comparison(std::string_view text);
std::string to_string(const Comparison& comparison);
/// Examples of what `parse_comparison` reads.
Strings comparison_names();

}  // namespace judge
