#pragma once

#include "judge/problem/compare/compare.hpp"

// Comparisons for first courses, where programs print sentences. Each returns nothing for a match.

namespace judge::compare {

/// The same numbers in the same order, whatever words are around them.
std::optional<Mismatch> match_numbers(std::string_view answer, std::string_view output,
                                      std::optional<double> tolerance);

/// Each line of the answer is somewhere in the output, in order, and not as part of a longer word or number.
std::optional<Mismatch> match_phrases(std::string_view answer, std::string_view output);

/// The answer is a regular expression to find in the output. Throws HostError if it cannot be used.
std::optional<Mismatch> match_pattern(std::string_view answer, std::string_view output, bool ignores_case);

}  // namespace judge::compare
