#pragma once

#include <sys/resource.h>

#include <array>
#include <optional>
#include <vector>

#include "judge/runner/sandbox/jail.hpp"
#include "judge/runner/sandbox/syscall_filter.hpp"

namespace judge::sandbox {

/// Everything a program needs at its start that the supervisor has opened or compiled.
struct Launch {
    const Command& command;
    const Jail& jail;
    /// What the program gets as descriptors 0 to 3; -1 for none.
    std::array<int, 4> streams;
    SyscallFilter* filter = nullptr;
    std::vector<int> cgroup_procs;
    rlim_t task_limit = RLIM_INFINITY;
};

struct Started {
    pid_t pid = -1;
    /// The errno of a failed exec.
    int error = 0;
};

/// In the init process: starts the program in its own process group, with its limits, identity and filters.
/// Throws HostError if any of those cannot be applied.
Started start_program(const Launch& launch, const std::optional<LandlockRules>& rules);

/// Lifts the hard limits inherited from the teacher's shell, where this process may.
void lift_inherited_limits();
/// Names an inherited hard limit that is tighter than the command's own; empty if none is.
std::string tighter_inherited_limit(const Limits& limits);

/// The value for RLIMIT_NPROC that leaves the command its processes and threads, and not many more.
rlim_t task_limit_for(const Jail& jail, const Limits& limits, int idle_tasks);

/// Closes every other descriptor. For a fresh process, whose inherited owners of them never run again.
void close_all_but(std::vector<int> kept);

}  // namespace judge::sandbox
