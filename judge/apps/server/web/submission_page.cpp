#include <algorithm>

#include "judge/apps/server/web/edit.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

Edit edit_of(const RequestContext& context, const Comment& comment) {
    return {context, {{"text", comment.text}}};
}

void show_comments(const RequestContext& context, const HtmlView& view,
                   const std::vector<Comment>& comments) {
    for (const Comment& comment : comments) {
        const TemplateContext fields = view.add("COMMENTS");
        fields.set("AUTHOR", comment.author_name)
            .set("WRITTEN", iso_text(comment.written))
            .set("TEXT", comment.text)
            .set("WHERE", comment.place())
            .show_if(comment.is_marking && !context.assignment->settings.releases_marks, "UNRELEASED")
            .show_if(comment.edited.has_value(), "EDITED");
        if (!comment.can_be_edited_by(*context.user)) continue;
        const Edit edit = edit_of(context, comment);
        const bool was_refused = context.parameter == id_text(comment.id);
        fields.add("EDIT")
            .set("ID", id_text(comment.id))
            .set("REVISION", edit.revision())
            .set_exact("TYPED", was_refused ? edit.shown("text") : comment.text)
            .show_if(was_refused, "OPEN");
    }
    if (context.parameter.empty()) view.fill(view, "DRAFT", "text", "");
}

/// Only for the submission's owner.
void mark_comments_read(const RequestContext& context, const std::vector<Comment>& comments) {
    if (context.subject->id != context.user->id || std::ranges::all_of(comments, &Comment::is_read)) return;
    context.write_if_room([&](Sql& sql) {
        for (const Comment& comment : comments) mark_as_read(sql, comment);
    });
}

Response saved(const RequestContext& context, CommentId id) {
    const bool is_readable = disclosure_to(*context.subject, *context.assignment, context.at).results;
    return done(context, path_of(context.submission->id),
                is_readable ? tr("The student can now read your comment, and is told of it.")
                            : tr("The student will be told of your comment once they can see their results."),
                {{"id", id}});
}

}  // namespace

Response submission_page(RequestContext& context) {
    const Submission& submission = *context.submission;
    const TaskManifest& task = context.task_manifest();
    const HtmlView view(context, "submission.html", title_of(task, context.language));
    view.set("NUMBER", id_text(submission.id))
        .set("ARRIVED", iso_text(submission.arrived))
        .set("PROBLEM", path_of(submission.assignment, task.id))
        .set("PATH", path_of(submission.id));
    view.show_if(submission.is_attempt(), "ATTEMPT");
    if (submission.team != TeamId{})
        view.set_optional("SENDER",
                          report::describe(find_account(context.sql, submission.user).value().person()));
    if (context.subject->id == context.user->id) {
        view.add("OWN");
    } else {
        view.add("OTHER")
            .set("STUDENT", report::describe(context.subject->person()))
            .set("WORK", path_of(submission.assignment, context.subject->id));
    }
    if (context.assignment->rubric_of(task.id) != nullptr) {
        const Scorecard card = context.scorecard(*context.subject);
        if (const auto& mark = card.tasks[*context.task].mark; mark && mark->submission == submission.id)
            show_marks(context, view, *context.task, card);
    }
    show_result(context, view, submission, *context.subject);
    show_submitted_files(context, view, submission);
    const std::vector<Comment> comments = disclosed_comments(context.sql, submission.id, context.disclosure);
    show_comments(context, view, comments);
    mark_comments_read(context, comments);
    return view.respond();
}

Response submitted_file(RequestContext& context) {
    Upload upload = upload_of(context.sql, context.submission->id);
    const auto index = static_cast<std::size_t>(parse_integer(context.parameter).value_or(-1));
    if (index >= upload.files.size()) throw_not_found();
    return download(os::name_of(upload.files[index].name), "application/octet-stream",
                    std::move(upload.files[index].bytes));
}

Response post_comment(RequestContext& context) {
    const Comment comment = comment_sent(context, *context.submission);
    if (!context.submission->is_attempt())
        throw BadRequest(tr("A try is not kept, so it takes no comments."));
    const CommentId id =
        context.write([&](Sql& sql) { return add_comment(sql, context.submission->id, comment); });
    return saved(context, id);
}

Response change_comment(RequestContext& context) {
    const CommentId id{parse_integer(context.parameter).value_or(0)};
    const std::string text = context.flag("remove") ? "" : context.field("text", max_comment_size);
    if (text.empty() && !context.flag("remove")) throw BadRequest(tr("The comment is empty."));
    context.write([&](Sql& sql) {
        for (const Comment& comment : comments_on(sql, context.submission->id)) {
            if (comment.id == id && comment.text != text) edit_of(context, comment).require_fresh("text");
        }
        edit_comment(sql, *context.submission, id, *context.user, text);
    });
    return text.empty() ? done(context, path_of(context.submission->id), tr("The comment is deleted."))
                        : saved(context, id);
}

}  // namespace judge::server
