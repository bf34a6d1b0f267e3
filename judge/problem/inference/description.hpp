#pragma once

#include "judge/problem/inference/layout.hpp"

namespace judge::inference {

struct Description {
    /// The items of an `input:` block, as lines of YAML with comments on what is guessed.
    std::string items;
    /// A rule that the tests seem to follow, and that the items do not state. May be empty.
    std::string doubt;
};

Description describe(const Layout& layout, const std::vector<Sample>& samples);

}  // namespace judge::inference
