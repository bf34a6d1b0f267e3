#pragma once

#include "judge/engine/toolchain/toolchain.hpp"

namespace judge::toolchain {

/// How a problem has its submissions built, in place of the language's own compile.
struct BuildRecipe {
    /// For /bin/sh.
    std::string command;
    /// The path of what it makes.
    std::string program;
};

/// Runs the command in the sandbox, among copies of the files. If the language has an observer, the compilers
/// are made to build for a memory checker. Throws HostError.
Build build_project(Toolchain& toolchain, const Sources& sources, const BuildRecipe& recipe);

/// The arguments of every call of the C and C++ compilers in such a build. `-D NAME` is one.
std::vector<Strings> compiler_calls_of(Toolchain& toolchain, const Sources& sources,
                                       const BuildRecipe& recipe);

/// Debian's packages of the build tools that the command names.
Strings build_packages(const BuildRecipe& recipe);

inline UserMessage not_instrumented() {
    return tr("the build makes a script, or links statically, so its memory cannot be checked");
}

}  // namespace judge::toolchain
