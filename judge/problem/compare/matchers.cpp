#include "judge/problem/compare/matchers.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "judge/common/base/unicode.hpp"

namespace judge::compare {
namespace {

/// The slow path of `skip_common`.
[[gnu::noinline]] std::size_t skip_long_common(Cursor& a, Cursor& b) {
    const std::size_t start = a.offset();
    // Steps grow, because most runs of agreement are either a few bytes or the whole file.
    for (std::size_t step = 16;; step = std::min<std::size_t>(step * 4, 65536)) {
        const std::string_view left = a.rest().substr(0, step);
        const std::string_view right = b.rest().substr(0, step);
        const bool agrees = left.size() == step && left == right;
        const std::size_t same =
            agrees ? step
                   : std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
        a.advance(same);
        b.advance(same);
        if (!agrees) return a.offset() - start;
    }
}

/// Moves both cursors past the bytes on which they agree, and returns how many those were.
inline std::size_t skip_common(Cursor& a, Cursor& b) {
    // Where every token is spaced or rounded otherwise, two words settle it, with no branch to guess wrongly.
    std::array<std::uint64_t, 2> left;
    std::array<std::uint64_t, 2> right;
    if (std::endian::native != std::endian::little ||
        std::min(a.rest().size(), b.rest().size()) < sizeof left)
        return skip_long_common(a, b);
    std::memcpy(&left, a.rest().data(), sizeof left);
    std::memcpy(&right, b.rest().data(), sizeof right);
    const std::size_t first = std::countr_zero(left[0] ^ right[0]) / 8;
    const std::size_t same = first + first / 8 * (std::countr_zero(left[1] ^ right[1]) / 8);
    if (same == sizeof left) return skip_long_common(a, b);
    a.advance(same);
    b.advance(same);
    return same;
}

constexpr bool is_blank(char c) { return is_space(c) && c != '\n'; }
/// The value of a token like `-12.5`, to within a few units in the last place; NaN for any other form.
double rough_value(std::string_view token) {
    static constexpr std::array<double, 19> scales{1,     1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,
                                                   1e-7,  1e-8,  1e-9,  1e-10, 1e-11, 1e-12, 1e-13,
                                                   1e-14, 1e-15, 1e-16, 1e-17, 1e-18};
    const bool is_negative = token.starts_with('-');
    token.remove_prefix(is_negative ? 1 : 0);
    if (token.empty() || token.size() >= scales.size() || !is_digit(token[0])) return NAN;
    std::int64_t digits = 0;
    std::size_t at = 0;
    for (; at < token.size() && is_digit(token[at]); ++at) digits = digits * 10 + (token[at] - '0');
    const std::size_t point = at < token.size() && token[at] == '.' ? ++at : at;
    for (; at < token.size() && is_digit(token[at]); ++at) digits = digits * 10 + (token[at] - '0');
    return at < token.size() ? NAN : static_cast<double>(is_negative ? -digits : digits) * scales[at - point];
}

bool at_token_end(const Cursor& cursor) { return cursor.at_end() || is_space(cursor.peek()); }

std::string_view take_json_token(Cursor& cursor) {
    const std::string_view rest = cursor.rest();
    std::string_view after = rest;
    if (!take_json_string(after))
        after = rest.substr(std::clamp<std::size_t>(rest.find_first_of("[],\" \t\r\n"), 1, rest.size()));
    cursor.advance(rest.size() - after.size());
    return rest.substr(0, rest.size() - after.size());
}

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

std::optional<double> read_number(std::string_view token) {
    if (token.size() > 1 && token[0] == '+' && token[1] != '-') token.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    if (end != token.data() + token.size() || error == std::errc::invalid_argument) return std::nullopt;
    // Out of range, only strtod tells a number that is too small from one that is too large.
    if (error != std::errc()) value = std::strtod(std::string(token).c_str(), nullptr);
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool numbers_agree(std::string_view answer, std::string_view output, double tolerance) {
    // Only what is well inside the tolerance is settled this way.
    const double rough = rough_value(answer);
    if (std::abs(rough_value(output) - rough) < (tolerance - 1e-14) * std::max(1.0, std::abs(rough)))
        return true;

    const auto wanted = read_number(answer);
    const auto found = wanted ? read_number(output) : std::nullopt;
    if (!found) return false;
    // Without the slack, 0.100001 would miss 0.1 by just over 1e-6, because neither is exact in binary.
    const double slack = tolerance > 0 ? std::max(std::abs(*wanted), std::abs(*found)) * 0x1p-51 : 0;
    return std::abs(*found - *wanted) <= tolerance * std::max(1.0, std::abs(*wanted)) + slack;
}

std::optional<Divergence> match_exactly(const Text& answer, const Text& output) {
    Cursor wanted(answer);
    Cursor found(output);
    skip_common(wanted, found);
    if (wanted.at_end() && found.at_end()) return std::nullopt;
    return Divergence{wanted.offset(), found.offset()};
}

std::optional<Divergence> match_lines(const Text& answer, const Text& output) {
    Cursor wanted(answer);
    Cursor found(output);
    while (true) {
        skip_common(wanted, found);
        const Divergence here{wanted.offset(), found.offset()};
        wanted.take_while(is_blank);
        found.take_while(is_blank);
        if (wanted.at_end() || found.at_end()) {
            wanted.skip_space();
            found.skip_space();
            if (wanted.at_end() && found.at_end()) return std::nullopt;
            return Divergence{wanted.offset(), found.offset()};
        }
        if (wanted.peek() != '\n' || found.peek() != '\n') return here;
    }
}

std::optional<Divergence> match_tokens(const Text& answer, const Text& output,
                                       std::optional<double> tolerance) {
    Cursor wanted(answer);
    Cursor found(output);
    while (true) {
        wanted.skip_space();
        found.skip_space();
        if (wanted.at_end() && found.at_end()) return std::nullopt;
        const std::size_t common = skip_common(wanted, found);
        const bool is_between_tokens = common > 0 && is_space(answer.bytes[wanted.offset() - 1]);
        if (is_between_tokens || (common > 0 && at_token_end(wanted) && at_token_end(found))) continue;

        // They differ inside a token. No number is so long that its start need be sought further back.
        std::size_t shared = 0;
        while (shared < std::min<std::size_t>(common, 4096) &&
               !is_space(answer.bytes[wanted.offset() - shared - 1]))
            ++shared;
        const Divergence here{wanted.offset() - shared, found.offset() - shared};
        if (!tolerance || shared == 4096) return here;
        const std::string_view expected =
            answer.bytes.substr(here.in_answer, shared + wanted.take_token().size());
        const std::string_view given =
            output.bytes.substr(here.in_output, shared + found.take_token().size());
        if (!numbers_agree(expected, given, *tolerance)) return here;
    }
}

std::optional<Divergence> match_as_icpc(const Comparison& comparison, const Text& answer,
                                        const Text& output) {
    if (!match_exactly(answer, output)) return std::nullopt;
    Cursor wanted(answer);
    Cursor found(output);
    while (true) {
        const Divergence before{wanted.offset(), found.offset()};
        const bool spaces_differ = wanted.take_while(is_space) != found.take_while(is_space);
        if (comparison.is_space_sensitive && spaces_differ) return before;
        if (wanted.at_end() && found.at_end()) return std::nullopt;
        const Divergence here{wanted.offset(), found.offset()};
        if (!tokens_agree(comparison, wanted.take_token(), found.take_token())) return here;
    }
}

std::optional<Divergence> match_json(const Text& answer, const Text& output,
                                     std::optional<double> tolerance) {
    Cursor wanted(answer);
    Cursor found(output);
    while (true) {
        wanted.skip_space();
        found.skip_space();
        const Divergence here{wanted.offset(), found.offset()};
        if (wanted.at_end() && found.at_end()) return std::nullopt;
        if (wanted.at_end() || found.at_end()) return here;
        std::string_view expected = take_json_token(wanted);
        std::string_view given = take_json_token(found);
        if (expected == given || (tolerance && numbers_agree(expected, given, *tolerance))) continue;
        const auto text = take_json_string(expected);
        if (!text || text != take_json_string(given)) return here;
    }
}

bool match_without_space(const Text& answer, const Text& output) {
    Cursor wanted(answer);
    Cursor found(output);
    do {
        wanted.skip_space();
        found.skip_space();
    } while (skip_common(wanted, found) > 0);
    return wanted.at_end() && found.at_end();
}

}  // namespace judge::compare
