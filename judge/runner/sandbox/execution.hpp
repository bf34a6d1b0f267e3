#pragma once

#include <poll.h>

#include <functional>
#include <optional>
#include <vector>

#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/resource_monitor.hpp"

namespace judge::sandbox {

/// A pipe that a program writes to and the supervisor empties.
class OutputPipe {
public:
    explicit OutputPipe(std::function<void(std::string_view)> consume);

    /// The program's end. The supervisor holds it open too, so the pipe never reports an end of file.
    int writer() const { return pipe_.writer.get(); }
    int reader() const { return pipe_.reader.get(); }
    /// After a small read the pipe is left alone for a moment, or a program that flushes every line
    /// would pay for waking the supervisor each time.
    Duration paused_until() const { return paused_until_; }

    /// Consumes what is there, up to the pipe's capacity. False if that was nothing.
    bool drain();

private:
    os::Pipe pipe_;
    std::function<void(std::string_view)> consume_;
    Duration paused_until_{};
};

/// Keeps the start and the end of a stream of any length.
class Excerpt {
public:
    void add(std::string_view bytes);
    std::string text() const;

private:
    std::string head_;
    std::string tail_;
    bool has_gap_ = false;
};

/// One command while it runs, as the supervisor sees it. Destroying it ends the command.
class Execution : boost::noncopyable {
public:
    /// `init` is the jail's, and may be left from the command before. `idle_tasks` are those of the resident
    /// runtimes.
    Execution(Command command, Jail& jail, SyscallFilter* filter, std::optional<InitProcess>& init,
              int idle_tasks);
    ~Execution();

    bool has_ended() const { return report_.has_value(); }
    /// Whether this result could be owed to the kernel killing one of its processes for memory.
    bool may_have_been_oom_killed(const RunResult& result) const;
    Duration ended_at() const { return report_->ended; }

    /// Adds what to wait for, and brings `deadline` forward to when `advance` is next due regardless.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    /// Does whatever is ready or due, without blocking.
    void advance(const std::vector<pollfd>& events);
    /// Does nothing if it has ended.
    void stop();

    // For a command in an interaction.
    bool has_exited_with(int code) const;
    Activity activity() const { return monitor_->activity(); }
    void discount_waiting_for(const Execution& partner) { monitor_->discount_waiting_for(*partner.monitor_); }
    void count_unread_output(Bytes total);
    Progress progress() const { return monitor_->progress(); }
    bool is_out_of(ExceededLimit limit) const { return monitor_->exceeded() == limit; }
    /// As if it had passed this limit.
    void stop_for(ExceededLimit limit);
    /// Whether it is alive and has closed its output.
    bool has_closed_output() const { return monitor_->has_closed(command_.output); }
    /// Gives up the supervisor's own copy of that.
    void release_output() { command_.output.close(); }

    /// Once it has ended.
    RunResult conclude();

private:
    void take_output(std::string_view bytes);
    void read_exit_report();

    bool keep_files();
    void detect_full_disk();
    void detect_inherited_limit();

    Command command_;
    Jail& jail_;
    RunResult result_;
    Excerpt errors_;
    Excerpt printed_;
    Bytes written_;
    std::vector<OutputPipe> pipes_;
    std::optional<InitProcess>& init_;
    os::Fd scratch_;
    std::optional<ResourceMonitor> monitor_;
    std::optional<ExitReport> report_;
    bool is_stopping_ = false;
};

}  // namespace judge::sandbox
