#pragma once

#include <poll.h>

#include <optional>
#include <vector>

#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/output_pipe.hpp"
#include "judge/runner/sandbox/resource_monitor.hpp"

namespace judge::sandbox {

/// One command while it runs, as the supervisor sees it. Destroying it ends the command.
class Execution {
public:
    /// `init_process` is the jail's, and may be left from the command before.
    Execution(Command command, Jail& jail, SyscallFilter* filter, std::optional<InitProcess>& init_process);
    Execution(const Execution&) = delete;
    Execution& operator=(const Execution&) = delete;
    ~Execution();

    bool has_ended() const { return exit_report_.has_value(); }
    /// Whether this result could be owed to the kernel killing one of its processes for memory.
    bool may_have_been_oom_killed(const RunResult& run_result) const;
    Duration ended_at() const { return exit_report_->ended; }

    /// Adds what to wait for, and brings `deadline` forward to when `advance` is next due regardless.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    /// Does whatever is ready or due, without blocking.
    void advance(const std::vector<pollfd>& events);
    /// Does nothing if it has ended.
    void stop();

    // For a command that talks to another.
    bool has_exited_with(int code) const;
    Activity activity() const { return monitor_->activity(); }
    void discount_waiting_for(const Execution& partner) { monitor_->discount_waiting_for(*partner.monitor_); }
    void count_unread_output(Bytes total);
    Progress progress() const { return monitor_->progress(); }
    bool is_out_of(ExceededLimit limit) const { return monitor_->exceeded() == limit; }
    /// As if it had passed its wall limit.
    void stop_for_time();
    /// Whether it is alive and has closed its output.
    bool has_closed_output() const { return monitor_->has_closed(command_.output); }
    /// Gives up the supervisor's own copy of that.
    void release_output() { command_.output.close(); }

    /// Once it has ended.
    RunResult conclude();

private:
    void take_output(std::string_view bytes);
    void read_exit_report();

    void blame_full_disk();
    void blame_inherited_limit();

    Command command_;
    Jail& jail_;
    RunResult run_result_;
    Excerpt errors_;
    Excerpt printed_;
    Bytes written_;
    std::vector<OutputPipe> output_pipes_;
    std::optional<InitProcess>& init_process_;
    os::Fd scratch_;
    std::optional<ResourceMonitor> monitor_;
    std::optional<ExitReport> exit_report_;
    bool is_stopping_ = false;
};

}  // namespace judge::sandbox
