#include "judge/server/jobs/outlining.hpp"

#include "judge/base/encoding.hpp"
#include "judge/base/pattern.hpp"
#include "judge/os/files.hpp"
#include "judge/os/paths.hpp"
#include "judge/prepare/prepare.hpp"
#include "judge/toolchain/declaration.hpp"

namespace judge::server {
namespace {

constexpr Bytes largest_attachment = 32_MiB;

std::vector<LanguageChoice> choices_for(const Problem& problem, toolchain::Toolchain& toolchain) {
    std::vector<LanguageChoice> choices;
    for (const Language& language : *problem.languages) {
        if (problem.is_output_only || !problem.allows(language) ||
            (problem.function && language.function.run.empty()))
            continue;
        try {
            toolchain.tool_for(language);
        } catch (const toolchain::MissingTool&) {
            continue;
        }
        Strings companions = language.companions;
        companions.insert(companions.end(), language.also_compiles.begin(), language.also_compiles.end());
        choices.push_back({language.name, language.title, language.extensions, companions,
                           language.time_for(problem.limits.time), language.memory_for(problem.limits.memory),
                           problem.function ? toolchain::declaration_of(*problem.function, language) : ""});
    }
    if (choices.empty() && !problem.is_output_only)
        throw Mistake({problem.path}, "none of this problem's languages is installed on the server",
                      "see 'judge doctor' there");
    return choices;
}

void add_statement(const Statement& statement, TaskOutline& task, Course& course) {
    const std::string bytes = os::read_user_file(statement.path, largest_attachment);
    const std::string format = os::extension_of(statement.path);
    if (format == ".pdf") task.attachments.push_back(course.keep(statement.language + ".pdf", bytes));
    const std::string& text =
        task.statements
            .emplace_back(StatementText{statement.language, format,
                                        format == ".pdf" ? "" : decode_text(bytes).value_or("")})
            .text;
    static const Pattern picture(R"([({<]([^(){}<>\s]+\.(?:png|jpe?g|gif|svg|webp))\b)", true);
    const std::string folder = os::real_path(os::parent_of(statement.path));
    for (const std::string_view name : picture.captures(text)) {
        const std::string path = os::resolve(folder, std::string(name));
        if (os::is_plain_file(path) && os::is_within(os::real_path(path), os::parent_of(folder)))
            task.attachments.push_back(
                course.keep(std::string(name), os::read_user_file(path, largest_attachment)));
    }
}

TaskOutline task_outline(const classroom::Task& source, toolchain::Toolchain& toolchain, Course& course) {
    prepare::Workbench workbench(toolchain, source.problem);
    const evaluate::PreparedProblem prepared = prepare::prepare(workbench);
    const Problem& problem = prepared.problem;
    if (!problem.has_full_marks)
        throw Mistake({problem.path}, "this problem's scores make no grade",
                      "give it 'scoring: per-test' in an assignment, to count the tests that pass");
    TaskOutline task{.id = problem.id,
                     .face = report::face_of(problem),
                     .points = source.points,
                     .languages = choices_for(problem, toolchain),

                     .input_file = problem.input_file,
                     .output_file = problem.output_file,
                     .is_output_only = problem.is_output_only,
                     .runs_alone = !problem.interactor && problem.most_passes == 1,
                     .recipe = recipe_of(prepared)};
    for (const Statement& statement : problem.statements) add_statement(statement, task, course);
    task.first_download = task.attachments.size();
    for (const std::string& path : source.starter) {
        for (const toolchain::SourceFile& file : toolchain::read_files(path))
            task.attachments.push_back(course.keep(file.name, file.bytes));
    }
    for (std::size_t index = 0; index < prepared.data.size(); ++index) {
        const evaluate::TestData& test = prepared.data[index];
        if (problem.tests[index].is_visible)
            task.samples.push_back({test.input.read(classroom::shown_of_visible_test),
                                    test.answer.read(classroom::shown_of_visible_test)});
        // Where outputs are handed in, the inputs are the task.
        if (problem.is_output_only)
            task.attachments.push_back(
                course.keep(problem.label_of(problem.tests[index]) + ".in", test.input.read()));
    }
    return task;
}

/// A teacher who retypes the due time means the zone that it was written for.
std::string zone_of(const classroom::Assignment& assignment) {
    static const Pattern named(R"([A-Za-z]+/[\w/+-]+)");
    const auto match =
        assignment.due && assignment.time_zone.empty() ? named.find(assignment.due->text) : std::nullopt;
    return match ? std::string(match->front()) : assignment.time_zone;
}

}  // namespace

Outline outline_of(const Shelf::Loaded& loaded, toolchain::Toolchain& toolchain, Course& course) {
    const classroom::Assignment& assignment = loaded.assignment;
    Outline outline{assignment.title,       {},
                    assignment.due,         zone_of(assignment),
                    assignment.late,        assignment.extensions,
                    assignment.adjustments, assignment.feedback.search_budget > Duration{}};
    for (const classroom::Task& task : assignment.tasks)
        outline.tasks.push_back(task_outline(task, toolchain, course));
    return outline;
}

}  // namespace judge::server
