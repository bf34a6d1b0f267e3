#pragma once

#include "judge/engine/toolchain/layout.hpp"
#include "judge/engine/toolchain/program.hpp"

namespace judge::toolchain {

/// How to start a resident runtime for a program.
struct ResidentPlan {
    sandbox::ResidentKind kind;
    /// The placeholders for sizes are still in it.
    Strings arguments;
    /// The last so many of those go to the program on every test.
    std::size_t test_arguments = 0;
    Strings environment;
    std::vector<exec::NamedBlob> support;

    bool takes(Bytes input_size) const;
    /// No more than a run can use and still stand.
    Duration time_to_allow(const sandbox::Limits& limits) const;
    /// Whether a fresh process would have stayed within the same limits, or passed the same one.
    bool stands(const sandbox::RunResult& run, const sandbox::Limits& limits) const;
};

/// Empty if each of its tests needs a process of its own. Throws HostError.
std::optional<ResidentPlan> plan_resident(exec::Executor& executor, const Program::Parts& parts);

/// The classes of the judge's own Java drivers that this command compiles.
Strings java_drivers_in(const Strings& compile_command, const Layout& layout);

}  // namespace judge::toolchain
