#pragma once

#include "judge/apps/server/jobs/assignment_cache.hpp"

namespace judge::server {

struct Progress {
    std::size_t done = 0;
    std::size_t total = 0;
};

/// What the server and every worker do with a job. Any failure comes back as a judge error.
JobResult run_job(AssignmentCache& cache, const Job& job, const std::function<void(Progress)>& on_progress);

}  // namespace judge::server
