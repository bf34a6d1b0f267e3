#pragma once

#include "judge/problem/model/input_syntax.hpp"

namespace judge::exporting {

/// The syntax as scripts/input_validator.py reads it.
std::string input_syntax_json(const InputSyntax& syntax);

}  // namespace judge::exporting
