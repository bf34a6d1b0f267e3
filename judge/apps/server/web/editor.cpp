#include "judge/apps/server/web/editor.hpp"

#include <fmt/core.h>

#include "judge/common/base/encoding.hpp"

namespace judge::server {
namespace {

std::string digest_of_code(std::string_view source) {
    return digest_of(replace_all(trim(source), "\r\n", "\n")).hex();
}

/// A browser forgets the chosen file when a form is shown again. This names the code that the box then has,
/// and is empty if no file was lost.
std::string code_beside_lost_file(const Visit& visit, const std::string& source) {
    if (visit.error.empty()) return "";
    if (!visit.files().empty() || visit.request.defect) return digest_of_code(source);
    // With a stale form, nothing has looked at the request yet.
    return visit.raw("csrf") != visit.form_token() ? visit.raw("lost_file") : "";
}

classroom::Lateness lateness_now(const Visit& visit) {
    const Submission attempt{
        .task = visit.task_outline().id, .arrived = visit.at, .section = visit.user->section()};
    return visit.user->is_staff() ? classroom::Lateness()
                                  : grade_of(*visit.posting, *visit.user, attempt).lateness;
}

bool has_closed(const Visit& visit) {
    return visit.posting->terms_for(*visit.user, visit.task).has_closed(visit.at);
}

std::string percent_off(const classroom::Lateness& lateness) {
    return fmt::format("{:g}", lateness.penalty * 100);
}

}  // namespace

void show_editor(const Visit& visit, const Screen& screen, const std::optional<Submission>& latest) {
    const TaskOutline& task = visit.task_outline();
    auto start = find_submission(visit.sql, SubmissionId{parse_integer(visit.raw("from")).value_or(0)});
    if (!start || start->user != visit.user->id || visit.hides(*start)) start = latest;
    Upload upload = start ? upload_of(visit.sql, start->id) : Upload();
    std::string language = start ? start->language : "";
    if (visit.has("source")) {
        upload = {{{"", visit.raw("source")}}, visit.raw("input")};
        language = visit.raw("language");
    }
    const std::string source =
        upload.files.size() == 1 ? decode_text(upload.files[0].bytes).value_or("") : "";
    const report::Fields editor = screen.fields().add("PROGRAM");
    editor.set_exact("SOURCE", source)
        .set_exact("OWN_INPUT", decode_text(upload.input).value_or(""))
        .set_optional("LOST_FILE", code_beside_lost_file(visit, source));
    editor.show_if(!upload.input.empty(), "HAS_INPUT")
        .show_if(task.runs_alone, "RUNS_ALONE")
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
    screen.use("EDITOR");
}

void show_attempt_warning(const Visit& visit, const report::Fields& fields, const TaskScorecard& card) {
    const classroom::Lateness lateness = lateness_now(visit);
    const int limit = visit.posting->settings.attempts;
    fields.set("PENALTY", percent_off(lateness));
    if (visit.user->is_staff()) return;
    fields.set_optional(
        "CAUTION",
        visit.say(has_closed(visit) ? "This assignment has closed, and takes no more attempts."
                  : limit > 0 && std::ssize(card.attempts) >= limit
                      ? "You have used all your attempts at this problem."
                  : lateness.penalty > 0 ? "The due time has passed. If you submit now, the attempt loses " +
                                               percent_off(lateness) + "% of its score."
                  : lateness.days > 0
                      ? "The due time has passed. If you submit now, the attempt is marked late."
                      : ""));
}

void keep_code(const Visit& visit, const report::Fields& fields) {
    const std::string source = decode_text(visit.raw("source")).value_or("");
    if (source.empty()) return;
    fields.add("KEPT")
        .set_exact("SOURCE", source)
        .set_exact("OWN_INPUT", decode_text(visit.raw("input")).value_or(""))
        .set("CHOSEN_LANGUAGE", visit.raw("language"))
        .set("LOST_FILE", code_beside_lost_file(visit, source));
}

void require_attempt_is_meant(const Visit& visit) {
    if (visit.files().empty() && !trim(visit.raw("source")).empty() &&
        visit.raw("lost_file") == digest_of_code(visit.raw("source")))
        throw Refusal(Status::conflict,
                      "Nothing was submitted: no file is chosen now. Choose your file again, or press Submit "
                      "once more to send the code in the box.");
    const classroom::Lateness lateness = lateness_now(visit);
    if (const auto shown = parse_real(visit.raw("penalty"));
        shown && shown < parse_real(percent_off(lateness)) && !has_closed(visit))
        throw Refusal(Status::conflict,
                      "Nothing was submitted: the due time has passed, and this attempt would lose " +
                          percent_off(lateness) + "% of its score. To accept that, submit it again.");
}

}  // namespace judge::server
