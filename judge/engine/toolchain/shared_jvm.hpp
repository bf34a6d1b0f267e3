#pragma once

#include "judge/engine/toolchain/class_file.hpp"

namespace judge::toolchain {

/// Why a program's tests cannot share a JVM; empty if they can. They can only if it uses nothing but parts of
/// the library through which no test can affect a later one. `drivers` names the judge's own classes.
std::string obstacle_to_shared_jvm(const std::vector<ClassFile>& classes, const Strings& drivers);

}  // namespace judge::toolchain
