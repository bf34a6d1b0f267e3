#pragma once

#include "judge/problem/model/input_syntax.hpp"

namespace judge::input {

/// No input that fits the description has fewer values and cases. It never exceeds 10^18.
std::int64_t min_input_size(const InputSyntax& syntax);

}  // namespace judge::input
