#pragma once

#include <map>
#include <mutex>

#include "judge/apps/server/basics.hpp"

namespace judge::server {

/// Lets each key act `burst` times at once, and then once every `refill`. Any thread may use it.
class RateLimiter {
public:
    RateLimiter(int burst, std::chrono::seconds refill) : burst_(burst), refill_(refill) {}

    bool allows(const std::string& key, Instant at = now());
    /// Takes back the last act.
    void forgive(const std::string& key);

private:
    int burst_;
    std::chrono::seconds refill_;
    std::mutex mutex_;
    /// When each key will have its whole burst again.
    std::map<std::string, Instant> full_at_;
    Instant swept_;
};

}  // namespace judge::server
