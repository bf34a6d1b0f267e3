#pragma once

#include "judge/apps/server/db/submissions.hpp"

namespace judge::server {

/// A student's question about their grade for one problem.
struct Appeal {
    AppealId id{};
    AssignmentId assignment{};
    std::string task;
    UserId student{};
    /// The attempt that counted when they asked, and the same code judged again. None if there was none.
    SubmissionId attempt{};
    SubmissionId replay{};
    Instant asked;
    std::string question;
    std::optional<Instant> answered;
    std::string answerer;
    std::string answer;
    bool is_read = false;
};

/// Whether the student may ask now.
bool takes_appeals(const CourseAssignment& assignment, const User& student, Instant at);

// These two are logged, and throw an HttpError if they are not allowed.
/// Also queues the replay. The same question, sent again, is only returned.
AppealId add_appeal(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    const std::string& question, Instant at);
void answer_appeal(Sql& sql, AppealId id, const std::string& answer, UserId author);

std::optional<Appeal> find_appeal(Sql& sql, AppealId id);
/// Those that wait come first, the oldest at the top.
std::vector<Appeal> appeals_in(Sql& sql, CourseId course);
/// Oldest first.
std::vector<Appeal> appeals_by(Sql& sql, CourseId course, UserId student);
void mark_answer_as_read(Sql& sql, AppealId id);

}  // namespace judge::server
