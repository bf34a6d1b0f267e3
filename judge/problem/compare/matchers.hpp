#pragma once

#include <optional>

#include "judge/problem/compare/cursor.hpp"

namespace judge::compare {

/// Where each text was at the first difference.
struct Divergence {
    std::size_t in_answer = 0;
    std::size_t in_output = 0;
};

// Each returns nothing for a match.

std::optional<Divergence> match_exactly(const Text& answer, const Text& output);
/// Ignores blanks at the ends of lines, and empty lines at the end.
std::optional<Divergence> match_lines(const Text& answer, const Text& output);
/// Any white space separates tokens.
std::optional<Divergence> match_tokens(const Text& answer, const Text& output,
                                       std::optional<double> tolerance);
/// Ignores white space between values, and how a string is escaped.
std::optional<Divergence> match_json(const Text& answer, const Text& output, std::optional<double> tolerance);
/// Whether they are the same once all white space is taken out.
bool match_without_space(const Text& answer, const Text& output);

/// A finite decimal number, with an optional sign and exponent.
std::optional<double> read_number(std::string_view token);

/// Whether both are finite decimal numbers that agree within the tolerance, absolutely or relative to the
/// answer.
bool numbers_agree(std::string_view answer, std::string_view output, double tolerance);

}  // namespace judge::compare
