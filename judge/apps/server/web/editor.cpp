#include "judge/apps/server/web/editor.hpp"

#include <fmt/core.h>

#include "judge/apps/server/web/workspace.hpp"
#include "judge/common/base/encoding.hpp"

namespace judge::server {
namespace {

std::string digest_of_code(std::string_view source) {
    return digest_of(replace_all(trim(source), "\r\n", "\n")).hex();
}

/// A browser forgets the chosen file when a form is shown again. This names the code that the box then has,
/// and is empty if no file was lost.
std::string code_beside_lost_file(const RequestContext& context, const std::string& source) {
    if (context.error.empty()) return "";
    if (!context.files().empty() || context.request.body_error) return digest_of_code(source);
    // With a stale form, nothing has looked at the request yet.
    return context.raw("csrf") != context.form_token() ? context.raw("lost_file") : "";
}

classroom::Lateness lateness_now(const RequestContext& context) {
    if (context.can(Permission::be_exempt)) return {};
    const Submission attempt{.task = context.task_manifest().id,
                             .user = context.user->id,
                             .arrived = context.at,
                             .section = context.user->section(),
                             .team = team_id_of(context.sql, context.assignment->id, context.user->id)};
    return grade_of(context.sql, *context.assignment, *context.user, attempt).lateness;
}

bool has_closed(const RequestContext& context) {
    return context.assignment->deadlines_for(*context.user, context.task).has_closed(context.at);
}

std::string percent_off(const classroom::Lateness& lateness) {
    return fmt::format("{:g}", lateness.penalty * 100);
}

}  // namespace

void show_editor(const RequestContext& context, const HtmlView& view,
                 const std::optional<Submission>& latest) {
    const TaskManifest& task = context.task_manifest();
    const Workspace space = workspace_of(context, latest);
    const std::string& language = space.language;
    const std::string source = space.files.size() == 1 ? space.files[0].bytes : "";
    const TemplateContext editor = view.add("PROGRAM").set_exact("STATE", space.json);
    editor.show_if(space.taken_up.has_value(), "TAKEN_UP").show_if(space.files.size() > 1, "SEVERAL_FILES");
    editor.set_exact("SOURCE", source)
        .set_exact("OWN_INPUT", decode_text(space.input).value_or(""))
        .set_optional("LOST_FILE", code_beside_lost_file(context, source));
    editor.show_if(!space.input.empty(), "HAS_INPUT")
        .show_if(task.runs_own_input, "RUNS_OWN_INPUT")
        .show_if(!task.samples.empty(), "HAS_SAMPLES");
    // With a default, whoever overlooked the list would spend an attempt on a compile error.
    editor.show_if(language.empty() && task.languages.size() > 1, "UNCHOSEN");
    for (const LanguageChoice& choice : task.languages) {
        editor.add("LANGUAGES")
            .set("NAME", choice.name)
            .set("LABEL", choice.title)
            .set("LIMITS", judge::to_string(choice.time_limit) + ", " + to_string(choice.memory_limit))
            .show_if(choice.name == language, "CHOSEN");
    }
    view.use("EDITOR");
}

void show_attempt_warning(const RequestContext& context, const TemplateContext& fields,
                          const TaskScorecard& card) {
    const classroom::Lateness lateness = lateness_now(context);
    const int limit = context.assignment->settings.attempts;
    fields.set("PENALTY", percent_off(lateness));
    if (context.can(Permission::be_exempt)) return;
    const auto warn = [&](const UserMessage& message) {
        fields.set_optional("CAUTION", context.translate(message));
    };
    if (has_closed(context)) return warn(tr("This assignment has closed, and takes no more attempts."));
    if (limit > 0 && std::ssize(card.attempts) >= limit)
        return warn(tr("You have used all your attempts at this problem."));
    if (lateness.penalty > 0)
        return warn(tr("The due time has passed. If you submit now, the attempt loses {1}% of its score.",
                       percent_off(lateness)));
    if (lateness.excused_days > 0)
        return warn(
            tr("The due time has passed. If you submit now, it takes late days: {1}", lateness.excused_days));
    if (lateness.days > 0)
        warn(tr("The due time has passed. If you submit now, the attempt is marked late."));
}

void keep_code(const RequestContext& context, const TemplateContext& fields) {
    const std::string source = decode_text(context.raw("source")).value_or("");
    if (source.empty()) return;
    fields.add("KEPT")
        .set_exact("SOURCE", source)
        .set_exact("OWN_INPUT", decode_text(context.raw("input")).value_or(""))
        .set("CHOSEN_LANGUAGE", context.raw("language"))
        .set("LOST_FILE", code_beside_lost_file(context, source));
}

void require_attempt_is_meant(const RequestContext& context) {
    if (context.files().empty() && !trim(context.raw("source")).empty() &&
        context.raw("lost_file") == digest_of_code(context.raw("source")))
        throw Conflict(
            tr("Nothing was submitted: no file is chosen now. Choose your file again, or press Submit "
               "once more to send the code in the box."));
    const classroom::Lateness lateness = lateness_now(context);
    if (const auto shown = parse_real(context.raw("penalty"));
        shown && shown < parse_real(percent_off(lateness)) && !has_closed(context))
        throw Conflict(
            tr("Nothing was submitted: the due time has passed, and this attempt would lose {1}% "
               "of its score. To accept that, submit it again.",
               percent_off(lateness)));
}

}  // namespace judge::server
