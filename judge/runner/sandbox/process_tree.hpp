#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "judge/common/base/units.hpp"
#include "judge/common/os/fd.hpp"

// Readings from /proc. A process can end at any moment, so each reading may come back empty or zero.

namespace judge::sandbox {

/// Parents come before their children.
std::vector<pid_t> descendants_of(pid_t ancestor);

/// For a subreaper: kills and reaps every process below the caller.
void end_descendants();

/// For an init process: lets each test of a program have the same process id, so that none learns from its
/// own how many threads the earlier ones made.
class ProcessIds {
public:
    /// Before the root is changed.
    static ProcessIds open();
    /// The next process gets the id after this one. False if that cannot be arranged.
    bool restart_after(pid_t last) const;

private:
    os::Fd file_;
};

struct ProcessUsage {
    /// Anonymous, shared and swapped pages: not those of mapped files.
    Bytes memory;
    Bytes shared;
    int threads = 0;
    bool is_zombie = false;
    /// Mapped files included.
    Bytes peak;
};
std::optional<ProcessUsage> usage_of(pid_t process);

/// Of all its threads, past and present.
Duration own_cpu_time(pid_t process);
/// Of the children that it has waited for.
Duration reaped_cpu_time(pid_t process);

/// As ProcessUsage::memory, with each page divided among the processes that share it. Slow.
std::optional<Bytes> proportional_memory(pid_t process);

/// Whether the process is between vfork and exec, and so has no memory of its own.
bool shares_memory_with_parent(pid_t process);

/// The disk taken by files that are deleted but that these processes still hold open.
Bytes deleted_file_bytes(const std::vector<pid_t>& processes, dev_t device);

/// Whether any thread is running, ready to run, or waiting for the disk.
bool wants_to_run(const std::vector<pid_t>& processes);

/// Whether a thread is asleep on a pipe, or in a poll. Empty if the kernel does not say where any sleeps.
std::optional<bool> awaits_input(const std::vector<pid_t>& processes);

/// How often they have asked the kernel to write. Nothing where it does not say.
std::optional<std::uint64_t> write_calls(const std::vector<pid_t>& processes);

/// Whether it is certain that all are alive and none has the pipe open.
bool has_closed(const std::vector<pid_t>& processes, const os::Fd& pipe);

/// How many processes the kernel has killed for lack of memory since it started.
std::uint64_t host_memory_kills();

}  // namespace judge::sandbox
