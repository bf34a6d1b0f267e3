#pragma once

#include <memory>

#include "judge/common/base/units.hpp"
#include "judge/problem/model/input_syntax.hpp"

namespace judge::inference {

inline constexpr Bytes max_inferred_size = 256_MiB;

struct Inference {
    /// The `input:` key with its block, in YAML. It accepts every one of the inputs. Empty if there is none.
    std::string yaml;
    std::shared_ptr<const InputSyntax> syntax;
    /// Why there is none.
    std::string obstacle;
    /// A rule that the inputs seem to follow, and that no description can state. May be empty.
    std::string doubt;
    /// Where the doubt is the obstacle: the block, for a teacher to finish.
    std::string draft;
};

/// Infers a description from inputs in UTF-8. Where it accepts them only with single spaces between their
/// values, they are changed to that.
Inference infer_input(Strings& inputs);

}  // namespace judge::inference
