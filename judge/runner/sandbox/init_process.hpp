#pragma once

#include <string>
#include <tuple>

#include "judge/common/base/packing.hpp"
#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/launch.hpp"

namespace judge::sandbox {

/// A resident runtime between two tests.
struct IdleRuntime {
    /// Of its whole life, if it runs tests in place.
    Duration cpu{};
    int tasks = 0;

    static auto members(auto& self) { return std::tie(self.cpu, self.tasks); }
};

/// Sent, with the scratch folder, when every process of the command has gone.
struct ExitReport {
    std::string failure;
    int wait_status = 0;
    int start_error = 0;
    Duration started{};  // on the monotonic clock
    Duration ended{};
    Duration cpu{};  // of the processes that were waited for
    Bytes peak_rss;  // of any one of them, mapped files included
    /// The init process will run the same program again if asked to.
    bool stays = false;
    bool has_runtime_failed = false;
    IdleRuntime runtime;

    static auto members(auto& self) {
        return std::tie(self.failure, self.wait_status, self.start_error, self.started, self.ended, self.cpu,
                        self.peak_rss, self.stays, self.has_runtime_failed, self.runtime);
    }
};

/// The supervisor's handle on an init process. Destroying it ends the program and reaps the init process.
///
/// Making namespaces and a process to hold them costs as much as a small test. So the init process of a
/// program that cannot fork stays for its next test, which gets a new scratch folder and the same process id.
/// Nothing else in the namespaces is within a program's reach, and no other program ever enters them.
class InitProcess : boost::noncopyable {
public:
    /// Starts the program.
    explicit InitProcess(const Launch& launch);
    ~InitProcess();

    pid_t id() const { return id_; }
    /// Readable once the program has ended.
    int fd() const { return channel_.fd(); }

    const IdleRuntime& runtime() const { return runtime_; }

    /// Whether it ran the same program in the same way. The arguments and the small files may differ, and
    /// with a resident runtime the folders too.
    bool can_repeat(const Command& command) const;
    void repeat(const Launch& launch);
    void stop();
    /// Throws HostError if the init process failed.
    ExitReport receive_report(os::Fd& scratch);

private:
    std::string setting_;
    Channel channel_;
    pid_t id_ = -1;
    IdleRuntime runtime_;
    bool stays_ = false;
    bool is_stopped_ = false;
};

/// Stands still while the machine sleeps, and is never stepped.
Duration monotonic_now();

}  // namespace judge::sandbox
