#include <fmt/core.h>

#include <algorithm>

#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/problem/statement/render.hpp"

namespace judge::server {
namespace {

std::string attachment_path(const RequestContext& context, std::size_t index) {
    return path_of(context.assignment->id, context.task_manifest().id) + "/files/" + std::to_string(index);
}

/// A sample of which nothing may be shown can still be tried.
void show_sections(const RequestContext& context, const HtmlView& view,
                   const std::vector<statement::Section>& sections) {
    const TaskManifest& task = context.task_manifest();
    std::vector<classroom::TestText> samples = task.samples;
    std::erase_if(samples, [](const auto& sample) {
        return sample.input.empty() && sample.answer.empty() && sample.details.sections.empty();
    });

    std::size_t shown = 0;
    for (const statement::Section& section : sections) {
        const TemplateContext fields = view.add("SECTIONS").set("STATEMENT", section.html);
        fields.show_if(&section == &sections.back(), "LAST");
        const std::size_t end =
            section.samples == statement::Section::Samples::next ? shown + 1 : samples.size();
        for (; shown < std::min(end, samples.size()); ++shown) {
            const classroom::TestText& sample = samples[shown];
            const TemplateContext boxes =
                fields.add("SAMPLES").set("NAME", context.translate("Sample {1}", shown + 1));
            std::vector<TestDetails::Section> parts = sample.details.sections;
            if (parts.empty() || !sample.input.empty())
                parts.push_back({task.summary.input_heading(), sample.input});
            if (!sample.details.ignores_output)
                parts.push_back({task.summary.answer_heading(), sample.answer});
            for (const TestDetails::Section& part : parts)
                boxes.add("BOXES").set("HEADING", context.translate(part.heading)).set("TEXT", part.text);
        }
    }
    const auto has_maths = [](const auto& section) { return contains(section.html, "<x-equation"); };
    if (std::ranges::any_of(sections, has_maths)) view.use("MATHS");
}

void show_statement(const RequestContext& context, const HtmlView& view) {
    const TaskManifest& task = context.task_manifest();
    std::map<std::string, std::string> paths;
    for (std::size_t index = 0; index < task.attachments.size(); ++index)
        paths.emplace(task.attachments[index].name, attachment_path(context, index));
    const auto path_by_name = [&](const std::string& name, statement::Use) {
        return paths.contains(name) ? paths.at(name) : "";
    };
    std::vector<statement::Section> sections(1);
    if (!task.statements.empty()) {
        const auto own = std::ranges::find(task.statements, context.language, &StatementText::language);
        const StatementText& chosen = own != task.statements.end() ? *own : task.statements[0];
        sections = statement::render(chosen.format, chosen.text, chosen.language, path_by_name);
        view.set("STATEMENT_LANGUAGE", chosen.language)
            .set_optional("PDF", path_by_name(chosen.language + ".pdf", statement::Use::link));
    }
    show_sections(context, view, sections);
    if (task.is_function()) {
        const TemplateContext function = view.add("FUNCTION");
        for (const LanguageChoice& choice : task.languages)
            function.add("DECLARATIONS").set("LABEL", choice.title).set("TEXT", choice.declaration);
    }
    view.set_optional("REQUIRED", join(task.required_files, ", "));
    view.set_optional("INPUT_FILE", task.input_file).set_optional("OUTPUT_FILE", task.output_file);
    for (std::size_t index = task.first_download; index < task.attachments.size(); ++index)
        view.add("DOWNLOADS")
            .set("NAME", task.attachments[index].name)
            .set("PATH", attachment_path(context, index));
}

void show_rules(const RequestContext& context, const TemplateContext& fields,
                const StudentDeadlines& deadlines) {
    const Settings& settings = context.assignment->settings;
    show_deadlines(context, fields, deadlines);
    fields.set_optional("RULE", context.translate(settings.counts_last ? tr("Your last attempt counts.")
                                                                       : tr("Your best attempt counts.")));
    if (deadlines.due && deadlines.closes != deadlines.due && settings.late.per_day > 0)
        fields.set_optional("RULE", context.translate("Late work loses {1}% a day, up to {2}%.",
                                                      fmt::format("{:g}", settings.late.per_day * 100),
                                                      fmt::format("{:g}", settings.late.cap * 100)));
    if (!context.disclosure.results)
        fields.set_optional("RULE", context.translate("Results are shown when the exam has ended."));
}

std::string attempts_text(const RequestContext& context, const TaskScorecard& card) {
    const int limit = context.assignment->settings.attempts;
    return std::to_string(card.attempts.size()) + (limit > 0 ? " / " + std::to_string(limit) : "");
}

}  // namespace

Response assignment_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const HtmlView view(context, "assignment.html", title_of(*assignment.manifest, context.language));
    const Scorecard card = context.scorecard(*context.user);
    show_total(view, card.grade);
    show_rules(context, view, assignment.deadlines_for(*context.user));
    for (const classroom::AppliedAdjustment& adjustment : card.grade.adjustments)
        view.set_optional("NOTE", context.translate.adjustment(adjustment));
    for (std::size_t index = 0; index < card.tasks.size(); ++index) {
        const TaskManifest& task = assignment.manifest->tasks[index];
        const TemplateContext row = view.add("PROBLEMS")
                                        .set("NAME", title_of(task, context.language))
                                        .set("PATH", path_of(assignment.id, task.id))
                                        .set("ATTEMPTS", attempts_text(context, card.tasks[index]));
        show_grade(context, row, card.grade.tasks[index]);
        show_marks(context, row, index, card);
        for (const std::string& note : context.translate.score_notes(card.grade.tasks[index]))
            row.set_optional("REMARK", note);
    }
    return view.respond();
}

Response problem_page(RequestContext& context) {
    const TaskManifest& task = context.task_manifest();
    const HtmlView view(context, "problem.html", title_of(task, context.language));
    const Scorecard card = context.scorecard(*context.user);
    const StudentDeadlines deadlines = context.assignment->deadlines_for(*context.user, context.task);
    show_grade(context, view, card.grade.tasks[*context.task]);
    show_rules(context, view, deadlines);
    show_statement(context, view);
    view.set("PATH", path_of(context.assignment->id, task.id))
        .set("ATTEMPTS", attempts_text(context, card.tasks[*context.task]))
        .show_if(task.is_output_only, "OUTPUTS");

    auto latest = latest_of(context.sql, context.assignment->id, context.user->id, task.id);
    if (latest && context.hides(*latest)) latest.reset();
    if (!task.is_output_only) show_editor(context, view, latest);
    show_attempt_warning(context, view, card.tasks[*context.task]);
    view.use("WORKSPACE");
    view.show_if(!latest, "NO_RESULT");
    if (latest) show_result(context, view, *latest, *context.user);
    show_marks(context, view, *context.task, card);
    show_own_appeals(context, view);
    show_history(context, view, card.tasks[*context.task], *context.user);
    return view.respond();
}

Response attachment(RequestContext& context) {
    const std::vector<StoredFile>& files = context.task_manifest().attachments;
    const auto index = static_cast<std::size_t>(parse_integer(context.parameter).value_or(-1));
    if (index >= files.size()) throw_not_found();
    os::Fd file = context.app.data.open_needed(files[index].digest);
    const bool is_offered = index >= context.task_manifest().first_download;
    const std::string type = is_offered ? "application/octet-stream" : type_to_show(files[index].name);
    // Always as a download, which an <img> ignores: an SVG opened as a page could run a script.
    return download(replace_all(files[index].name, "/", "-"), type, "", std::move(file));
}

}  // namespace judge::server
