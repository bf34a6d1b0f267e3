#pragma once

#include "judge/runner/sandbox/cell.hpp"
#include "judge/runner/sandbox/channel.hpp"

namespace judge::sandbox {

/// The life of a helper, in a process just forked from the spawner: raises the barrier, proves it with a
/// trial run, then serves `judge` one run at a time until that closes or the judge hangs up `control`.
[[noreturn]] void helper_main(const Channel& judge, const Channel& control, const Site& site);

}  // namespace judge::sandbox
