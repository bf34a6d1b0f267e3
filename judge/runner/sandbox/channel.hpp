#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

struct Message {
    std::string bytes;
    std::vector<os::Fd> descriptors;
};

/// One end of a Unix socket that carries whole messages, each with up to 16 descriptors.
class Channel {
public:
    Channel() = default;
    explicit Channel(os::Fd socket) : socket_(std::move(socket)) {}
    static std::pair<Channel, Channel> make_pair();

    explicit operator bool() const { return static_cast<bool>(socket_); }
    int fd() const { return socket_.get(); }

    /// False if the other end has gone.
    bool send(std::string_view bytes, const std::vector<int>& descriptors = {}) const;
    /// Empty if the other end has gone.
    std::optional<Message> receive() const;

private:
    os::Fd socket_;
};

}  // namespace judge::sandbox
