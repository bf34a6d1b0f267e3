#pragma once

#include "judge/apps/server/db/submissions.hpp"

namespace judge::server {

inline constexpr std::size_t max_comment_size = 16'000;

struct Comment {
    CommentId id{};
    UserId author{};
    std::string author_name;
    Instant written;
    std::optional<Instant> edited;
    std::string text;
    /// By the student.
    bool is_read = false;
    /// Empty, and 0, unless it is about one line.
    std::string file;
    int line = 0;
    /// It is hidden from the student until marks are released.
    bool is_marking = false;

    /// "main.c:12", or empty.
    std::string place() const { return line > 0 ? file + ":" + std::to_string(line) : ""; }
    bool can_be_edited_by(const User& user) const {
        return can(user, Permission::overrule_staff) ||
               (can(user, Permission::mark_work) && user.id == author);
    }
};

/// The author's newest comment there, sent again, is only returned.
CommentId add_comment(Sql& sql, SubmissionId submission, const Comment& comment);
/// An empty text deletes it. The log keeps the earlier one. Throws an HttpError.
void edit_comment(Sql& sql, const Submission& submission, CommentId id, const User& editor,
                  const std::string& text);
/// Oldest first.
std::vector<Comment> comments_on(Sql& sql, SubmissionId submission);

/// Only if it is still as the student saw it.
void mark_as_read(Sql& sql, const Comment& comment);
/// Oldest first.
std::vector<Submission> submissions_with_unread_comments(Sql& sql, UserId student);

}  // namespace judge::server
