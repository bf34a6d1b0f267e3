#include <algorithm>

#include "judge/apps/server/web/edited_files.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/problem_sources.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/paths.hpp"
// The editor's page, and the calls that read and change a working copy.

namespace judge::server {
namespace {

using report::Json;

constexpr Bytes max_text_to_edit = 2_MiB;

Json trial_json(const std::optional<Trial>& trial) {
    if (!trial) return {};
    return {{"assignment", trial->revision.assignment},
            {"state", to_string(trial->revision.state)},
            {"current", trial->is_current},
            {"report", trial->revision.report}};
}

/// Calls `change` in a write, unless somebody has changed the working copy since `seen` was read.
void write_if_unchanged(const RequestContext& context, const EditedFiles& seen,
                        const std::function<void(Sql&, const CourseAssignment&)>& change) {
    context.write([&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        if (working_copy_of(sql, assignment).revision() != seen.copy.revision())
            throw Conflict(tr("Somebody has just changed the files, so nothing was done. Try again."));
        change(sql, assignment);
    });
}

std::optional<std::string> bytes_sent(const RequestContext& context) {
    const std::vector<const Part*> files = context.files();
    if (files.size() + (context.has("text") ? 1 : 0) + (context.flag("remove") ? 1 : 0) != 1)
        throw BadRequest("Send 'text', one file, or 'remove'.");
    if (context.flag("remove")) return std::nullopt;
    return files.empty() ? context.raw("text") : files[0]->bytes;
}

}  // namespace

Response authoring_page(RequestContext& context) {
    const HtmlView view(context, "authoring.html", context.translate("Edit"));
    view.use("WORKSPACE");
    view.use("MATHS");
    view.use("AUTHORING");
    show_problem_sources(context, view);
    return view.respond();
}

Response api_working_copy(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    Json files = Json::array();
    for (const auto& [name, size] : edited.sizes())
        files.push_back(
            {{"name", name}, {"size", size.count}, {"changed", edited.copy.changes.contains(name)}});
    return json_document({{"version", edited.copy.base.version},
                          {"changed", !edited.copy.changes.empty()},
                          {"outdated", edited.copy.is_outdated},
                          {"files", std::move(files)},
                          {"trial", trial_json(trial_of(context.sql, edited.assignment, edited.copy))}});
}

Response api_edited_text(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    const std::string name = context.raw("name");
    const os::Fd file = edited.open(name);
    if (!file) throw_not_found();
    const auto text =
        file.size() <= max_text_to_edit ? decode_text(file.read_at({}, file.size())) : std::nullopt;
    const bool is_text = text && text->find('\0') == std::string::npos;
    return json_document({{"text", is_text ? Json(*text) : Json()}, {"revision", edited.revision_of(name)}});
}

Response edited_file(RequestContext& context) {
    const std::string name = context.raw("name");
    os::Fd file = EditedFiles(context, context.sql).open(name);
    if (!file) throw_not_found();
    return download(os::name_of(name), type_to_show(name), "", std::move(file));
}

Response edited_zip(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    const std::vector<StoredFile>& base = edited.copy.base.files;
    return download((base.size() == 1 ? os::stem_of(base[0].name) : "assignment") + ".zip", "application/zip",
                    "", zip_of(context.executor(), edited.lay_out()->path()));
}

Response save_edited_file(RequestContext& context) {
    const std::string name = context.raw("name");
    const std::optional<std::string> bytes = bytes_sent(context);
    const std::string revision = bytes ? digest_of(*bytes).hex() : "";
    context.app.data.require_space(Bytes{bytes ? bytes->size() : 0});
    const EditedFiles before(context, context.sql);
    context.write([&](Sql& sql) {
        EditedFiles edited(context, sql, &before);
        const std::string stored = edited.revision_of(name);
        if (context.has("revision") && stored != context.raw("revision") && stored != revision)
            throw Conflict(tr("{1} has changed since that revision, so nothing was saved.", in_quotes(name)));
        edited.store(name, bytes);
    });
    return json_response({{"revision", revision}});
}

Response add_problem(RequestContext& context) {
    const CopiedProblem problem = copy_chosen_problem(context);
    const std::string folder = context.raw("folder").empty() ? "" : context.raw("folder") + "/";
    const EditedFiles before(context, context.sql);
    context.write([&](Sql& sql) {
        EditedFiles edited(context, sql, &before);
        const auto taken = edited.sizes().lower_bound(folder + problem.id + "/");
        if (taken != edited.sizes().end() && taken->first.starts_with(folder + problem.id + "/"))
            throw Conflict(tr("There is already a folder named {1}.", in_quotes(problem.id)));
        for (const SourceFile& file : problem.files) edited.store(folder + file.name, file.bytes);
    });
    return json_document({{"problem", problem.entry}, {"points", report::score_json(problem.points)}});
}

Response verify_working_copy(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    std::vector<StoredFile> files = edited.pack();
    write_if_unchanged(context, edited, [&](Sql& sql, const CourseAssignment& assignment) {
        start_trial(sql, assignment, edited.copy, std::move(files), context.user->id);
    });
    return json_response({});
}

Response publish_working_copy(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    if (edited.copy.changes.empty())
        throw Conflict(tr("Nothing has changed, so there is nothing to publish."));
    Revision revision{.assignment = edited.assignment.id,
                      .author = context.user->id,
                      .files = edited.pack(),
                      .regrades = !context.has("regrade") || context.flag("regrade")};
    write_if_unchanged(context, edited, [&](Sql& sql, const CourseAssignment& assignment) {
        const Revision newest = newest_revision(sql, assignment.id).value();
        const bool is_overtaken =
            newest.id != edited.copy.base.id && newest.state == Revision::State::verifying;
        if ((working_copy_of(sql, assignment).is_outdated || is_overtaken) && !context.flag("replace"))
            throw Conflict(
                tr("Another version has come since these changes were begun. They would undo it."));
        if (assignment.settings.is_published || has_scores(sql, assignment))
            revision.activation = Revision::Activation::unless_points_or_times_change;
        add_revision(sql, revision);
        revision = newest_revision(sql, assignment.id).value();
        restart_working_copy(sql, assignment.id, revision.id);
    });
    return json_response({{"version", revision.version}});
}

Response discard_working_copy(RequestContext& context) {
    context.write([&](Sql& sql) { restart_working_copy(sql, context.assignment->id); });
    return json_response({});
}

AssignmentId add_new_assignment(RequestContext& context) {
    const std::string title = context.field("title", 200);
    if (title.empty()) throw BadRequest(tr("Give the assignment a title."));
    CopiedProblem problem = copy_chosen_problem(context);
    problem.files.push_back(
        {"assignment.yaml",
         "format: 1\ntitle: " + json_string(title) + "\nseed: " + json_string(new_secret().substr(0, 16)) +
             "  # keep it secret: it decides the generated tests\nproblems:\n  - {problem: " +
             json_string(problem.entry) + ", points: " + report::score_text(problem.points) + "}\n"});
    const StoredFile zip = keep_as_zip(context.app.data, context.executor(), "assignment.zip", problem.files);
    return context.write([&](Sql& sql) {
        return add_assignment(sql, context.course->id, {.author = context.user->id, .files = {zip}});
    });
}

Response create_assignment(RequestContext& context) {
    const AssignmentId id = add_new_assignment(context);
    return done(context, path_of(id) + "/edit", {}, {{"id", id}});
}

}  // namespace judge::server
