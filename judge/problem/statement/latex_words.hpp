#pragma once

#include <map>
#include <string_view>

// The LaTeX commands and environments that are alike but for a word or a number.

namespace judge::statement::latex {

template <class Value>
using ByName = std::map<std::string_view, Value>;

struct Heading {
    std::string_view english;
    std::string_view korean;
};

/// Commands that stand for a text.
const ByName<std::string_view>& symbols();
/// Commands that put a combining mark on their argument.
const ByName<std::string_view>& accents();
/// Commands that put their argument in an HTML element.
const ByName<std::string_view>& styles();
/// Commands that put the rest of their group in one.
const ByName<std::string_view>& switches();
/// Commands and environments that start a part of the statement.
const ByName<Heading>& headings();
/// Commands of layout, with how many of their arguments are not to be shown.
const ByName<int>& layout_commands();
/// The same for environments.
const ByName<int>& layout_environments();

}  // namespace judge::statement::latex
