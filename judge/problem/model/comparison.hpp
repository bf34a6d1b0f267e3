#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "judge/common/base/text.hpp"

namespace judge {

/// How output is held against an answer.
struct Comparison {
    enum class Mode { tokens, lines, exact, json, icpc, numbers, contains, regex };

    Mode mode = Mode::tokens;
    /// Numbers match within this, absolutely or relatively.
    std::optional<double> tolerance;
    bool ignores_case = false;
    bool ignores_prompts = false;
    /// For `icpc`, the default output validator of ICPC packages, in which `tolerance` is only absolute.
    std::optional<double> relative_tolerance;
    bool is_space_sensitive = false;

    /// Whether it overlooks some of a program's wording.
    bool is_lenient() const {
        return mode != Mode::icpc && (mode >= Mode::numbers || ignores_case || ignores_prompts);
    }
    static auto members(auto& self) {
        return std::tie(self.mode, self.tolerance, self.ignores_case, self.ignores_prompts,
                        self.relative_tolerance, self.is_space_sensitive);
    }
};

/// Reads a mode, a tolerance after a colon, and options after commas: `float:1e-6`, `contains,ignore-case`.
/// Also `icpc` and that validator's flags: `icpc case_sensitive float_tolerance 1e-6`.
std::optional<Comparison> parse_comparison(std::string_view text);
std::string to_string(const Comparison& comparison);
/// Examples of what `parse_comparison` reads.
Strings comparison_names();

}  // namespace judge
