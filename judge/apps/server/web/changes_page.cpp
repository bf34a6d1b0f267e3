#include <algorithm>

#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/course/report/source_view.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::server {
namespace {

std::map<std::string, SourceFile> readable_files(Sql& sql, SubmissionId id) {
    std::map<std::string, SourceFile> files;
    for (SourceFile& file : upload_of(sql, id).files) {
        const std::string name = file.name;
        if (toolchain::is_notebook_name(name)) toolchain::take_code_cells(file);
        file.bytes = decode_text(file.bytes).value_or(file.bytes);
        files[name] = std::move(file);
    }
    return files;
}

void show_changes(const RequestContext& context, const HtmlView& view, SubmissionId from) {
    auto before = readable_files(context.sql, from);
    auto after = readable_files(context.sql, context.submission->id);
    // A lone file is the same one under any name.
    if (before.size() == 1 && after.size() == 1) before = {{after.begin()->first, before.begin()->second}};
    for (const auto& [name, file] : before) after.try_emplace(name);
    for (const auto& [name, file] : after) {
        const TemplateContext fields = view.add("FILES").set("NAME", name);
        fields.show_if(!report::add_source_changes(fields, before[name], file), "SAME");
    }
}

}  // namespace

Response changes_page(RequestContext& context) {
    const Submission& own = *context.submission;
    const HtmlView view(context, "changes.html", title_of(context.task_manifest(), context.language));
    view.use("WIDE");
    view.set("PATH", path_of(own.id)).set("PROBLEM", path_of(own.assignment, own.task));

    const std::vector<Submission> attempts =
        context.scorecard(*context.subject).tasks[*context.task].attempts;
    const auto at = std::ranges::find(attempts, own.id, &Submission::id);
    if (at == attempts.end()) throw_not_found();
    auto other = std::ranges::find(attempts, SubmissionId{context.count("with")}, &Submission::id);
    if (!context.has("with")) other = at == attempts.begin() || context.hides(*(at - 1)) ? at : at - 1;
    if (other == attempts.end() || context.hides(*other)) throw_not_found();

    const auto name_of = [&](const Submission& attempt) {
        return context.translate("Attempt {1}", &attempt - attempts.data() + 1);
    };
    view.set("BEFORE", name_of(*other)).set("AFTER", name_of(*at));
    for (const Submission& attempt : attempts) {
        if (context.hides(attempt)) continue;
        const TemplateContext choice =
            view.add("CHOICES").set("ID", id_text(attempt.id)).set("NAME", name_of(attempt));
        show_grade(
            context, choice,
            disclosed_grade(context.sql, *context.assignment, *context.subject, attempt, context.disclosure));
        choice.show_if(attempt.id == other->id, "CHOSEN");
    }
    if (own.user == context.user->id) view.add("OWN").set("ID", id_text(other->id));
    show_changes(context, view, other->id);
    return view.respond();
}

}  // namespace judge::server
