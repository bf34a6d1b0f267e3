#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <thread>

#include "judge/common/base/units.hpp"

namespace judge::server {

/// Shuts down connections that run out of time. The HTTP library notices only silence, which a byte every few
/// seconds would defeat. Any thread may use it.
class ConnectionReaper {
public:
    ConnectionReaper();

    /// The socket has this long from now. It must stay open until `forget`.
    void allow(int socket, Duration time);
    /// Adds the time that these bytes may take.
    void credit(int socket, Bytes moved);
    void forget(int socket);

private:
    std::mutex mutex_;
    std::map<int, std::chrono::steady_clock::time_point> deadlines_;
    std::jthread watcher_;
};

}  // namespace judge::server
