#include "judge/apps/server/db/submissions.hpp"

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/disclosure.hpp"
#include "judge/apps/server/db/queue.hpp"

namespace judge::server {
namespace {

/// In one assignment. Otherwise one student could fill the disk for all.
constexpr Bytes max_stored_for_a_student = 128_MiB;

const std::string select_submissions =
    "SELECT s.id, assignment, task, user, kind, language, arrived, verdict, score, max_score, "
    "is_questionable, r.revision, j.id IS NOT NULL, section "
    "FROM submissions s LEFT JOIN results r ON r.submission = s.id LEFT JOIN jobs j ON j.submission = s.id "
    "AND NOT is_search ";

template <class... Values>
std::vector<Submission> read_submissions(Sql& sql, const std::string& condition, const Values&... values) {
    std::vector<Submission> found;
    for (const Row& row : sql.all(select_submissions + condition, values...)) {
        found.push_back({row[0].whole<SubmissionId>(), row[1].whole<AssignmentId>(), row[2].text(),
                         row[3].whole<UserId>(), row[4].whole<JobKind>(), row[5].text(), row[6].instant(),
                         parse_verdict(row[7].text()), row[8].real(), row[9].real().value_or(0),
                         row[10].whole<bool>(), row[11].whole<RevisionId>(), row[12].whole<bool>(),
                         row[13].text()});
    }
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
    const auto used = sql.integer(
        "SELECT count(*) FROM submissions WHERE assignment = ? AND user = ? AND task = ? AND kind = ?",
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
    sql.run("DELETE FROM submissions WHERE assignment = ? AND user = ? AND task = ? AND kind != ?",
            assignment.id, user.id, submission.task, JobKind::attempt);
    submission.id = sql.integer<SubmissionId>(
        "INSERT INTO submissions (assignment, task, user, kind, language, arrived, section, once) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, '')) RETURNING id",
        assignment.id, submission.task, user.id, submission.kind, submission.language, submission.arrived,
        user.section(), once);
    sql.run("INSERT INTO sources VALUES (?, ?, ?)", submission.id, Binary{encode(upload.files)},
            Binary{upload.input});
    enqueue(sql, submission.id, assignment.revision, lane_of(user.id));
    return submission.id;
}

std::optional<Submission> find_submission(Sql& sql, SubmissionId id) {
    return first_of(read_submissions(sql, "WHERE s.id = ?", id));
}

std::vector<Submission> attempts_of(Sql& sql, AssignmentId assignment, UserId user) {
    return read_submissions(sql, "WHERE assignment = ? AND user = ? AND kind = ? ORDER BY arrived, s.id",
                            assignment, user, JobKind::attempt);
}

std::optional<Submission> latest_of(Sql& sql, AssignmentId assignment, UserId user, const std::string& task) {
    return first_of(
        read_submissions(sql, "WHERE assignment = ? AND user = ? AND task = ? ORDER BY s.id DESC LIMIT 1",
                         assignment, user, task));
}

std::vector<Submission> attempts_after(Sql& sql, SubmissionId after, AssignmentId assignment, UserId user) {
    return read_submissions(
        sql,
        std::string("WHERE s.id > ?1 AND (?2 = 0 OR assignment = ?2) AND kind = ?5 AND ") +
            (user == UserId{} ? "?3 = 0" : "user = ?3") + " ORDER BY s.id LIMIT ?4",
        after, assignment, user, attempts_per_page, JobKind::attempt);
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
