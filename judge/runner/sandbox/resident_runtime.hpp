#pragma once

#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/process_tree.hpp"

// What the init process and a resident runtime say to each other, over a socket. Messages to the runtime are
// those of a Channel. Numbers in both directions have 8 bytes, in the host's order.
//
// ResidentKind::forks, with the socket as descriptor 3:
//   init -> runtime    the number of the seccomp call, the filter's placeholder for a process id, the filter
//   runtime -> init    0, once it is ready
//   then for each test
//   init -> runtime    an empty message, on which it forks
//   init -> child      the limit on tasks and the test's arguments, with the streams as descriptors
//   child -> init      0, once it is confined; then it closes the socket
//   runtime -> init    the child's wait status, CPU time in microseconds, and peak memory in KiB
//
// ResidentKind::in_place, with the socket as descriptors 0 and 1:
//   runtime -> init    0, once it is ready
//   then for each test
//   init -> runtime    the test's arguments and its input
//   runtime -> init    the size and the bytes of descriptor 1, and the same of descriptor 3
//
// A runtime that meets anything unusual exits.

namespace judge::sandbox {

/// The init process's handle on a runtime that stays from test to test. It needs namespaces.
class ResidentRuntime : boost::noncopyable {
public:
    /// `supervisor` becomes readable when the command has to stop.
    ResidentRuntime(const Channel& supervisor, const ProcessIds& ids) : supervisor_(supervisor), ids_(ids) {}

    /// The first call only starts the runtime, and each later one runs a test. Unless the report says that
    /// it `stays`, every process has gone.
    ExitReport run(const Launch& launch);

private:
    // These return false if the runtime failed or the supervisor asked for a stop.
    bool start(const Launch& launch, ExitReport& report);
    bool run_forked(const Launch& launch, ExitReport& report);
    bool run_in_place(const Launch& launch);
    bool fork_ahead(ExitReport& report);
    bool pause(ExitReport& report);

    std::optional<std::string> read(std::size_t size);
    std::optional<std::int64_t> read_number();

    const Channel& supervisor_;
    const ProcessIds& ids_;
    Channel runtime_;
    pid_t id_ = -1;
    Duration cpu_so_far_{};
    bool was_stopped_ = false;
};

}  // namespace judge::sandbox
