#include "judge/apps/server/http/rate_limiter.hpp"

namespace judge::server {

bool RateLimiter::allows(const std::string& key, Instant at) {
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

void RateLimiter::forgive(const std::string& key) {
    const std::lock_guard lock(mutex_);
    full_at_[key] -= refill_;
}

}  // namespace judge::server
