#pragma once

#include "judge/apps/server/db/scorecards.hpp"

// Marking by hand. Every change here is logged, with the scores that it moves.

namespace judge::server {

/// One attempt to mark, for a student or a team.
struct MarkingItem {
    std::vector<User> students;
    /// Of those that are worth as much as the one that counts, the newest.
    Submission attempt;
    SubmissionId newest{};
    /// It may be of an earlier attempt.
    std::optional<Mark> mark;
    /// Whose share it is in, if anybody's.
    UserId marker{};

    bool is_done() const { return mark && mark->newest >= newest; }
    bool can_be_marked_by(const User& staff) const;
    /// What a marker sends back, to say what they saw.
    std::string revision() const;
};

/// In the order of logins, or in one that tells nothing if names are hidden.
std::vector<MarkingItem> marking_queue(Sql& sql, const CourseAssignment& assignment, std::size_t task);
/// The staff member's share, or if they have none all that they may mark.
std::vector<MarkingItem> share_of(const User& staff, std::vector<MarkingItem> queue);
/// The others in the queue that have no mark, and whose attempts fail as this one does.
std::vector<MarkingItem> unmarked_alike(Sql& sql, const std::vector<MarkingItem>& queue,
                                        const MarkingItem& item);

/// Throws an HttpError if somebody has marked it since `revision`, or a tick is not in the rubric.
void save_mark(Sql& sql, const CourseAssignment& assignment, const MarkingItem& item, const Ticks& ticks,
               const std::string& revision, UserId marker);

/// Returns whether any score changes.
bool change_rubric(Sql& sql, const CourseAssignment& assignment, const std::string& task,
                   const Rubric& rubric, UserId author);

/// Deals what is still to be marked evenly among the markers, and then the students who have sent nothing
/// yet. With no markers, there are no shares.
void share_out(Sql& sql, const CourseAssignment& assignment, std::size_t task,
               const std::vector<User>& markers, UserId author);

Strings saved_comments(Sql& sql, AssignmentId assignment, const std::string& task);
void save_comment(Sql& sql, AssignmentId assignment, const std::string& task, const std::string& text);
void forget_comment(Sql& sql, AssignmentId assignment, const std::string& task, const std::string& text);

}  // namespace judge::server
