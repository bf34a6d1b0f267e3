#include "judge/apps/server/db/comments.hpp"

#include <algorithm>

namespace judge::server {

CommentId add_comment(Sql& sql, SubmissionId submission, const Comment& comment) {
    const auto newest = sql.first(
        "SELECT id, (text, file, line, is_marking) = (?, ?, ?, ?) FROM comments WHERE submission = ? AND "
        "author = ? ORDER BY id DESC LIMIT 1",
        comment.text, comment.file, comment.line, comment.is_marking, submission, comment.author);
    if (newest && (*newest)[1].whole<bool>()) return (*newest)[0].whole<CommentId>();
    return sql.integer<CommentId>(
        "INSERT INTO comments (submission, author, written, text, file, line, is_marking) VALUES (?, ?, ?, "
        "?, ?, ?, ?) RETURNING id",
        submission, comment.author, now(), comment.text, comment.file, comment.line, comment.is_marking);
}

void edit_comment(Sql& sql, const Submission& submission, CommentId id, const User& editor,
                  const std::string& text) {
    const std::vector<Comment> comments = comments_on(sql, submission.id);
    const auto comment = std::ranges::find(comments, id, &Comment::id);
    if (comment == comments.end()) throw_not_found();
    if (!comment->can_be_edited_by(editor))
        throw Forbidden(tr("Only its author or a teacher can change this comment."));
    if (comment->text == text) return;
    if (text.empty()) {
        sql.run("DELETE FROM comments WHERE id = ?", id);
    } else {
        sql.run("UPDATE comments SET text = ?, edited = ?, is_read = 0 WHERE id = ?", text, now(), id);
    }
    const std::string name = submission.task + ": comment on submission " + id_text(submission.id);
    const std::string after = text.empty() ? "" : "'" + text + "'";
    log_each(sql, {editor.id, submission.assignment, submission.user},
             differences({{name, "'" + comment->text + "'"}}, {{name, after}}));
}

std::vector<Comment> comments_on(Sql& sql, SubmissionId submission) {
    std::vector<Comment> comments;
    for (const Row& row :
         sql.all("SELECT c.id, author, coalesce(nullif(name, ''), login), written, edited, text, is_read, "
                 "file, line, is_marking "
                 "FROM comments c JOIN users ON users.id = author WHERE submission = ? ORDER BY c.id",
                 submission))
        comments.push_back({row[0].whole<CommentId>(), row[1].whole<UserId>(), row[2].text(),
                            row[3].instant(), row[4].optional_instant(), row[5].text(), row[6].whole<bool>(),
                            row[7].text(), row[8].whole<int>(), row[9].whole<bool>()});
    return comments;
}

void mark_as_read(Sql& sql, const Comment& comment) {
    sql.run("UPDATE comments SET is_read = 1 WHERE id = ? AND text = ?", comment.id, comment.text);
}

std::vector<Submission> submissions_with_unread_comments(Sql& sql, UserId student) {
    std::vector<Submission> found;
    for (const Row& row : sql.all("SELECT DISTINCT submission FROM comments WHERE NOT is_read AND submission "
                                  "IN (SELECT id FROM submissions WHERE user = ?1 UNION ALL SELECT "
                                  "submission FROM shared_attempts WHERE user = ?1) ORDER BY submission",
                                  student))
        found.push_back(find_submission(sql, row[0].whole<SubmissionId>()).value());
    return found;
}

}  // namespace judge::server
