#include "judge/engine/toolchain/runtime_lease.hpp"

#include <algorithm>
#include <atomic>

namespace judge::toolchain {
namespace {

constexpr int runs_that_repay_a_start = 8;

}  // namespace

RuntimeGroup::Lease::Lease(RuntimeGroup& group, std::size_t slot) : group_(group), slot_(slot) {
    static std::atomic<std::uint64_t> last_id = 0;
    const std::lock_guard lock(group_.mutex_);
    const auto idle = group_.idle_.extract(slot);
    runtime_ = idle ? idle.mapped() : Runtime{++last_id};
    ++runtime_.runs;
}

RuntimeGroup::Lease::~Lease() {
    const std::lock_guard lock(group_.mutex_);
    if (is_kept_) {
        group_.idle_[slot_] = runtime_;
        return;
    }
    if (runtime_.runs > runs_that_repay_a_start) group_.last_pause_ = 0;
    group_.fresh_runs_left_ = group_.last_pause_ = std::clamp<std::size_t>(4 * group_.last_pause_, 2, 512);
}

bool RuntimeGroup::is_worth_trying() {
    const std::lock_guard lock(mutex_);
    if (fresh_runs_left_ == 0) return true;
    --fresh_runs_left_;
    return false;
}

}  // namespace judge::toolchain
