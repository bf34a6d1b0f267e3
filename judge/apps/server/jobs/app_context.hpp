#pragma once

#include <condition_variable>

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/apps/server/http/smtp.hpp"
#include "judge/apps/server/jobs/hardenings.hpp"
#include "judge/apps/server/jobs/run_job.hpp"
#include "judge/apps/server/jobs/version_files.hpp"

namespace judge::server {

/// What the pages and the threads that judge have in common. Any thread may use it.
class AppContext {
public:
    AppContext(DataFolder& served, toolchain::Toolchain& toolchain);

    DataFolder& data;
    CourseAssignments assignments;
    AssignmentCache cache;
    UnpackedVersions unpacked;
    Hardenings hardenings;
    /// Absent if the server sends no mail.
    std::optional<SmtpSettings> smtp;
    /// False while jobs cannot be handed to a broker that is in use.
    std::atomic<bool> can_dispatch = true;

    /// Calls `step` for ever. After a step that found nothing to do, it waits for `notify`, but no longer
    /// than `pause`. A step that throws is reported, and tried again after a second.
    [[noreturn]] void repeat(const std::string& what, Duration pause, const std::function<bool()>& step);
    /// There may be new work.
    void notify();

    /// With none, it forgets the job.
    void set_progress(JobId job, std::optional<Progress> progress);
    std::optional<Progress> progress_of(JobId job);

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t notifications_ = 0;
    std::map<JobId, Progress> progress_;
};

/// False if no upload is waiting.
bool verify_next_upload(AppContext& app);

/// Makes the keys that are missing, or due.
void renew_signing_keys(AppContext& app);

// Each of these is the whole life of a thread.

/// Verifies uploads, one at a time.
[[noreturn]] void verify_uploads(AppContext& app);
/// Makes the searches that teachers ask for, one at a time, on this machine.
[[noreturn]] void harden_assignments(AppContext& app);
/// Links in the mails start with `site_url`.
[[noreturn]] void send_mails(AppContext& app, const std::string& site_url);
/// Delivers grades to the LMSs.
[[noreturn]] void send_scores(AppContext& app);

/// Runs jobs on this machine, one at a time.
[[noreturn]] void judge_locally(AppContext& app);
/// Feeds a NATS JetStream work queue. A worker that is silent for `worker_timeout` loses its job.
[[noreturn]] void dispatch_to_workers(AppContext& app, const std::string& nats_url, Duration worker_timeout);

}  // namespace judge::server
