#pragma once

#include "judge/kit/random.hpp"
#include "judge/problem/model/input_syntax.hpp"

namespace judge::bench {

/// A valid input whose every size, value and letter is drawn evenly, as a plain generator would.
std::string draw_uniformly(const InputSyntax& syntax, kit::Random& random);

}  // namespace judge::bench
