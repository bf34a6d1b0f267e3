#include "judge/course/report/grade_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::report {
namespace {

constexpr std::size_t longest_list = 40;

void print_list(const Terminal& terminal, TextColor color, const std::string& title, const Strings& lines) {
    if (lines.empty()) return;
    terminal.line("\n" + terminal.paint(color, title));
    for (std::size_t i = 0; i < std::min(lines.size(), longest_list); ++i)
        terminal.line("  " + printable_line(lines[i]));
    if (lines.size() > longest_list)
        terminal.line(fmt::format("  and {} more, in the report", lines.size() - longest_list));
}

void print_grid(const Terminal& terminal, const ClassSummary& summary) {
    const auto who = [](const classroom::StudentGrade& grade) {
        return printable_line(clip(describe(grade.student), 48));
    };
    const auto width_of = [](const std::string& id) {
        return std::max<std::size_t>(display_width(printable_line(id)), 11) + 2;
    };
    std::size_t width = 0;
    for (const classroom::StudentGrade& grade : summary.grades)
        width = std::max(width, display_width(who(grade)) + 2);
    std::string heading(width + 2, ' ');
    for (const classroom::Task& task : summary.assignment.tasks)
        heading += padded(printable_line(task.problem.id), width_of(task.problem.id));
    terminal.line("\n" + terminal.paint(TextColor::faint, heading + "total"));
    for (const classroom::StudentGrade& grade : summary.grades) {
        std::string row = "  " + padded(who(grade), width);
        for (const classroom::TaskGrade& task : grade.tasks) {
            const std::string cell =
                task.verdict ? padded(to_string(*task.verdict), 4) + score_text(task.score) : style_of(task);
            row += terminal.paint(task.verdict ? color_of(*task.verdict) : TextColor::doubtful,
                                  padded(cell, width_of(task.problem)));
        }
        terminal.line(row + score_text(grade.score));
    }
}

}  // namespace

void print_alerts(const Terminal& terminal, const std::vector<classroom::Alert>& alerts) {
    for (const classroom::Alert& alert : alerts) {
        terminal.line(terminal.paint(TextColor::bad, "CHECK FIRST: " + printable_line(alert.message)));
        terminal.line("  Likely cause: " + printable_line(alert.likely_cause) + ".\n");
    }
}

void print_class(const Terminal& terminal, const ClassSummary& summary) {
    terminal.line(fmt::format("{}: {}; median {} of {}",
                              terminal.paint(TextColor::strong, printable_line(summary.assignment.title)),
                              summary.head_count(), score_text(summary.median()),
                              score_text(summary.assignment.max_score())));
    if (summary.grades.size() <= longest_list) print_grid(terminal, summary);
    Strings changes;
    for (const GradeChange& change : summary.changes) changes.push_back(describe(change));
    print_list(terminal, TextColor::strong, "Changed since the last grading", changes);
    print_list(terminal, TextColor::doubtful, "Needs your attention", summary.attention());
    if (std::ranges::any_of(summary.skipped_files, [](const auto& one) { return !one.remedies.empty(); }))
        terminal.line("  --dry-run shows the 'place:' lines that settle these.");
    if (!summary.alerts.empty())
        terminal.line(
            "\n" + terminal.paint(TextColor::bad, "Read CHECK FIRST, above, before you use these grades."));
    terminal.line(
        "\n" + terminal.paint(TextColor::faint, describe_protection(summary.isolation, summary.accounting)));
}

void print_replay(const Terminal& terminal, const std::vector<evaluate::PreparedProblem>& problems,
                  const classroom::GradedStudent& graded, const std::optional<Strings>& differences) {
    const classroom::StudentGrade& grade = graded.grade;
    for (std::size_t task = 0; task < problems.size(); ++task) {
        const classroom::TaskGrade& one = grade.tasks[task];
        terminal.line(
            terminal.paint(TextColor::strong,
                           printable_line(one.problem + ": " + (one.verdict ? one.file : style_of(one)))));
        if (const auto& judged = graded.judged[task]) {
            const RunText text(terminal, problems[task].problem);
            for (const TestResult& test : judged->result.tests) text.test(test);
            text.conclusion(judged->result);
        }
        terminal.line(
            fmt::format("in the assignment: {} / {}\n", score_text(one.score), score_text(one.max_score)));
    }
    terminal.line(
        printable_line(fmt::format("{}: {} / {}  {}", describe(grade.student), score_text(grade.score),
                                   score_text(grade.max_score), notes_on(grade))));
    if (!differences) terminal.line("There is no recorded grading to compare this with.");
    if (differences && differences->empty())
        terminal.line(
            "This is the same as the recorded grading: the source, tests, compiler, limits and verdicts.");
    if (differences)
        print_list(terminal, TextColor::doubtful, "Differences from the recorded grading", *differences);
}

void print_pairs(const Terminal& terminal, const std::vector<classroom::SimilarPair>& pairs,
                 std::size_t max) {
    for (std::size_t i = 0; i < std::min(pairs.size(), max); ++i) {
        terminal.line(printable_line(fmt::format("{:.2f}  {}  {}", pairs[i].score,
                                                 padded(describe(pairs[i].a), 24), describe(pairs[i].b))));
    }
    terminal.line(terminal.paint(
        TextColor::faint,
        pairs.empty() ? "No two submissions have anything in common."
                      : "These are pairs to read, not findings. --out FILE.html shows them side by side."));
}

}  // namespace judge::report
