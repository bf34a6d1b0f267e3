#pragma once

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/apps/server/db/lms_courses.hpp"

// Scores on their way to an LMS. Only one thread may refresh and send them.

namespace judge::server {

enum class Delivery {
    delivered,
    waiting,
    no_attempt,
    unsettled,
    withheld,
    marks_not_released,
    not_linked,
    inactive
};

std::string to_string(Delivery delivery);

/// What a student's cell in a grade column should hold, and how far that has got.
struct LmsScore {
    LmsLinkId link{};
    UserId user{};
    std::string subject;
    double score = 0;
    double max_score = 0;
    /// Of the latest attempt that counts.
    std::optional<Instant> submitted;
    Delivery delivery = Delivery::waiting;
    /// Whether a request was ever made, so that the LMS may hold an earlier score.
    bool was_sent = false;
    std::string trouble;
    /// Whether the LMS may show another score, though this one is not sent.
    bool is_outdated = false;
};

/// One for each active student, by their grades as they are now, and for each who left while theirs waited.
std::vector<LmsScore> lms_scores_of(Sql& sql, const CourseAssignment& assignment, const LmsLink& link,
                                    Instant at);

struct StaleLink {
    LmsLinkId id{};
    std::int64_t changes = 0;
};

/// Those whose grades may have changed, by an event or just by the time.
std::vector<StaleLink> stale_links(Sql& sql, Instant at);
/// `scores` have to be read from the same state of the records as `link`, or a later one.
void queue_scores(Sql& sql, const StaleLink& link, const std::vector<LmsScore>& scores, Instant at);

std::optional<LmsScore> next_score(Sql& sql, ProviderId provider, Instant at);
/// Before each request, whose timestamp is `at`. The next is at least a second later, even after a crash:
/// an LMS takes a score only if its timestamp is newer than the last.
void note_score_request(Sql& sql, const LmsScore& score, Instant at);
void note_score_delivered(Sql& sql, const LmsScore& score);
/// It is tried again, after twice as long each time, up to an hour.
void note_score_failure(Sql& sql, const LmsScore& score, const std::string& cause);
/// Makes those that failed due now.
void retry_scores(Sql& sql, CourseId course);
/// Whether it has attempts, and no grade column in the LMS to send their scores to.
bool lacks_grade_column(Sql& sql, const CourseAssignment& assignment);
/// Those that were refused, have waited for minutes, have nobody to go to, or are outdated in the LMS.
std::int64_t count_failing_scores(Sql& sql, CourseId course);

}  // namespace judge::server
