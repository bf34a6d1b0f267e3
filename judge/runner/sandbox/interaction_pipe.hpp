#pragma once

#include <poll.h>

#include <functional>
#include <optional>
#include <vector>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// One direction of an interaction between two commands. The supervisor holds both ends, so the sender never
/// gets SIGPIPE and the receiver sees the end of its input only when told.
class InteractionPipe {
public:
    using Recorder = std::function<void(std::string_view)>;

    /// Without `record` it is one pipe, and the supervisor touches no byte while both commands run.
    explicit InteractionPipe(Recorder record);

    os::Fd senders_end() const { return near_.writer.duplicate(); }
    os::Fd receivers_end() const { return last().reader.duplicate(); }

    void expect(std::vector<pollfd>& events) const;
    /// Moves what it can, without blocking.
    void advance();

    /// Whether the receiver has taken everything that was said.
    bool is_empty() const { return unread() == 0; }
    std::size_t unread() const;
    /// Call it once the sender can say no more and the link is empty.
    void close();
    bool is_closed() const { return !near_.writer; }

    /// The receiver has ended: from now on what is said is counted and thrown away.
    void discard();
    Bytes discarded() const { return discarded_; }

private:
    const os::Pipe& last() const { return far_ ? *far_ : near_; }

    Recorder record_;
    os::Pipe near_ = os::make_pipe();
    std::optional<os::Pipe> far_;
    std::string in_transit_;
    bool is_discarding_ = false;
    Bytes discarded_;
};

}  // namespace judge::sandbox
