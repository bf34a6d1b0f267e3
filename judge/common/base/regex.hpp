#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// A Perl-style regular expression over UTF-8, in which `^` and `$` match at each line.
/// Invalid bytes in the text match nothing. Safe to share between threads.
class Regex {
public:
    /// Throws std::invalid_argument, saying what is wrong.
    explicit Regex(std::string_view expression, bool ignores_case = false);

    /// The whole match and then each group, as views into the text. A group that took no part is empty.
    using Match = std::vector<std::string_view>;

    /// The first match at or after `offset`. Throws RegexTooSlow rather than backtrack without end.
    std::optional<Match> find(std::string_view text, std::size_t offset = 0) const;
    /// Whether there is a match. Throws RegexTooSlow rather than work out of proportion to the text.
    bool occurs_in(std::string_view text) const;
    /// The first group of every match, in one pass. Here an invalid byte counts as a control character.
    std::vector<std::string_view> captures(std::string_view text) const;
    /// The position in a Match of the group written `(?<name>...)`.
    std::optional<std::size_t> group_named(const std::string& name) const;

private:
    struct Codes;
    std::shared_ptr<Codes> codes_;
};

class RegexTooSlow : public std::runtime_error {
public:
    RegexTooSlow() : std::runtime_error("the regular expression needs too much backtracking on this text") {}
};

}  // namespace judge
