#pragma once

#include "judge/engine/toolchain/sources.hpp"

namespace judge::toolchain {

/// Gives a project whose build has failed what it had on the student's computer and lost on its way here: an
/// empty folder, or a file system that ignores case. False if there is nothing more to try.
bool repair_project(Sources& sources, const std::string& build_messages);

}  // namespace judge::toolchain
