#include "judge/common/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace judge {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

/// Removes the run of digits that starts `text`, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
    while (text.starts_with('0')) text.remove_prefix(1);
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

}  // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word_character);
}

std::string_view trim_end(std::string_view text) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return trim_end(text);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& c : lowered) c = lower_case(c);
    return lowered;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    return boost::replace_all_copy(std::string(text), from, to);
}

std::string join(const Strings& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
    }
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(" \t\n\v\f\r")));
    }
    return words;
}

std::string counted(std::size_t count, std::string_view noun) {
    const char* ending = count == 1 ? "" : noun.ends_with('s') ? "es" : "s";
    return std::to_string(count) + " " + std::string(noun) + ending;
}

bool natural_less(std::string_view a, std::string_view b) {
    std::string_view rest_a = a;
    std::string_view rest_b = b;
    while (!rest_a.empty() && !rest_b.empty()) {
        if (is_digit(rest_a[0]) && is_digit(rest_b[0])) {
            const std::string_view x = take_number(rest_a);
            const std::string_view y = take_number(rest_b);
            if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
        } else if (rest_a[0] != rest_b[0]) {
            return rest_a < rest_b;
        } else {
            rest_a.remove_prefix(1);
            rest_b.remove_prefix(1);
        }
    }
    return rest_a.size() == rest_b.size() ? a < b : rest_a.empty();
}

std::optional<std::string> nearest(std::string_view word, const Strings& candidates) {
    const std::string typed = lower_case(word.substr(0, 64));
    std::optional<std::string> best;
    std::size_t best_distance = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(typed, lower_case(candidate));
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    if (best || typed.size() < 3) return best;
    for (const std::string& candidate : candidates) {
        if (candidate.size() >= 3 && (contains(typed, candidate) || candidate.starts_with(typed)))
            return candidate;
    }
    return std::nullopt;
}

std::string suggest(std::string_view word, const Strings& candidates) {
    if (const auto close = nearest(word, candidates)) return "did you mean '" + *close + "'?";
    return "use one of: " + join(candidates, ", ");
}

}  // namespace judge
