#pragma once

#include "judge/engine/harness/assembly.hpp"

namespace judge::harness {

/// What a driver needs to call a submission.
struct CallSetup {
    /// What the tests use, sorted.
    Strings used;
    std::optional<SourceFile> prelude;
    SourceFiles included;
    /// The name that a lone file takes, without its extension; empty to keep its own.
    std::string module;
};

/// The submission with the language's drivers. In a compiled language the caller adds `tests`: for C and C++
/// the one file `.judge/tests.c`, which follows the submission in one unit and defines `__wrap_main`.
Assembly assemble_for_calls(const toolchain::Sources& sources, const CallSetup& setup);
/// In Python or JavaScript: the program, or the submission's syntax error.
toolchain::Build build_interpreted(toolchain::Toolchain& toolchain, const Assembly& assembly,
                                   const Language& language);

}  // namespace judge::harness
