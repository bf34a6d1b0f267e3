#pragma once

#include <algorithm>
#include <thread>

#include "judge/apps/server/jobs/assignment_cache.hpp"

namespace judge::server {

struct Progress {
    std::size_t done = 0;
    std::size_t total = 0;
};

/// What the server and every worker do with a job. Any failure comes back as a judge error.
JobResult run_job(AssignmentCache& cache, const Job& job, const std::function<void(Progress)>& on_progress);

/// Slows down a slot whose machine keeps failing jobs, or it would use up every waiting job's tries.
class Backoff {
public:
    void note(const JobResult& done) {
        const bool has_failed =
            done.has_failed() && std::ranges::none_of(done.result.tests, &TestResult::is_validator_error);
        pause_ = has_failed ? std::clamp<Duration>(2 * pause_, 1s, 30s) : Duration{};
    }

    Duration pause() const { return pause_; }
    void wait() const { std::this_thread::sleep_for(pause_); }

private:
    Duration pause_{};
};

}  // namespace judge::server
