#pragma once

#include <map>
#include <string>
#include <string_view>

#include "judge/problem/input/scanner.hpp"

namespace judge::input {

/// Whether some value sat on each bound of a range.
struct BoundsReached {
    std::string low_bound;
    std::string high_bound;
    bool low = false;
    bool high = false;
};
/// By the name of what the range bounds. Parsing adds to it.
using BoundsCoverage = std::map<std::string, BoundsReached, std::less<>>;

struct Parsed {
    Document document;
    /// The text differs from its rendering in blanks at the ends of lines, or of the file. Never for calls.
    bool was_untidy = false;
};

/// Validates `text` and returns its values. Throws Invalid, with the line, the column and the rule broken.
Parsed parse(const InputSyntax& syntax, std::string_view text, BoundsCoverage* coverage = nullptr);

}  // namespace judge::input
