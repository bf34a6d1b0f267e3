#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/jobs/backoff.hpp"
#include "judge/apps/server/jobs/backstage.hpp"

namespace judge::server {

void judge_here(Backstage& backstage) {
    Backoff backoff;
    // A result that cannot be stored, as on a full disk, is held until it can.
    std::optional<std::pair<JobId, Judged>> finished;
    backstage.repeat("judging", 60s, [&] {
        if (!finished && next_jobs(*backstage.course.reader(), 1).empty()) return false;
        const std::optional<Job> job = backstage.course.write([&](Sql& sql) {
            if (finished && !finish_job(sql, backstage.postings, finished->first, finished->second))
                put_back(sql, finished->first);
            const std::vector<JobId> next = next_jobs(sql, 1);
            return next.empty() ? std::nullopt : start_job(sql, backstage.postings, next[0]);
        });
        if (finished) backstage.note_progress(std::exchange(finished, std::nullopt)->first, std::nullopt);
        if (!job) return true;
        backoff.wait();
        finished.emplace(job->id, run_job(backstage.shelf, *job, [&](Progress progress) {
                             backstage.note_progress(job->id, progress);
                         }));
        backoff.note(finished->second.result);
        return true;
    });
}

}  // namespace judge::server
