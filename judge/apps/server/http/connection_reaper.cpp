#include "judge/apps/server/http/connection_reaper.hpp"

#include <sys/socket.h>

namespace judge::server {
namespace {

constexpr Bytes min_bytes_per_second = 4_KiB;

}  // namespace

ConnectionReaper::ConnectionReaper()
    : watcher_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
              std::this_thread::sleep_for(500ms);
              const std::lock_guard lock(mutex_);
              for (const auto& [socket, deadline] : deadlines_) {
                  if (deadline < std::chrono::steady_clock::now()) shutdown(socket, SHUT_RDWR);
              }
          }
      }) {}

void ConnectionReaper::allow(int socket, Duration time) {
    const std::lock_guard lock(mutex_);
    deadlines_[socket] = std::chrono::steady_clock::now() + time;
}

void ConnectionReaper::credit(int socket, Bytes moved) {
    const std::lock_guard lock(mutex_);
    deadlines_[socket] += Duration(1s) * moved.count / min_bytes_per_second.count;
}

void ConnectionReaper::forget(int socket) {
    const std::lock_guard lock(mutex_);
    deadlines_.erase(socket);
}

}  // namespace judge::server
