#pragma once

#include <poll.h>

#include <optional>
#include <vector>

#include "judge/runner/sandbox/drain.hpp"
#include "judge/runner/sandbox/keeper.hpp"
#include "judge/runner/sandbox/meter.hpp"

namespace judge::sandbox {

/// One command while it runs, as the helper sees it. Destroying it ends the command.
class Execution {
public:
    /// `keeper` is the cell's, and may be left from the command before.
    Execution(Command command, Cell& cell, SyscallFilter* filter, std::optional<Keeper>& keeper);
    Execution(const Execution&) = delete;
    Execution& operator=(const Execution&) = delete;
    ~Execution();

    bool has_ended() const { return ending_.has_value(); }
    /// Whether these facts could be owed to the kernel killing one of its processes for memory.
    bool may_have_been_culled(const Facts& facts) const;
    Duration ended_at() const { return ending_->ended; }

    /// Adds what to wait for, and brings `deadline` forward to when `advance` is next due regardless.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    /// Does whatever is ready or due, without blocking.
    void advance(const std::vector<pollfd>& events);
    /// Does nothing if it has ended.
    void stop();

    // For a command that talks to another.
    bool has_exited_with(int code) const;
    Activity activity() const { return meter_->activity(); }
    void excuse_waiting_for(const Execution& partner) { meter_->excuse_waiting_for(*partner.meter_); }
    void count_unheard_output(Bytes total);
    Progress progress() const { return meter_->progress(); }
    bool is_out_of(Exceeded limit) const { return meter_->exceeded() == limit; }
    /// As if it had passed its wall limit.
    void stop_for_time();
    /// Whether it is alive and has closed its output.
    bool has_closed_output() const { return meter_->has_closed(command_.output); }
    /// Gives up the helper's own copy of that.
    void release_output() { command_.output.close(); }

    /// Once it has ended.
    Facts conclude();

private:
    void take_output(std::string_view bytes);
    void hear_keeper();

    void blame_full_disk();
    void blame_inherited_limit();

    Command command_;
    Cell& cell_;
    Facts facts_;
    Excerpt errors_;
    Excerpt printed_;
    Bytes written_;
    std::vector<Drain> drains_;
    std::optional<Keeper>& keeper_;
    os::Fd scratch_;
    std::optional<Meter> meter_;
    std::optional<Ending> ending_;
    bool is_stopping_ = false;
};

}  // namespace judge::sandbox
