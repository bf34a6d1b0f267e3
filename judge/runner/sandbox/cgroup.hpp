#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/owned_folder.hpp"

namespace judge::sandbox {

/// The cgroups that one judge makes, each directly below the cgroup it was started in.
/// One is absent where the hierarchy is not delegated to this user.
struct CgroupRoots {
    std::optional<OwnedFolder> cpu;     // v1 cpuacct, or v2, which counts CPU time with no controller enabled
    std::optional<OwnedFolder> memory;  // v1 only: v2 would need a change to the cgroup we were started in

    static CgroupRoots make();
};

/// The cgroups that one command after another runs in. Does nothing where there are none.
class Cgroup {
public:
    Cgroup(const CgroupRoots& roots, const std::string& name);

    /// Sets the cap and starts the counts for a new command. Returns the files to which its process,
    /// still single-threaded, writes "0" to join.
    std::vector<int> begin(const Limits& limits);
    /// Absent unless counted, which it is only for a command that can have children.
    std::optional<Duration> cpu_time() const;
    /// Whether the kernel killed a process because this cgroup was full.
    bool killed_for_memory() const;
    /// False if it is known that no lack of memory, anywhere, has killed one of the command's processes.
    bool may_have_lost_a_process() const {
        return memory_.empty() || memory_events().kills > events_at_start_.kills;
    }

private:
    struct MemoryEvents {
        std::uint64_t kills = 0;
        std::uint64_t times_full = 0;
    };
    MemoryEvents memory_events() const;
    Duration total_cpu_time() const;
    void cap_memory(Bytes cap);

    std::string cpu_;
    std::string memory_;
    // Open, because finding a file costs more than reading it.
    os::Fd cpu_procs_;
    os::Fd memory_procs_;
    os::Fd kills_;
    os::Fd times_full_;
    os::Fd times_full_with_swap_;
    Bytes cap_;
    std::optional<Duration> cpu_at_start_;
    MemoryEvents events_at_start_;
};

}  // namespace judge::sandbox
