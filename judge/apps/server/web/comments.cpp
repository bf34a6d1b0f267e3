#include <algorithm>

#include "judge/apps/server/web/edit.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

constexpr std::size_t longest_comment = 16'000;

Edit edit_of(const RequestContext& context, const Comment& remark) {
    return {context, {{"text", remark.text}}};
}

Response saved(const RequestContext& context, CommentId id) {
    const bool is_readable = disclosure_to(*context.subject, *context.assignment, context.at).results;
    return done(context, path_of(context.submission->id),
                is_readable ? "The student can now read your comment, and is told of it."
                            : "The student will be told of your comment once they can see their results.",
                {{"id", id}});
}

}  // namespace

void show_comments(const RequestContext& context, const HtmlView& view) {
    const std::vector<Comment> comments =
        disclosed_comments(context.sql, context.submission->id, context.disclosure);
    for (const Comment& remark : comments) {
        const report::TemplateContext fields = view.fields().add("COMMENTS");
        fields.set("AUTHOR", remark.author_name)
            .set("WRITTEN", iso_text(remark.written))
            .set("TEXT", remark.text)
            .show_if(remark.edited.has_value(), "EDITED");
        if (!remark.can_be_edited_by(*context.user)) continue;
        const Edit edit = edit_of(context, remark);
        const bool was_refused = context.step == id_text(remark.id);
        fields.add("EDIT")
            .set("ID", id_text(remark.id))
            .set("REVISION", edit.revision())
            .set_exact("TYPED", was_refused ? edit.shown("text") : remark.text)
            .show_if(was_refused, "OPEN");
    }
    if (context.step.empty()) view.fill(view.fields(), "DRAFT", "text", "");
}

void note_comments_as_read(const RequestContext& context) {
    if (context.subject->id != context.user->id) return;
    const std::vector<Comment> comments =
        disclosed_comments(context.sql, context.submission->id, context.disclosure);
    if (std::ranges::all_of(comments, &Comment::is_read)) return;
    try {
        context.write([&](Sql& sql) {
            for (const Comment& remark : comments) mark_as_read(sql, remark);
        });
    } catch (const HttpError&) {
        // A full disk must not keep the student from reading them.
    }
}

Response comment(RequestContext& context) {
    const std::string text = context.field("text", longest_comment);
    if (text.empty()) throw HttpError(Status::bad_request, "The comment is empty.");
    if (!context.submission->is_attempt())
        throw HttpError(Status::bad_request, "A try is not kept, so it takes no comments.");
    CommentId id{};
    context.write([&](Sql& sql) { id = add_comment(sql, context.submission->id, context.user->id, text); });
    return saved(context, id);
}

Response change_comment(RequestContext& context) {
    const CommentId id{parse_integer(context.step).value_or(0)};
    const std::string text = context.flag("remove") ? "" : context.field("text", longest_comment);
    if (text.empty() && !context.flag("remove"))
        throw HttpError(Status::bad_request, "The comment is empty.");
    context.write([&](Sql& sql) {
        for (const Comment& remark : comments_on(sql, context.submission->id)) {
            if (remark.id == id && remark.text != text) edit_of(context, remark).require_fresh("text");
        }
        edit_comment(sql, *context.submission, id, *context.user, text);
    });
    return text.empty() ? done(context, path_of(context.submission->id), "The comment is deleted.")
                        : saved(context, id);
}

}  // namespace judge::server
