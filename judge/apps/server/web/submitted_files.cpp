#include <algorithm>

#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/source_view.hpp"
#include "judge/engine/toolchain/notebook.hpp"

// A submission's files, with the checks' findings and the comments below their lines.

namespace judge::server {
namespace {

/// A project's files are judged without the folder that they were zipped in, and a lone file may be renamed.
std::string name_as_judged(std::string name, const std::vector<SourceFile>& files, const Result& result) {
    for (const TestResult& test : result.tests) {
        for (const Finding& finding : test.findings) {
            const bool is_inside =
                name.ends_with("/" + finding.file) && !contains(files, finding.file, &SourceFile::name);
            if (!finding.file.empty() && (is_inside || files.size() == 1)) name = finding.file;
        }
    }
    return name;
}

}  // namespace

void show_submitted_files(const RequestContext& context, const TemplateContext& page,
                          const Submission& submission) {
    const Upload upload = upload_of(context.sql, submission.id);
    const auto shown = result_for_student(context.sql, *context.assignment, submission, context.disclosure);
    const std::vector<Comment> comments = disclosed_comments(context.sql, submission.id, context.disclosure);
    for (std::size_t index = 0; index < upload.files.size(); ++index) {
        SourceFile file = upload.files[index];
        const TemplateContext fields = page.add("FILES").set("INDEX", index).set("NAME", file.name);
        if (toolchain::is_notebook_name(file.name)) toolchain::take_code_cells(file);
        file.bytes = decode_text(file.bytes).value_or(file.bytes);
        if (context.task_manifest().is_output_only) file.bytes.resize(clip(file.bytes, 2000).size());
        Result result = shown ? (*shown)->result : Result();
        file.name = name_as_judged(file.name, upload.files, result);
        std::vector<Finding>& notes = result.tests.emplace_back().findings;
        for (const Comment& comment : comments) {
            if (comment.file == upload.files[index].name)
                notes.push_back({file.name, comment.line, comment.author_name + ": " + comment.text});
        }
        report::add_source_lines(fields, file, result, context.translate);
    }
}

void add_files_and_comments(const RequestContext& context, const Submission& submission,
                            report::Json& document) {
    using report::Json;
    document.update({{"files", Json::array()}, {"comments", Json::array()}});
    for (const SourceFile& file : upload_of(context.sql, submission.id).files)
        document["files"].push_back(
            {{"name", file.name}, {"text", decode_text(file.bytes).value_or(file.bytes)}});
    for (const Comment& comment : disclosed_comments(context.sql, submission.id, context.disclosure))
        document["comments"].push_back({{"id", comment.id},
                                        {"author", comment.author_name},
                                        {"written", iso_text(comment.written)},
                                        {"edited", comment.edited ? Json(iso_text(*comment.edited)) : Json()},
                                        {"text", comment.text},
                                        {"file", report::text_or_null(comment.file)},
                                        {"line", comment.line > 0 ? Json(comment.line) : Json()}});
}

Comment comment_sent(const RequestContext& context, const Submission& submission) {
    Comment comment{.author = context.user->id,
                    .text = context.field("text", max_comment_size),
                    .line = static_cast<int>(context.count("line", 10'000'000))};
    if (comment.text.empty()) throw BadRequest(tr("The comment is empty."));
    if (comment.line == 0) return comment;
    const std::vector<SourceFile> files = upload_of(context.sql, submission.id).files;
    comment.file = context.raw("file").empty() && files.size() == 1 ? files[0].name : context.raw("file");
    const auto file = std::ranges::find(files, comment.file, &SourceFile::name);
    if (file == files.end()) throw BadRequest(tr("The submission has no file {1}.", in_quotes(comment.file)));
    if (comment.line > std::ranges::count(file->bytes, '\n') + 1 && !toolchain::is_notebook_name(file->name))
        throw BadRequest(tr("{1} has no line {2}.", comment.file, comment.line));
    return comment;
}

}  // namespace judge::server
