#pragma once

#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/jail.hpp"

namespace judge::sandbox {

/// The life of a supervisor, in a process just forked from the spawner: raises the file isolation, proves it
/// with a trial run, then serves `judge` one run at a time until that closes or the judge hangs up `control`.
[[noreturn]] void supervisor_main(const Channel& judge, const Channel& control, const JailConfig& config);

}  // namespace judge::sandbox
