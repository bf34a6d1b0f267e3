#pragma once

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/apps/server/db/job.hpp"

namespace judge::server {

/// An attempt, or a try that counts for nothing.
struct Submission {
    SubmissionId id{};
    AssignmentId assignment{};
    std::string task;
    UserId user{};
    JobKind kind = JobKind::attempt;
    std::string language;
    /// When the last byte of it reached the server.
    Instant arrived;

    /// Absent until it is first judged. During a regrade, these are from before.
    std::optional<Verdict> verdict;
    std::optional<double> score;
    double max_score = 0;
    bool needs_review = false;
    RevisionId revision{};
    /// A result is on its way.
    bool is_pending = false;
    /// The student's, when it arrived.
    std::string section;

    bool is_attempt() const { return kind == JobKind::attempt; }
    void forget_result() {
        verdict.reset();
        score.reset();
        needs_review = false;
    }
};

struct Upload {
    std::vector<SourceFile> files;
    std::string input;
};

/// Stores it and queues its job. With the key `once` of the user's newest submission, it only returns that.
/// Throws an HttpError if the student's time or attempts do not allow it; staff are held to neither.
SubmissionId submit(Sql& sql, const CourseAssignment& assignment, const User& user, Submission submission,
                    const Upload& upload, const std::string& once);

std::optional<Submission> find_submission(Sql& sql, SubmissionId id);
/// A student's attempts at all of an assignment's tasks, oldest first.
std::vector<Submission> attempts_of(Sql& sql, AssignmentId assignment, UserId user);
/// Their newest attempt or try.
std::optional<Submission> latest_of(Sql& sql, AssignmentId assignment, UserId user, const std::string& task);
inline constexpr std::size_t attempts_per_page = 500;
/// A page of the attempts after this one, oldest first. A filter that is none lets all through.
std::vector<Submission> attempts_after(Sql& sql, SubmissionId after, AssignmentId assignment, UserId user);

Upload upload_of(Sql& sql, SubmissionId id);
std::optional<JobResult> job_result_of(Sql& sql, SubmissionId id);

}  // namespace judge::server
