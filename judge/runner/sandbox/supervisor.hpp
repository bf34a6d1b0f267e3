#pragma once

#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/jail.hpp"

namespace judge::sandbox {

/// Runs in a process just forked from the spawner: sets up the file isolation, checks it with a trial run,
/// then serves `judge` one run at a time until that closes or the judge hangs up `control`.
[[noreturn]] void supervisor_main(const Channel& judge, const Channel& control, const JailConfig& config);

}  // namespace judge::sandbox
