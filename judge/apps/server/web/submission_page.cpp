#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/result_view.hpp"
#include "judge/apps/server/web/titles.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {

Response submission_page(Visit& visit) {
    const Submission& submission = *visit.submission;
    const TaskOutline& task = visit.task_outline();
    const Screen screen(visit, "submission.html", title_of(task, visit.language));
    const report::Fields& fields = screen.fields();
    fields.set("NUMBER", id_text(submission.id))
        .set("ARRIVED", iso_text(submission.arrived))
        .set("PROBLEM", path_of(submission.assignment, task.id))
        .set("PATH", path_of(submission.id));
    if (visit.subject->id == visit.user->id) {
        fields.add("OWN");
    } else {
        fields.add("OTHER")
            .set("STUDENT", report::describe(visit.subject->person()))
            .set("WORK", path_of(submission.assignment, submission.user));
    }
    show_result(visit, fields, submission, *visit.subject);
    const Upload upload = upload_of(visit.sql, submission.id);
    for (std::size_t index = 0; index < upload.files.size(); ++index) {
        const toolchain::SourceFile& file = upload.files[index];
        fields.add("FILES")
            .set("INDEX", index)
            .set("NAME", file.name)
            .set("TEXT",
                 clip(decode_text(file.bytes).value_or(file.bytes), task.is_output_only ? 2000 : 200'000));
    }
    show_comments(visit, screen);
    note_comments_as_read(visit);
    return screen.respond();
}

Response submitted_file(Visit& visit) {
    Upload upload = upload_of(visit.sql, visit.submission->id);
    const auto index = static_cast<std::size_t>(parse_integer(visit.step).value_or(-1));
    if (index >= upload.files.size()) refuse_as_missing();
    return download(os::name_of(upload.files[index].name), "application/octet-stream",
                    std::move(upload.files[index].bytes));
}

}  // namespace judge::server
