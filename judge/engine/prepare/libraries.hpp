#pragma once

#include "judge/engine/toolchain/toolchain.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::prepare {

/// Throws a UserError if a library that the problem names is missing, which would otherwise fail every
/// student.
void require_libraries(toolchain::Toolchain& toolchain, const Problem& problem);

}  // namespace judge::prepare
