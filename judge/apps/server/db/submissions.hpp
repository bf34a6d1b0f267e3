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

    TeamId team{};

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
/// A student's attempts at all of an assignment's tasks, with those that they hold through a team. Oldest
/// first.
std::vector<Submission> attempts_of(Sql& sql, AssignmentId assignment, UserId user);
std::vector<Submission> all_attempts_at(Sql& sql, AssignmentId assignment);
/// The newest attempt or try that they sent themselves.
std::optional<Submission> latest_of(Sql& sql, AssignmentId assignment, UserId user, const std::string& task);
inline constexpr std::size_t attempts_per_page = 500;
/// A page of the attempts after this one, oldest first. A filter that is none lets all through.
std::vector<Submission> attempts_after(Sql& sql, CourseId course, SubmissionId after, AssignmentId assignment,
                                       UserId user);

/// Its sender, and those who have it through a team.
std::vector<UserId> holders_of(Sql& sql, const Submission& submission);
TeamId team_id_of(Sql& sql, AssignmentId assignment, UserId student);
/// Gives each of the team's attempts to all who are now its members.
void share_attempts(Sql& sql, TeamId team);

/// Queues a copy of the attempt, to be judged afresh by the version that judged it. It counts for nothing.
SubmissionId queue_replay(Sql& sql, const CourseAssignment& assignment, const Submission& attempt,
                          Instant at);

Upload upload_of(Sql& sql, SubmissionId id);
std::optional<JobResult> job_result_of(Sql& sql, SubmissionId id);

}  // namespace judge::server
