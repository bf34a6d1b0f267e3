#pragma once

#include <deque>

#include "judge/runner/sandbox/init_process.hpp"

namespace judge::sandbox {

/// The resident runtimes that one supervisor keeps, each in a jail of its own. Nobody tells it when one is no
/// longer wanted, so it keeps the few that were used last, and none for long.
class ResidentPool {
public:
    struct Entry {
        Entry(const JailConfig& config, const std::string& name, const Identity& identity)
            : jail(config, name, identity) {}

        Jail jail;
        /// Empty until the runtime has started.
        std::optional<InitProcess> init;
        /// What that took, which a fresh process would pay on every test.
        StepUsage start;
        Duration last_use{};
    };

    explicit ResidentPool(const JailConfig& config) : config_(config) {}

    /// The entry whose runtime can run the command, or else an empty one.
    Entry& entry_for(const Command& command, const Identity& identity);
    /// Their processes and threads, which the kernel counts against a program of the same user.
    int tasks() const;
    /// Ends those that have been idle for long, and says when the next one will have been.
    std::optional<Duration> end_idle();

private:
    const JailConfig& config_;
    std::deque<Entry> entries_;
};

/// The command that only starts this one's runtime. It is shown nothing of the submission or of a test.
Command start_of_runtime(const Command& command);

}  // namespace judge::sandbox
