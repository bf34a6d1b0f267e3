#pragma once

#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::toolchain {

/// Whether the folder is a program that has its own `build` or `run` script.
bool is_scripted(const std::string& path);

/// Runs `build` among copies of the files; the program is then `run`. Both can use C++ and Python.
Build build_scripted(Toolchain& toolchain, const std::vector<SourceFile>& sources);

}  // namespace judge::toolchain
