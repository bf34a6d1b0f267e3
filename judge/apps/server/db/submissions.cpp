#include "judge/apps/server/db/submissions.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/disclosure.hpp"
#include "judge/apps/server/db/queue.hpp"

namespace judge::server {
namespace {

/// In one assignment. Otherwise one student could fill the disk for all.
constexpr Bytes max_stored_for_a_student = 128_MiB;

const std::string select_submissions =
    "SELECT s.id, assignment, task, user, kind, language, arrived, verdict, score, max_score, "
    "is_questionable, r.revision, j.id IS NOT NULL, section, team "
    "FROM submissions s LEFT JOIN results r ON r.submission = s.id LEFT JOIN jobs j ON j.submission = s.id "
    "AND NOT is_search ";

/// Of assignment ?1 and user ?2.
const std::string held_ids =
    "(SELECT id FROM submissions WHERE assignment = ?1 AND user = ?2 "
    "UNION ALL SELECT submission FROM shared_attempts WHERE assignment = ?1 AND user = ?2)";

template <class... Values>
std::vector<Submission> read_submissions(Sql& sql, const std::string& condition, const Values&... values) {
    std::vector<Submission> found;
    sql.for_each(select_submissions + condition, {Value(values)...}, [&](const Row& row) {
        found.push_back({row[0].whole<SubmissionId>(), row[1].whole<AssignmentId>(), row[2].text(),
                         row[3].whole<UserId>(), row[4].whole<JobKind>(), row[5].text(), row[6].instant(),
                         parse_verdict(row[7].text()), row[8].real(), row[9].real().value_or(0),
                         row[10].whole<bool>(), row[11].whole<RevisionId>(), row[12].whole<bool>(),
                         row[13].text(), row[14].whole<TeamId>()});
    });
    return found;
}

std::optional<Submission> first_of(std::vector<Submission> found) {
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

void require_allowed(Sql& sql, const CourseAssignment& assignment, const User& student,
                     const Submission& submission) {
    const StudentDeadlines deadlines =
        assignment.deadlines_for(student, assignment.manifest->find_task(submission.task));
    if (!disclosure_to(student, assignment, submission.arrived).assignment) throw_not_found();
    if (!submission.is_attempt()) return;
    if (deadlines.has_closed(submission.arrived))
        throw Forbidden(tr("This assignment has closed, so this was not submitted."));
    const auto stored = sql.integer<std::uint64_t>(
        "SELECT sum(length(files) + length(input)) FROM submissions JOIN sources ON submission = id "
        "WHERE assignment = ? AND user = ?",
        assignment.id, student.id);
    if (Bytes{stored} > max_stored_for_a_student)
        throw Forbidden(tr("You have sent over {1} for this assignment, so this was not submitted.",
                           to_string(max_stored_for_a_student)));
    const auto used =
        sql.integer("SELECT count(*) FROM submissions WHERE task = ?3 AND kind = ?4 AND id IN " + held_ids,
                    assignment.id, student.id, submission.task, JobKind::attempt);
    if (assignment.settings.attempts > 0 && used >= assignment.settings.attempts)
        throw Forbidden(tr("You have used all your attempts at this problem, so this was not submitted."));
}

}  // namespace

SubmissionId submit(Sql& sql, const CourseAssignment& assignment, const User& user, Submission submission,
                    const Upload& upload, const std::string& once) {
    const auto earlier =
        sql.integer<SubmissionId>("SELECT id FROM submissions WHERE user = ? AND once = ?", user.id, once);
    if (earlier != SubmissionId{}) {
        if (latest_of(sql, assignment.id, user.id, submission.task)->id == earlier) return earlier;
        // Going back to earlier code is a new attempt.
        sql.run("UPDATE submissions SET once = NULL WHERE id = ?", earlier);
    }
    if (!assignment.manifest->find_task(submission.task)) throw_not_found();
    if (!can(user, Permission::be_exempt)) require_allowed(sql, assignment, user, submission);
    // Only the newest try at each problem is kept.
    sql.run("DELETE FROM submissions WHERE assignment = ? AND user = ? AND task = ? AND kind IN (?, ?)",
            assignment.id, user.id, submission.task, JobKind::samples, JobKind::own_input);
    const TeamId team =
        submission.is_attempt() && user.is_student() ? team_id_of(sql, assignment.id, user.id) : TeamId{};
    submission.id = sql.integer<SubmissionId>(
        "INSERT INTO submissions (assignment, task, user, kind, language, arrived, section, once, team) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, 0)) RETURNING id",
        assignment.id, submission.task, user.id, submission.kind, submission.language, submission.arrived,
        user.section(), once, team);
    if (team != TeamId{}) share_attempts(sql, team);
    sql.run("INSERT INTO sources VALUES (?, ?, ?)", submission.id, Binary{encode(upload.files)},
            Binary{upload.input});
    enqueue(sql, submission.id, assignment.revision, lane_of(user.id));
    return submission.id;
}

std::optional<Submission> find_submission(Sql& sql, SubmissionId id) {
    return first_of(read_submissions(sql, "WHERE s.id = ?", id));
}

std::vector<Submission> attempts_of(Sql& sql, AssignmentId assignment, UserId user) {
    return read_submissions(sql, "WHERE kind = ?3 AND s.id IN " + held_ids + " ORDER BY arrived, s.id",
                            assignment, user, JobKind::attempt);
}

std::vector<Submission> all_attempts_at(Sql& sql, AssignmentId assignment) {
    std::vector<Submission> attempts =
        read_submissions(sql, "WHERE assignment = ? AND kind = ?", assignment, JobKind::attempt);
    std::ranges::sort(attempts, {}, [](const Submission& one) { return std::pair(one.arrived, one.id); });
    return attempts;
}

std::optional<Submission> latest_of(Sql& sql, AssignmentId assignment, UserId user, const std::string& task) {
    return first_of(read_submissions(
        sql, "WHERE assignment = ? AND user = ? AND task = ? AND kind != ? ORDER BY s.id DESC LIMIT 1",
        assignment, user, task, JobKind::replay));
}

std::vector<Submission> attempts_after(Sql& sql, CourseId course, SubmissionId after, AssignmentId assignment,
                                       UserId user) {
    const std::string holder = user == UserId{}
                                   ? "?3 = 0"
                                   : "s.id IN (SELECT id FROM submissions WHERE user = ?3 UNION ALL SELECT "
                                     "submission FROM shared_attempts WHERE user = ?3)";
    return read_submissions(sql,
                            "WHERE s.id > ?1 AND assignment IN (SELECT id FROM assignments WHERE course = ?6 "
                            "AND ?2 IN (0, id)) AND kind = ?5 AND " +
                                holder + " ORDER BY s.id LIMIT ?4",
                            after, assignment, user, attempts_per_page, JobKind::attempt, course);
}

std::vector<UserId> holders_of(Sql& sql, const Submission& submission) {
    std::vector<UserId> holders{submission.user};
    if (submission.team == TeamId{}) return holders;
    // One that is not stored yet would go to the team as it is now.
    for (const Row& row :
         submission.id == SubmissionId{}
             ? sql.all("SELECT user FROM team_members WHERE team = ?", submission.team)
             : sql.all("SELECT user FROM shared_attempts WHERE submission = ?", submission.id))
        holders.push_back(row[0].whole<UserId>());
    return holders;
}

TeamId team_id_of(Sql& sql, AssignmentId assignment, UserId student) {
    return sql.integer<TeamId>("SELECT team FROM team_members WHERE assignment = ? AND user = ?", assignment,
                               student);
}

void share_attempts(Sql& sql, TeamId team) {
    sql.run(
        "INSERT OR IGNORE INTO shared_attempts SELECT s.assignment, m.user, s.id FROM submissions s "
        "JOIN team_members m USING (team) WHERE team = ? AND m.user != s.user",
        team);
}

SubmissionId queue_replay(Sql& sql, const CourseAssignment& assignment, const Submission& attempt,
                          Instant at) {
    const auto id = sql.integer<SubmissionId>(
        "INSERT INTO submissions (assignment, task, user, kind, language, arrived, section) "
        "SELECT assignment, task, user, ?, language, ?, section FROM submissions WHERE id = ? RETURNING id",
        JobKind::replay, at, attempt.id);
    sql.run("INSERT INTO sources SELECT ?, files, input FROM sources WHERE submission = ?", id, attempt.id);
    enqueue(sql, id, attempt.verdict ? attempt.revision : assignment.revision, Lane::regrades);
    return id;
}

Upload upload_of(Sql& sql, SubmissionId id) {
    const Row row = sql.first("SELECT files, input FROM sources WHERE submission = ?", id).value();
    return {decode<std::vector<SourceFile>>(row[0].text()), row[1].text()};
}

std::optional<JobResult> job_result_of(Sql& sql, SubmissionId id) {
    const Value record = sql.value("SELECT record FROM details WHERE submission = ?", id);
    return record.is_null() ? std::nullopt : std::optional(decode<JobResult>(record.text()));
}

}  // namespace judge::server
