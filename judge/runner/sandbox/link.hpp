#pragma once

#include <poll.h>

#include <functional>
#include <optional>
#include <vector>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// One direction of a talk between two commands. The helper holds both ends, so the speaker never gets
/// SIGPIPE and the listener sees the end of its input only when told.
class Link {
public:
    using Overhear = std::function<void(std::string_view)>;

    /// Without `overhear` it is one pipe, and the helper touches no byte while both commands run.
    explicit Link(Overhear overhear);

    os::Fd speakers_end() const { return near_.writer.duplicate(); }
    os::Fd listeners_end() const { return last().reader.duplicate(); }

    void expect(std::vector<pollfd>& events) const;
    /// Moves what it can, without blocking.
    void advance();

    /// Whether the listener has taken everything that was said.
    bool is_empty() const { return unread() == 0; }
    std::size_t unread() const;
    /// Call it once the speaker can say no more and the link is empty.
    void close();
    bool is_closed() const { return !near_.writer; }

    /// The listener has ended: from now on what is said is counted and thrown away.
    void discard();
    Bytes discarded() const { return discarded_; }

private:
    const os::Pipe& last() const { return far_ ? *far_ : near_; }

    Overhear overhear_;
    os::Pipe near_ = os::make_pipe();
    std::optional<os::Pipe> far_;
    std::string in_transit_;
    bool is_discarding_ = false;
    Bytes discarded_;
};

}  // namespace judge::sandbox
