#pragma once

#include <string_view>
#include <vector>

#include "judge/problem/model/language.hpp"

namespace judge {

struct SourceToken {
    enum class Kind { word, number, string, symbol };

    Kind kind;
    /// A view into the source. A symbol is one character.
    std::string_view text;
};

/// Splits source into tokens, without comments. It never fails, so it also serves code that does not compile.
std::vector<SourceToken> tokenize(std::string_view source, const Language& language);

}  // namespace judge
