#pragma once

#include "judge/server/records/submissions.hpp"

namespace judge::server {

// No grade is stored. Each is worked out when it is read, from the results and from the settings as they are
// then.

struct Override {
    double score = 0;
    std::string reason;
    User author;
    SubmissionId last_submission{};
};

struct TaskScorecard {
    /// Oldest first.
    std::vector<Submission> attempts;
    /// The one that the grade shows.
    std::optional<Submission> counted;
    std::optional<Override> override;
};

struct Scorecard {
    classroom::StudentGrade grade;
    /// One for each of the assignment's.
    std::vector<TaskScorecard> tasks;
};

/// A score that a pending attempt or a judge error could still change is absent.
Scorecard scorecard_of(Sql& sql, const Posting& posting, const User& student);

/// What one attempt is worth by itself, after any penalty.
classroom::TaskGrade grade_of(const Posting& posting, const User& student, const Submission& attempt);

/// With no score, it removes the override. Throws a Refusal if the score or reason is unfit, or if an
/// assistant would undo a teacher's.
void override_score(Sql& sql, const Posting& posting, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author);

}  // namespace judge::server
