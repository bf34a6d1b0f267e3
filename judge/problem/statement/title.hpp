#pragma once

#include "judge/problem/model/problem.hpp"

namespace judge::statement {

/// The title at the top of a problem's Korean statement. It is the problem's own `title` if the statement has
/// none, or that is Korean already. `format` is the extension of the statement's file.
std::string korean_title(const std::string& title, std::string_view format, std::string_view text);
/// The same, from the problem's files.
std::string korean_title(const Problem& problem);

}  // namespace judge::statement
