#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/result_view.hpp"
#include "judge/apps/server/web/titles.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {

Response submission_page(RequestContext& context) {
    const Submission& submission = *context.submission;
    const TaskManifest& task = context.task_manifest();
    const HtmlView view(context, "submission.html", title_of(task, context.language));
    const report::TemplateContext& fields = view.fields();
    fields.set("NUMBER", id_text(submission.id))
        .set("ARRIVED", iso_text(submission.arrived))
        .set("PROBLEM", path_of(submission.assignment, task.id))
        .set("PATH", path_of(submission.id));
    if (context.subject->id == context.user->id) {
        fields.add("OWN");
    } else {
        fields.add("OTHER")
            .set("STUDENT", report::describe(context.subject->person()))
            .set("WORK", path_of(submission.assignment, submission.user));
    }
    show_result(context, fields, submission, *context.subject);
    const Upload upload = upload_of(context.sql, submission.id);
    for (std::size_t index = 0; index < upload.files.size(); ++index) {
        const toolchain::SourceFile& file = upload.files[index];
        fields.add("FILES")
            .set("INDEX", index)
            .set("NAME", file.name)
            .set("TEXT",
                 clip(decode_text(file.bytes).value_or(file.bytes), task.is_output_only ? 2000 : 200'000));
    }
    show_comments(context, view);
    note_comments_as_read(context);
    return view.respond();
}

Response submitted_file(RequestContext& context) {
    Upload upload = upload_of(context.sql, context.submission->id);
    const auto index = static_cast<std::size_t>(parse_integer(context.step).value_or(-1));
    if (index >= upload.files.size()) throw_not_found();
    return download(os::name_of(upload.files[index].name), "application/octet-stream",
                    std::move(upload.files[index].bytes));
}

}  // namespace judge::server
