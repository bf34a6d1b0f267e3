#pragma once

#include <algorithm>
#include <thread>

#include "judge/apps/server/db/job.hpp"

namespace judge::server {

/// Slows down a slot whose jobs keep failing for a fault of its machine's, or it would use up every waiting
/// job's tries.
class Backoff {
public:
    void note(const Result& result) {
        const bool has_failed = result.verdict == Verdict::JE &&
                                std::ranges::none_of(result.tests, &TestResult::is_validator_error);
        pause_ = has_failed ? std::clamp<Duration>(2 * pause_, 1s, 30s) : Duration{};
    }

    void wait() const { std::this_thread::sleep_for(pause_); }

private:
    Duration pause_{};
};

}  // namespace judge::server
