#pragma once

#include <boost/core/noncopyable.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/protection.hpp"

// The processes, and what each may do:
//
//   judge                      threads; decides everything; never runs untrusted code
//    └ spawner                 starts supervisors; owns the work folder and cgroups, and removes them last
//       └ supervisor           one per core slot; holds the namespaces, root and filters; checks the limits
//          └ init process      one per program; pid 1 of its namespace, or a subreaper; kills the tree
//             └ program        no privileges; confined, filtered and limited
//
// Each is tied to the one above by a socket that the program never holds, and cleans up when it closes.

namespace judge::os {
class ChildProcess;
}

namespace judge::sandbox {

struct Options {
    /// The program to start as the spawner: one whose `main` calls `spawner_main` on `spawner_argument`.
    std::string spawner = "/proc/self/exe";
    /// Files and folders that no command may read, even below a system folder or a toolchain.
    Strings hidden;
    /// Tried for the work folder after the system's temporary folders.
    std::string fallback_folder;
    /// Isolation `none`: limits alone.
    bool unconfined = false;
};

/// No isolation can be had on this host. The message gives the causes and the remedies.
class IsolationUnavailable : public HostError {
public:
    using HostError::HostError;
};

/// Runs commands under limits, in the strongest isolation that the host allows.
/// Make it before starting threads. It can then be used from several threads, each with its own slot.
class Sandbox : boost::noncopyable {
public:
    Sandbox(const Options& options, std::size_t slots);
    ~Sandbox();

    const Protection& protection() const { return protection_; }
    /// A folder for the caller's files. No command sees it, and it goes when the judge does, however that is.
    const std::string& private_folder() const { return private_folder_; }

    /// Runs the commands at the same time. Throws HostError if the sandbox fails; the slot stays usable.
    std::vector<RunResult> run(std::size_t slot, std::vector<Command> commands);

    /// From now on SIGINT, SIGTERM and SIGHUP end the judge only after every sandboxed process has gone.
    void clean_up_on_signals() const;

private:
    void choose_file_isolation(bool unconfined);
    /// Returns why that file isolation is unavailable, or nothing.
    std::string start_supervisor(std::size_t slot, FileIsolation file_isolation);
    void stop();

    Channel control_;
    std::mutex control_mutex_;
    std::unique_ptr<os::ChildProcess> spawner_;
    std::vector<Channel> supervisors_;
    Protection protection_;
    std::string private_folder_;
};

int spawner_main();

}  // namespace judge::sandbox
