#include "judge/problem/compare/icpc.hpp"

#include <algorithm>
#include <cmath>

namespace judge::compare {
namespace {

bool tokens_agree(const Comparison& comparison, std::string_view answer, std::string_view output) {
    if (answer == output) return true;
    const auto wanted =
        comparison.tolerance || comparison.relative_tolerance ? read_number(answer) : std::nullopt;
    if (!wanted) {
        const auto lowered = [](char c) { return lower_case(c); };
        return comparison.ignores_case && std::ranges::equal(answer, output, {}, lowered, lowered);
    }
    const auto found = read_number(output);
    if (!found) return false;
    const double error = std::abs(*found - *wanted);
    return error <= comparison.tolerance ||
           (comparison.relative_tolerance && error <= *comparison.relative_tolerance * std::abs(*wanted));
}

}  // namespace

std::optional<Divergence> match_as_icpc(const Comparison& comparison, const Text& answer,
                                        const Text& output) {
    if (!match_exactly(answer, output)) return std::nullopt;
    Cursor wanted(answer);
    Cursor found(output);
    while (true) {
        const Divergence before{wanted.offset(), found.offset()};
        const bool spaces_differ = wanted.take_while(is_space) != found.take_while(is_space);
        if (comparison.minds_spaces && spaces_differ) return before;
        if (wanted.at_end() && found.at_end()) return std::nullopt;
        const Divergence here{wanted.offset(), found.offset()};
        if (!tokens_agree(comparison, wanted.take_token(), found.take_token())) return here;
    }
}

}  // namespace judge::compare
