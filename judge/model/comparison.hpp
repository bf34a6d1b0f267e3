#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "judge/base/text.hpp"

namespace judge {

/// How output is held against an answer.
struct Comparison {
    enum class Mode { tokens, lines, exact, json, numbers, contains, regex };

    Mode mode = Mode::tokens;
    /// Numbers match within this, absolutely or relatively.
    std::optional<double> tolerance;
    bool ignores_case = false;
    bool ignores_prompts = false;

    /// Whether it overlooks some of a program's wording.
    bool is_lenient() const { return mode >= Mode::numbers || ignores_case || ignores_prompts; }
    static auto members(auto& self) {
        return std::tie(self.mode, self.tolerance, self.ignores_case, self.ignores_prompts);
    }
};

/// Reads a mode, a tolerance after a colon, and options after commas: `float:1e-6`, `contains,ignore-case`.
std::optional<Comparison> parse_comparison(std::string_view text);
std::string to_string(const Comparison& comparison);
/// Examples of what `parse_comparison` reads.
Strings comparison_names();

}  // namespace judge
