#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

using Strings = std::vector<std::string>;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

template <class Item, class Wanted, class Projection = std::identity>
bool contains(const std::vector<Item>& items, const Wanted& wanted, Projection projection = {}) {
    for (const Item& item : items) {
        if (std::invoke(projection, item) == wanted) return true;
    }
    return false;
}
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

/// Letters, digits and underscores, not starting with a digit.
bool is_identifier(std::string_view text);

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);

/// A separator at the very end starts no further part, so this also splits a file into lines.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

/// Orders runs of digits by value: `2` before `10`.
bool natural_less(std::string_view a, std::string_view b);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest(std::string_view word, const Strings& candidates);

/// "did you mean 'x'?" when a candidate is close, else the list of candidates.
std::string suggest(std::string_view word, const Strings& candidates);

}  // namespace judge
