#include <algorithm>

#include "judge/apps/server/web/edit.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

constexpr std::size_t longest_comment = 16'000;

Edit edit_of(const Visit& visit, const Comment& remark) { return {visit, {{"text", remark.text}}}; }

Response saved(const Visit& visit, CommentId id) {
    const bool is_readable = disclosure_to(*visit.subject, *visit.posting, visit.at).results;
    return done(visit, path_of(visit.submission->id),
                is_readable ? "The student can now read your comment, and is told of it."
                            : "The student will be told of your comment once they can see their results.",
                {{"id", id}});
}

}  // namespace

void show_comments(const Visit& visit, const Screen& screen) {
    const std::vector<Comment> comments = disclosed_comments(visit.sql, visit.submission->id, visit.may);
    for (const Comment& remark : comments) {
        const report::Fields fields = screen.fields().add("COMMENTS");
        fields.set("AUTHOR", remark.author_name)
            .set("WRITTEN", iso_text(remark.written))
            .set("TEXT", remark.text)
            .show_if(remark.edited.has_value(), "EDITED");
        if (!remark.can_be_edited_by(*visit.user)) continue;
        const Edit edit = edit_of(visit, remark);
        const bool was_refused = visit.step == id_text(remark.id);
        fields.add("EDIT")
            .set("ID", id_text(remark.id))
            .set("REVISION", edit.revision())
            .set_exact("TYPED", was_refused ? edit.shown("text") : remark.text)
            .show_if(was_refused, "OPEN");
    }
    if (visit.step.empty()) screen.fill(screen.fields(), "DRAFT", "text", "");
}

void note_comments_as_read(const Visit& visit) {
    if (visit.subject->id != visit.user->id) return;
    const std::vector<Comment> comments = disclosed_comments(visit.sql, visit.submission->id, visit.may);
    if (std::ranges::all_of(comments, &Comment::is_read)) return;
    try {
        visit.write([&](Sql& sql) {
            for (const Comment& remark : comments) mark_as_read(sql, remark);
        });
    } catch (const Refusal&) {
        // A full disk must not keep the student from reading them.
    }
}

Response comment(Visit& visit) {
    const std::string text = visit.field("text", longest_comment);
    if (text.empty()) throw Refusal(Status::bad_request, "The comment is empty.");
    if (!visit.submission->is_attempt())
        throw Refusal(Status::bad_request, "A try is not kept, so it takes no comments.");
    CommentId id{};
    visit.write([&](Sql& sql) { id = add_comment(sql, visit.submission->id, visit.user->id, text); });
    return saved(visit, id);
}

Response change_comment(Visit& visit) {
    const CommentId id{parse_integer(visit.step).value_or(0)};
    const std::string text = visit.flag("remove") ? "" : visit.field("text", longest_comment);
    if (text.empty() && !visit.flag("remove")) throw Refusal(Status::bad_request, "The comment is empty.");
    visit.write([&](Sql& sql) {
        for (const Comment& remark : comments_on(sql, visit.submission->id)) {
            if (remark.id == id && remark.text != text) edit_of(visit, remark).require_fresh("text");
        }
        edit_comment(sql, *visit.submission, id, *visit.user, text);
    });
    return text.empty() ? done(visit, path_of(visit.submission->id), "The comment is deleted.")
                        : saved(visit, id);
}

}  // namespace judge::server
