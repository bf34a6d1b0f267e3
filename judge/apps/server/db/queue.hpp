#pragma once

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/apps/server/db/job.hpp"

namespace judge::server {

// Jobs wait in lanes that take turns: one for each person, one for all regrades and one for all searches for
// a smallest input. However long a lane is, it delays a job in another by at most two of its own.

enum class Lane : std::int64_t { regrades = -1, searches = -2 };
inline Lane lane_of(UserId user) { return Lane{number_of(user)}; }

/// The numbers are stored.
enum class JobState { waiting = 0, with_broker = 1, running = 2 };

/// How many times a job is run before its judge error stands.
inline constexpr int max_tries = 3;

/// Takes the place of any job that the submission has, whose result then counts for nothing.
void enqueue(Sql& sql, SubmissionId submission, RevisionId revision, Lane lane, UserId author = {});

/// Queues every attempt at the task, or with an empty one at all tasks. Returns how many.
std::size_t regrade(Sql& sql, const CourseAssignment& assignment, const std::string& task, UserId author);

/// Up to `max` of the jobs that wait, in the order of their turns.
std::vector<JobId> next_jobs(Sql& sql, std::size_t max);

struct QueuePosition {
    JobId job{};
    JobState state = JobState::waiting;
    bool is_search = false;
    /// How many jobs will start before it.
    std::int64_t ahead = 0;
};
std::optional<QueuePosition> queue_position_of(Sql& sql, SubmissionId submission);

/// Marks it as running. Empty if it has been finished or replaced, or is given up after too many starts.
std::optional<Job> start_job(Sql& sql, CourseAssignments& assignments, JobId id);

/// Stores the result, unless the job has been finished or replaced. A judge error is only noted while tries
/// are left, and then this returns false: the job has to be run again.
bool finish_job(Sql& sql, CourseAssignments& assignments, JobId id, const JobResult& job_result);

/// Ends it with a judge error.
void give_up(Sql& sql, CourseAssignments& assignments, JobId id, const std::string& cause);

/// Makes it wait again, in its old turn.
void requeue(Sql& sql, JobId id);
/// At startup: jobs that ran locally died with the last server. Those that a broker has may still run.
void requeue_interrupted(Sql& sql, bool has_broker);

struct QueueStatistics {
    std::int64_t attempts = 0;
    std::vector<std::pair<std::string, std::int64_t>> by_verdict;
    std::int64_t waiting = 0;
    std::int64_t running = 0;
    /// Of the oldest submission that has no result.
    std::int64_t age_in_seconds = 0;
};

QueueStatistics statistics_of(Sql& sql, Instant at);
/// Leaves out searches for a smallest input.
std::size_t count_unfinished(Sql& sql);

/// The course's own, by which a broker tells its jobs from another's.
std::string queue_id(Sql& sql);
std::int64_t times_started(Sql& sql, JobId id);
/// A worker may have started it already.
void mark_as_sent(Sql& sql, JobId id, std::uint64_t sequence);
/// Those that are not waiting, each with its number at the broker, or 0.
std::vector<std::pair<JobId, std::uint64_t>> sent_jobs(Sql& sql);

}  // namespace judge::server
