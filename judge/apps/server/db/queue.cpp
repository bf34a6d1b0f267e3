#include "judge/apps/server/db/queue.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/scorecards.hpp"
#include "judge/apps/server/db/submissions.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/course/classroom/gradebook.hpp"

namespace judge::server {
namespace {

/// Higher than `max_tries`, because a server that is killed is seldom killed by the job.
constexpr int max_starts = 10;

void add_job(Sql& sql, SubmissionId submission, RevisionId revision, Lane lane, UserId author = {}) {
    sql.run(
        "REPLACE INTO jobs (submission, revision, is_search, lane, author, turn) "
        "VALUES (?1, ?2, ?3, ?4, nullif(?6, 0), 1 + max("
        "coalesce((SELECT min(turn) FROM jobs WHERE state = ?5), 0), coalesce((SELECT max(turn) FROM jobs "
        "WHERE lane = ?4), 0)))",
        submission, revision, lane == Lane::searches, lane, JobState::waiting, author);
}

/// In the assignment's points, before any penalty.
std::string result_text(std::optional<Verdict> verdict, std::optional<double> score, double out_of,
                        double points) {
    if (score) score = classroom::earned_points(*score, out_of, points);
    return std::string(to_string(*verdict)) + " " + report::score_text(score);
}

void store_search(Sql& sql, const Submission& submission, const JobResult& found) {
    JobResult result = job_result_of(sql, submission.id).value();
    result.smallest =
        found.smallest.value_or(authoring::StressResult{.obstacle = "the search could not be made"});
    sql.run("REPLACE INTO details VALUES (?, ?)", submission.id, Binary{encode(result)});
}

void store_result(Sql& sql, const CourseAssignment& assignment, const Submission& submission,
                  RevisionId revision, const JobResult& job_result, UserId author) {
    const Result& result = job_result.result;
    const bool is_changed = submission.is_attempt() && submission.verdict &&
                            (submission.verdict != result.verdict || submission.score != result.score ||
                             submission.max_score != result.max_score);
    std::vector<std::pair<User, StudentGrade>> before;
    for (const UserId holder : is_changed ? holders_of(sql, submission) : std::vector<UserId>()) {
        const User student = find_user(sql, assignment.course, holder).value();
        before.emplace_back(student, last_known_grade(sql, assignment, student));
    }
    sql.run("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", submission.id, revision,
            std::string(to_string(result.verdict)), result.score, result.max_score,
            std::ranges::any_of(result.tests, &TestResult::needs_review), now());
    sql.run("REPLACE INTO details VALUES (?, ?)", submission.id, Binary{encode(job_result)});
    if (!submission.is_attempt()) return;
    for (const auto& [student, grade] : before) {
        const auto task = assignment.manifest->find_task(submission.task);
        const double points = task ? assignment.manifest->tasks[*task].points : result.max_score;
        const std::string name = submission.task + ": regrade of submission " + id_text(submission.id);
        const Change change{author, assignment.id, student.id};
        const std::string was =
            result_text(submission.verdict, submission.score, submission.max_score, points);
        const std::string is = result_text(result.verdict, result.score, result.max_score, points);
        log_each(sql, change, differences({{name, was}}, {{name, is}}));
        log_each(sql, change, score_changes(grade, last_known_grade(sql, assignment, student)));
    }
    // Nobody waits for the smallest input of code that they have since replaced.
    const auto newest = sql.integer<SubmissionId>(
        "SELECT max(id) FROM submissions WHERE assignment = ? AND user = ? AND task = ? AND kind = ?",
        assignment.id, submission.user, submission.task, JobKind::attempt);
    if (assignment.settings.shows_smallest && newest == submission.id && result.verdict != Verdict::JE &&
        result.falls_short_on_a_test())
        add_job(sql, submission.id, revision, Lane::searches);
}

void store(Sql& sql, CourseAssignments& assignments, JobId id, const JobResult& result) {
    const auto job =
        sql.first("DELETE FROM jobs WHERE id = ? RETURNING submission, revision, is_search, author", id);
    if (!job) return;
    const Submission submission = find_submission(sql, (*job)[0].whole<SubmissionId>()).value();
    if ((*job)[2].whole<bool>()) return store_search(sql, submission, result);
    store_result(sql, assignments.find(sql, submission.assignment).value(), submission,
                 (*job)[1].whole<RevisionId>(), result, (*job)[3].whole<UserId>());
}

}  // namespace

void enqueue(Sql& sql, SubmissionId submission, RevisionId revision, Lane lane, UserId author) {
    sql.run("DELETE FROM jobs WHERE submission = ?", submission);
    add_job(sql, submission, revision, lane, author);
}

std::size_t regrade(Sql& sql, const CourseAssignment& assignment, const std::string& task, UserId author) {
    std::size_t count = 0;
    // Newest first: those are the likeliest to count.
    for (const Row& row :
         sql.all("SELECT id, task, user, id IN (SELECT submission FROM results) FROM submissions WHERE "
                 "assignment = ?1 AND kind = ?3 AND ?2 IN ('', task) ORDER BY id DESC",
                 assignment.id, task, JobKind::attempt)) {
        if (!assignment.manifest->find_task(row[1].text())) continue;
        enqueue(sql, row[0].whole<SubmissionId>(), assignment.revision,
                row[3].whole<bool>() ? Lane::regrades : lane_of(row[2].whole<UserId>()), author);
        ++count;
    }
    const std::string text =
        "regrade of " + counted(count, "submission") + (task.empty() ? "" : " to " + task);
    if (count > 0) log_change(sql, {author, assignment.id, {}, text});
    return count;
}

std::vector<JobId> next_jobs(Sql& sql, std::size_t max) {
    std::vector<JobId> jobs;
    for (const Row& row :
         sql.all("SELECT id FROM jobs WHERE state = ? ORDER BY turn, id LIMIT ?", JobState::waiting, max))
        jobs.push_back(row[0].whole<JobId>());
    return jobs;
}

std::optional<QueuePosition> queue_position_of(Sql& sql, SubmissionId submission) {
    const auto job =
        sql.first("SELECT id, state, is_search, turn FROM jobs WHERE submission = ?", submission);
    if (!job) return std::nullopt;
    QueuePosition place{(*job)[0].whole<JobId>(), (*job)[1].whole<JobState>(), (*job)[2].whole<bool>()};
    if (place.state == JobState::waiting)
        place.ahead = sql.integer(
            "SELECT (SELECT count(*) FROM jobs WHERE state = ? AND (turn, id) < (?, ?)) + "
            "(SELECT count(*) FROM jobs WHERE state = ?)",
            JobState::waiting, (*job)[3], place.job, JobState::with_broker);
    return place;
}

std::optional<Job> start_job(Sql& sql, CourseAssignments& assignments, JobId id) {
    const auto found = sql.first(
        "UPDATE jobs SET state = ?, starts = starts + 1 WHERE id = ? RETURNING submission, revision, "
        "is_search, starts",
        JobState::running, id);
    if (!found) return std::nullopt;
    const Row& row = *found;
    if (row[3].whole() > max_starts) {
        give_up(sql, assignments, id, "judging it was cut short " + counted(max_starts, "time"));
        return std::nullopt;
    }
    const Submission submission = find_submission(sql, row[0].whole<SubmissionId>()).value();
    const auto revision = row[1].whole<RevisionId>();
    const auto manifest = assignments.manifest_of(sql, revision);
    const std::size_t task = manifest->find_task(submission.task).value();
    const bool is_search = row[2].whole<bool>();
    Upload upload = upload_of(sql, submission.id);
    return Job{id,
               is_search ? JobKind::search : submission.kind,
               std::string(judge_version()),
               find_revision(sql, revision).value().files,
               task,
               manifest->tasks[task].test_set,
               find_account(sql, submission.user).value().login,
               submission.language,
               std::move(upload.files),
               std::move(upload.input),
               is_search ? job_result_of(sql, submission.id).value().result : Result()};
}

bool finish_job(Sql& sql, CourseAssignments& assignments, JobId id, const JobResult& job_result) {
    if (job_result.has_failed() && sql.run("UPDATE jobs SET trouble = ? WHERE id = ? AND starts < ?",
                                           job_result.result.message.english(), id, max_tries) > 0)
        return false;
    store(sql, assignments, id, job_result);
    return true;
}

void give_up(Sql& sql, CourseAssignments& assignments, JobId id, const std::string& cause) {
    const std::string error = sql.value("SELECT trouble FROM jobs WHERE id = ?", id).text();
    store(sql, assignments, id, failed_job(error.empty() ? cause : cause + "; before that: " + error));
}

void requeue_interrupted(Sql& sql, bool has_broker) {
    sql.run("UPDATE jobs SET state = ?1, sequence = NULL WHERE state != ?1 AND (sequence IS NULL OR ?2)",
            JobState::waiting, !has_broker);
}

QueueStatistics statistics_of(Sql& sql, Instant at) {
    QueueStatistics found{
        .attempts = sql.integer("SELECT count(*) FROM submissions WHERE kind = ?", JobKind::attempt),
        .waiting = sql.integer("SELECT count(*) FROM jobs WHERE state != ?", JobState::running),
        .running = sql.integer("SELECT count(*) FROM jobs WHERE state = ?", JobState::running),
        .age_in_seconds = sql.integer("SELECT ? - min(arrived) FROM jobs JOIN submissions s ON s.id = "
                                      "submission WHERE submission NOT IN (SELECT submission FROM results)",
                                      at)};
    for (const Row& row : sql.all("SELECT verdict, count(*) FROM results JOIN submissions ON id = submission "
                                  "WHERE kind = ? GROUP BY verdict",
                                  JobKind::attempt))
        found.by_verdict.emplace_back(row[0].text(), row[1].whole());
    return found;
}

std::size_t count_unfinished(Sql& sql) {
    return sql.integer<std::size_t>("SELECT count(*) FROM jobs WHERE NOT is_search");
}

std::string queue_id(Sql& sql) { return sql.value("SELECT id FROM course").text(); }

std::int64_t times_started(Sql& sql, JobId id) {
    return sql.integer("SELECT starts FROM jobs WHERE id = ?", id);
}

void mark_as_sent(Sql& sql, JobId id, std::uint64_t sequence) {
    sql.run("UPDATE jobs SET state = max(state, ?), sequence = ? WHERE id = ?", JobState::with_broker,
            sequence, id);
}

std::vector<std::pair<JobId, std::uint64_t>> sent_jobs(Sql& sql) {
    std::vector<std::pair<JobId, std::uint64_t>> jobs;
    for (const Row& row : sql.all("SELECT id, sequence FROM jobs WHERE state != ?", JobState::waiting))
        jobs.emplace_back(row[0].whole<JobId>(), row[1].whole<std::uint64_t>());
    return jobs;
}

void requeue(Sql& sql, JobId id) {
    sql.run("UPDATE jobs SET state = ?, sequence = NULL WHERE id = ?", JobState::waiting, id);
}

}  // namespace judge::server
