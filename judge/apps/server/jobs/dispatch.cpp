#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/apps/server/jobs/broker.hpp"

namespace judge::server {
namespace {

/// The broker is given only as many jobs as can start at once, so that the order stays the queue's own.
void feed(AppContext& app, Broker& broker) {
    const auto reader = app.data.reader();
    if (next_jobs(*reader, 1).empty()) return;
    const Broker::Backlog backlog = broker.backlog();
    const std::uint64_t wanted = backlog.idle_workers + 2;
    for (const JobId job : next_jobs(*reader, wanted - std::min(wanted, backlog.undelivered))) {
        const std::uint64_t sequence = broker.publish(job, times_started(*reader, job));
        app.data.write([&](Sql& sql) { mark_as_sent(sql, job, sequence); });
    }
}

void give_up_on(AppContext& app, Broker& broker, std::uint64_t sequence) {
    const auto job = broker.job_at(sequence);
    if (!job) return;
    app.data.write([&](Sql& sql) {
        give_up(sql, app.assignments, *job,
                "no worker finished it in " + std::to_string(max_tries) + " tries");
    });
    app.set_progress(*job, std::nullopt);
    broker.drop(sequence);
}

/// Finds the jobs that the broker has lost, and those that it gave up on while nobody listened.
void reconcile(AppContext& app, Broker& broker) {
    const auto sent = sent_jobs(*app.data.reader());
    const Broker::Backlog backlog = broker.backlog();
    for (const auto& [job, sequence] : sent) {
        if (sequence == 0 || broker.job_at(sequence) != job) {
            app.data.write([lost = job](Sql& sql) { requeue(sql, lost); });
        } else if (backlog.unacknowledged == 0 && backlog.delivered >= sequence) {
            give_up_on(app, broker, sequence);
        }
    }
}

}  // namespace

void judge_locally(AppContext& app) {
    Backoff backoff;
    // A result that cannot be stored, as on a full disk, is held until it can.
    std::optional<std::pair<JobId, JobResult>> finished;
    app.repeat("judging", 60s, [&] {
        if (!finished && next_jobs(*app.data.reader(), 1).empty()) return false;
        const std::optional<Job> job = app.data.write([&](Sql& sql) {
            if (finished && !finish_job(sql, app.assignments, finished->first, finished->second))
                requeue(sql, finished->first);
            const std::vector<JobId> next = next_jobs(sql, 1);
            return next.empty() ? std::nullopt : start_job(sql, app.assignments, next[0]);
        });
        if (finished) app.set_progress(std::exchange(finished, std::nullopt)->first, std::nullopt);
        if (!job) return true;
        backoff.wait();
        finished.emplace(job->id, run_job(app.cache, *job,
                                          [&](Progress progress) { app.set_progress(job->id, progress); }));
        backoff.note(finished->second);
        return true;
    });
}

void dispatch_to_workers(AppContext& app, const std::string& nats_url, Duration worker_timeout) {
    std::optional<Broker> broker;
    Instant reconciled;
    app.repeat("dispatching", 250ms, [&] {
        try {
            if (!broker)
                broker.emplace(nats_url, queue_id(*app.data.reader())).set_up(worker_timeout, max_tries);
            for (const std::uint64_t sequence : broker->exhausted()) give_up_on(app, *broker, sequence);
            if (now() - reconciled >= 3s) {
                reconcile(app, *broker);
                reconciled = now();
            }
            feed(app, *broker);
            app.can_dispatch = true;
            return false;
        } catch (const HostError&) {
            app.can_dispatch = false;
            broker.reset();
            throw;
        }
    });
}

}  // namespace judge::server
