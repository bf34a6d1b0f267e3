#pragma once

#include <map>
#include <mutex>

#include "judge/apps/server/basics.hpp"

namespace judge::server {

/// Lets each key act `burst` times at once, and then once every `refill`. Any thread may use it.
class RateLimiter {
public:
    RateLimiter(int burst, std::chrono::seconds refill) : burst_(burst), refill_(refill) {}

    bool allows(const std::string& key, Instant at = now()) {
        const std::lock_guard lock(mutex_);
        if (at - swept_ > std::chrono::minutes(1)) {
            std::erase_if(full_at_, [&](const auto& entry) { return entry.second <= at; });
            swept_ = at;
        }
        Instant& full_at = full_at_[key];
        const Instant then = std::max(full_at, at) + refill_;
        if (then > at + burst_ * refill_) return false;
        full_at = then;
        return true;
    }

    /// Takes back the last act.
    void forgive(const std::string& key) {
        const std::lock_guard lock(mutex_);
        full_at_[key] -= refill_;
    }

private:
    int burst_;
    std::chrono::seconds refill_;
    std::mutex mutex_;
    /// When each key will have its whole burst again.
    std::map<std::string, Instant> full_at_;
    Instant swept_;
};

}  // namespace judge::server
