#include <fmt/core.h>

#include <algorithm>

#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/result_view.hpp"
#include "judge/apps/server/web/titles.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/model/points.hpp"
#include "judge/problem/statement/render.hpp"

namespace judge::server {
namespace {

void show_total(const report::Fields& fields, const classroom::StudentGrade& grade) {
    fields.set("SCORE", report::score_text(grade.score)).set("MAX", format_score(grade.max_score));
}

std::string attachment_path(const Visit& visit, std::size_t index) {
    return path_of(visit.posting->id, visit.task_outline().id) + "/files/" + std::to_string(index);
}

/// A sample of which nothing may be shown can still be tried.
void show_sections(const Visit& visit, const Screen& screen,
                   const std::vector<statement::Section>& sections) {
    const TaskOutline& task = visit.task_outline();
    std::vector<classroom::TestText> samples = task.samples;
    std::erase_if(samples, [](const auto& sample) { return sample.input.empty() && sample.answer.empty(); });
    std::size_t shown = 0;
    for (const statement::Section& section : sections) {
        const report::Fields fields = screen.fields().add("SECTIONS").set("STATEMENT", section.html);
        fields.show_if(&section == &sections.back(), "LAST");
        const std::size_t end =
            section.samples == statement::Section::Samples::next ? shown + 1 : samples.size();
        for (; shown < std::min(end, samples.size()); ++shown) {
            fields.add("SAMPLES")
                .set("NAME", visit.say(fmt::format("Sample {}", shown + 1)))
                .set("INPUT", samples[shown].input)
                .set("ANSWER", samples[shown].answer)
                .set("ANSWER_HEADING",
                     visit.say(task.face.has_referee ? "One right output" : "Expected output"));
        }
    }
    if (std::ranges::any_of(sections,
                            [](const auto& section) { return contains(section.html, "<x-equation"); }))
        screen.use("MATHS");
}

void show_statement(const Visit& visit, const Screen& screen) {
    const TaskOutline& task = visit.task_outline();
    std::map<std::string, std::string> paths;
    for (std::size_t index = 0; index < task.attachments.size(); ++index)
        paths.emplace(task.attachments[index].name, attachment_path(visit, index));
    const auto path_by_name = [&](const std::string& name, statement::Use) {
        return paths.contains(name) ? paths.at(name) : "";
    };
    std::vector<statement::Section> sections(1);
    if (!task.statements.empty()) {
        const auto own = std::ranges::find(task.statements, visit.language, &StatementText::language);
        const StatementText& chosen = own != task.statements.end() ? *own : task.statements[0];
        sections = statement::render(chosen.format, chosen.text, chosen.language, path_by_name);
        screen.fields()
            .set("STATEMENT_LANGUAGE", chosen.language)
            .set_optional("PDF", path_by_name(chosen.language + ".pdf", statement::Use::link));
    }
    show_sections(visit, screen, sections);
    if (task.is_function()) {
        const report::Fields function = screen.fields().add("FUNCTION");
        for (const LanguageChoice& choice : task.languages)
            function.add("DECLARATIONS").set("LABEL", choice.title).set("TEXT", choice.declaration);
    }
    screen.fields().set_optional("INPUT_FILE", task.input_file).set_optional("OUTPUT_FILE", task.output_file);
    for (std::size_t index = task.first_download; index < task.attachments.size(); ++index)
        screen.fields()
            .add("DOWNLOADS")
            .set("NAME", task.attachments[index].name)
            .set("PATH", attachment_path(visit, index));
}

void show_rules(const Visit& visit, const report::Fields& fields, const Terms& terms) {
    const Settings& settings = visit.posting->settings;
    show_terms(visit, fields, terms);
    fields.set_optional(
        "RULE", visit.say(settings.counts_last ? "Your last attempt counts." : "Your best attempt counts."));
    if (terms.due && terms.closes != terms.due && settings.late.per_day > 0)
        fields.set_optional("RULE",
                            visit.say(fmt::format("Late work loses {:g}% a day, up to {:g}%.",
                                                  settings.late.per_day * 100, settings.late.cap * 100)));
    if (!visit.may.results)
        fields.set_optional("RULE", visit.say("Results are shown when the exam has ended."));
}

std::string attempts_text(const Visit& visit, const TaskScorecard& card) {
    const int limit = visit.posting->settings.attempts;
    return std::to_string(card.attempts.size()) + (limit > 0 ? " / " + std::to_string(limit) : "");
}

}  // namespace

Response home_page(Visit& visit) {
    const Screen screen(visit, "home.html", visit.say("Assignments"));
    bool has_any = false;
    for (const Posting& posting : visit.postings().all(visit.sql)) {
        const Disclosure may = disclosure_to(*visit.user, posting, visit.at);
        if (!may.assignment) continue;
        has_any = true;
        const report::Fields row =
            screen.fields().add("ASSIGNMENTS").set("NAME", title_of(*posting.outline, visit.language));
        row.set("PATH",
                path_of(posting.id) + (!visit.user->is_staff()                               ? ""
                                       : posting.settings.is_published && posting.is_ready() ? "/grid"
                                                                                             : "/settings"));
        row.set_optional("DRAFT", !posting.is_ready()             ? "not verified"
                                  : posting.settings.is_published ? ""
                                                                  : "not published");
        show_terms(visit, row, posting.terms_for(*visit.user));
        if (!visit.user->is_staff())
            show_total(row.add("SCORED"), disclosed_scorecard(visit.sql, posting, *visit.user, may).grade);
    }
    screen.fields().show_if(!has_any, "NONE");
    return screen.respond();
}

Response assignment_page(Visit& visit) {
    const Posting& posting = *visit.posting;
    const Screen screen(visit, "assignment.html", title_of(*posting.outline, visit.language));
    const Scorecard card = visit.scorecard(*visit.user);
    show_total(screen.fields(), card.grade);
    show_rules(visit, screen.fields(), posting.terms_for(*visit.user));
    for (const classroom::AppliedAdjustment& adjustment : card.grade.adjustments)
        screen.fields().set_optional("NOTE", visit.say.adjustment(adjustment));
    for (std::size_t index = 0; index < card.tasks.size(); ++index) {
        const TaskOutline& task = posting.outline->tasks[index];
        const report::Fields row = screen.fields()
                                       .add("PROBLEMS")
                                       .set("NAME", title_of(task, visit.language))
                                       .set("PATH", path_of(posting.id, task.id))
                                       .set("ATTEMPTS", attempts_text(visit, card.tasks[index]));
        show_grade(visit, row, card.grade.tasks[index]);
        for (const std::string& note : visit.say.score_notes(card.grade.tasks[index]))
            row.set_optional("REMARK", note);
    }
    return screen.respond();
}

Response problem_page(Visit& visit) {
    const TaskOutline& task = visit.task_outline();
    const Screen screen(visit, "problem.html", title_of(task, visit.language));
    const Scorecard card = visit.scorecard(*visit.user);
    const Terms terms = visit.posting->terms_for(*visit.user, visit.task);
    show_grade(visit, screen.fields(), card.grade.tasks[*visit.task]);
    show_rules(visit, screen.fields(), terms);
    show_statement(visit, screen);
    screen.fields()
        .set("PATH", path_of(visit.posting->id, task.id))
        .set("ATTEMPTS", attempts_text(visit, card.tasks[*visit.task]))
        .show_if(task.is_output_only, "OUTPUTS");

    auto latest = latest_of(visit.sql, visit.posting->id, visit.user->id, task.id);
    if (latest && visit.hides(*latest)) latest.reset();
    if (!task.is_output_only) show_editor(visit, screen, latest);
    show_attempt_warning(visit, screen.fields(), card.tasks[*visit.task]);
    if (latest && !latest->is_attempt()) show_result(visit, screen.fields(), *latest, *visit.user);
    show_history(visit, screen.fields(), card.tasks[*visit.task], *visit.user);
    return screen.respond();
}

Response attachment(Visit& visit) {
    const std::vector<KeptFile>& files = visit.task_outline().attachments;
    const auto index = static_cast<std::size_t>(parse_integer(visit.step).value_or(-1));
    if (index >= files.size()) refuse_as_missing();
    os::Fd file = visit.site.backstage.course.open_needed(files[index].digest);
    const std::string kind = os::extension_of(files[index].name);
    const std::string type = index >= visit.task_outline().first_download ? "application/octet-stream"
                             : kind == ".pdf"                             ? "application/pdf"
                             : kind == ".svg"                             ? "image/svg+xml"
                             : kind == ".jpg"                             ? "image/jpeg"
                                                                          : "image/" + kind.substr(1);
    // Always as a download, which an <img> ignores: an SVG opened as a page could run a script.
    return download(replace_all(files[index].name, "/", "-"), type, "", std::move(file));
}

}  // namespace judge::server
