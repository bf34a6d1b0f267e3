#pragma once

#include <functional>
#include <memory>

#include "judge/apps/server/http/message.hpp"

namespace judge::server {

/// Anybody may send a body of this size.
inline constexpr Bytes small_body = 64_KiB;

/// A socket that listens, and that nobody answers yet.
struct Endpoint {
    /// Takes `HOST:PORT`, `[::1]:PORT` or a loopback port alone; 0 is any free port. Throws a UserError.
    explicit Endpoint(const std::string& where);

    os::Fd socket;
    /// `http://HOST:PORT`, for somebody on this machine.
    std::string url;
    bool is_loopback = true;
};

/// Speaks HTTP, with a thread for each connection, and bounds their number, memory and time.
class Listener {
public:
    struct Handlers {
        /// Asked, with only the headers read, about a body that may be larger than `small_body`.
        std::function<Bytes(const Request&)> body_limit;
        std::function<Response(Request&)> respond;
    };

    Listener(const Endpoint& endpoint, Handlers handlers);
    ~Listener();

private:
    class Daemon;
    std::unique_ptr<Daemon> daemon_;
};

}  // namespace judge::server
