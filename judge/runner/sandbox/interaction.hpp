#pragma once

#include "judge/runner/sandbox/execution.hpp"

namespace judge::sandbox {

/// One direction of an interaction between two commands. The supervisor holds both ends, so the sender never
/// gets SIGPIPE and the receiver sees the end of its input only when told.
class InteractionPipe {
public:
    using Recorder = std::function<void(std::string_view)>;

    /// Without `record` it is one pipe, and the supervisor touches no byte while both commands run.
    explicit InteractionPipe(Recorder record);

    os::Fd senders_end() const { return upstream_.writer.duplicate(); }
    os::Fd receivers_end() const { return last().reader.duplicate(); }

    void expect(std::vector<pollfd>& events) const;
    /// Moves what it can, without blocking.
    void advance();

    /// Whether the receiver has taken everything that was sent.
    bool is_empty() const { return unread() == 0; }
    std::size_t unread() const;
    /// Call it once the sender can send no more and the pipe is empty.
    void close();
    bool is_closed() const { return !upstream_.writer; }

    /// The receiver has ended: from now on what is sent is counted and thrown away.
    void discard();
    Bytes discarded() const { return discarded_; }

private:
    const os::Pipe& last() const { return downstream_ ? *downstream_ : upstream_; }

    Recorder record_;
    os::Pipe upstream_ = os::make_pipe();
    std::optional<os::Pipe> downstream_;
    std::string in_transit_;
    bool is_discarding_ = false;
    Bytes discarded_;
};

/// Joins two commands, and sees each to its end once the other has ended.
///
/// The one that is left sees the end of its input only after it has read everything and waits for more. So
/// whether it needed more from the other is a fact, and does not depend on which of the two was quicker.
/// The second may also end its side by closing its output.
class Interaction : boost::noncopyable {
public:
    /// Gives both their input and output.
    Interaction(Command& first, Command& second);

    /// As Execution::expect.
    void expect(std::vector<pollfd>& events, Duration& deadline) const;
    void advance(Execution& first, Execution& second);
    /// Once both have ended.
    void conclude(RunResult& first, RunResult& second);

private:
    /// The input of one command.
    struct Side {
        InteractionPipe pipe;
        Duration next_sample = Duration::max();
        int waiting_samples = 0;
        int unknown_samples = 0;
        int sleeping_samples = 0;
        /// Successive samples in which the sender had closed its output.
        int closed_samples = 0;
    };

    InteractionPipe::Recorder recorder(const Command& first, char mark);
    static void service(Side& side, Execution& receiver, Execution& sender);
    void watch(Execution& first, Execution& second);
    void cut_off_if_endless(Execution& first, Execution& second);

    std::string dialogue_;
    char last_mark_ = 0;
    std::optional<int> accepting_exit_code_;
    Side first_;
    Side second_;
    InteractionClock clock_;
    Duration next_watch_;
    bool has_cut_off_first_ = false;
    bool has_cut_off_second_ = false;
};

}  // namespace judge::sandbox
