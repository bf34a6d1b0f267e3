#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/apps/server/jobs/backoff.hpp"

namespace judge::server {

void judge_locally(AppContext& app) {
    Backoff backoff;
    // A result that cannot be stored, as on a full disk, is held until it can.
    std::optional<std::pair<JobId, JobResult>> finished;
    app.repeat("judging", 60s, [&] {
        if (!finished && next_jobs(*app.course.reader(), 1).empty()) return false;
        const std::optional<Job> job = app.course.write([&](Sql& sql) {
            if (finished && !finish_job(sql, app.assignments, finished->first, finished->second))
                put_back(sql, finished->first);
            const std::vector<JobId> next = next_jobs(sql, 1);
            return next.empty() ? std::nullopt : start_job(sql, app.assignments, next[0]);
        });
        if (finished) app.note_progress(std::exchange(finished, std::nullopt)->first, std::nullopt);
        if (!job) return true;
        backoff.wait();
        finished.emplace(job->id, run_job(app.cache, *job,
                                          [&](Progress progress) { app.note_progress(job->id, progress); }));
        backoff.note(finished->second.result);
        return true;
    });
}

}  // namespace judge::server
