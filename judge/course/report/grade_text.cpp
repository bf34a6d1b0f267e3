#include "judge/course/report/grade_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/course/report/grades_csv.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::report {
namespace {

constexpr std::size_t max_listed = 40;

void print_list(const Terminal& terminal, TextColor color, const std::string& title, const Strings& lines) {
    if (lines.empty()) return;
    terminal.heading(color, title);
    for (std::size_t i = 0; i < std::min(lines.size(), max_listed); ++i)
        terminal.line("  " + printable_line(lines[i]));
    if (lines.size() > max_listed)
        terminal.line(fmt::format("  and {} more, in the report", lines.size() - max_listed));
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
    terminal.heading(TextColor::faint, heading + "total");
    for (const classroom::StudentGrade& grade : summary.grades) {
        std::string row = "  " + padded(who(grade), width);
        for (const TaskGrade& task : grade.tasks) {
            const std::string cell =
                task.verdict ? padded(to_string(*task.verdict), 4) + score_text(task.score) : style_of(task);
            row += terminal.paint(task.verdict ? color_of(*task.verdict) : TextColor::doubtful,
                                  padded(cell, width_of(task.problem)));
        }
        terminal.line(row + score_text(grade.score));
    }
}

using classroom::DryRun;

void print_student(const Terminal& terminal, const DryRun::Student& student, std::size_t width) {
    terminal.line(TextColor::strong, printable_line(describe(student.grade.student)));
    for (std::size_t index = 0; index < student.files.size(); ++index) {
        const TaskGrade& task = student.grade.tasks[index];
        const int days = task.lateness.days;
        terminal.line("  " + padded(printable_line(task.problem), width) +
                      (task.status == TaskGrade::Status::graded
                           ? printable_line(join(student.files[index], ", "))
                           : terminal.paint(TextColor::doubtful, to_string(task.status))) +
                      (days > 0 ? "  (" + counted(days, "day") + " late)" : ""));
    }
}

/// Returns whether it printed a line for `place`.
bool print_doubts(const Terminal& terminal, const DryRun& run) {
    bool has_remedies = false;
    bool has_title = false;
    const auto print = [&](const std::string& doubt, const Strings& remedies) {
        if (!std::exchange(has_title, true)) terminal.heading(TextColor::doubtful, "Doubts");
        terminal.line("  " + printable_line(doubt));
        for (const std::string& line : remedies) terminal.line("      " + printable_line(line));
        has_remedies |= !remedies.empty();
    };
    for (const DryRun::Student& student : run.students) {
        const Strings& flags = student.grade.flags;
        for (const std::string& flag : flags)
            print(describe(student.grade.student) + ", " + flag,
                  &flag == &flags.back() ? student.remedies : Strings());
    }
    for (auto one = run.skipped_files.begin(); one != run.skipped_files.end(); ++one) {
        // The files of one folder share their lines, which go under the last.
        const bool is_last = one + 1 == run.skipped_files.end() || (one + 1)->remedies != one->remedies;
        if (one->is_unmatched)
            print(one->path + " would not be graded: " + one->reason_for_teacher(),
                  is_last ? one->remedies : Strings());
    }
    if (!has_title) terminal.line("\nNothing is in doubt.");
    return has_remedies;
}

}  // namespace

void print_alerts(const Terminal& terminal, const std::vector<classroom::Alert>& alerts) {
    for (const classroom::Alert& alert : alerts) {
        terminal.line(TextColor::bad, "CHECK FIRST: " + printable_line(alert.message));
        terminal.line("  Likely cause: " + printable_line(alert.likely_cause) + ".\n");
    }
}

void print_class(const Terminal& terminal, const ClassSummary& summary) {
    terminal.line(fmt::format("{}: {}; median {} of {}",
                              terminal.paint(TextColor::strong, printable_line(summary.assignment.title)),
                              summary.head_count().english(), score_text(summary.median()),
                              score_text(summary.assignment.max_score())));
    if (summary.grades.size() <= max_listed) print_grid(terminal, summary);
    print_list(terminal, TextColor::strong, "Changed since the last grading", summary.change_lines());
    print_list(terminal, TextColor::doubtful, "Needs your attention", summary.attention());
    if (std::ranges::any_of(summary.skipped_files, [](const auto& one) { return !one.remedies.empty(); }))
        terminal.line("  --dry-run shows the 'place:' lines that settle these.");
    if (!summary.alerts.empty())
        terminal.heading(TextColor::bad, "Read CHECK FIRST, above, before you use these grades.");
    terminal.heading(TextColor::faint, describe_protection(summary.isolation, summary.accounting));
}

void print_replay(const Terminal& terminal, const std::vector<evaluate::PreparedProblem>& problems,
                  const classroom::GradedStudent& graded, const std::optional<Strings>& differences) {
    const classroom::StudentGrade& grade = graded.grade;
    for (std::size_t task = 0; task < problems.size(); ++task) {
        const TaskGrade& one = grade.tasks[task];
        terminal.line(TextColor::strong,
                      printable_line(one.problem + ": " + (one.verdict ? one.file : style_of(one))));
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
    if (!differences) return terminal.line("There is no recorded grading to compare this with.");
    if (differences->empty())
        terminal.line(
            "This is the same as the recorded grading: the source, tests, compiler, limits and verdicts.");
    print_list(terminal, TextColor::doubtful, "Differences from the recorded grading", *differences);
}

void print_pairs(const Terminal& terminal, const std::vector<classroom::SimilarPair>& pairs,
                 std::size_t max) {
    for (std::size_t i = 0; i < std::min(pairs.size(), max); ++i) {
        terminal.line(printable_line(fmt::format("{:.2f}  {}  {}", pairs[i].score,
                                                 padded(describe(pairs[i].a), 24), describe(pairs[i].b))));
    }
    terminal.line(TextColor::faint,
                  pairs.empty()
                      ? "No two submissions have anything in common."
                      : "These are pairs to read, not findings. --out FILE.html shows them side by side.");
}

void print_dry_run(const Terminal& terminal, const classroom::Assignment& assignment, const DryRun& run) {
    const auto missing =
        std::ranges::count_if(run.students, [](const auto& one) { return one.grade.is_missing(); });
    terminal.line(fmt::format("{}: {}{}, from a {} download\n",
                              terminal.paint(TextColor::strong, printable_line(assignment.title)),
                              counted(run.students.size(), "student"),
                              missing > 0 ? fmt::format(", {} missing", missing) : "", run.layout));
    std::size_t width = 0;
    for (const classroom::Task& task : assignment.tasks)
        width = std::max(width, display_width(printable_line(task.problem.id)) + 2);
    for (const DryRun::Student& student : run.students) print_student(terminal, student, width);
    if (print_doubts(terminal, run)) {
        terminal.line("\nTo settle a doubt, copy the line that is right under 'place:' in the assignment.");
        if (assignment.path == assignment.tasks[0].problem.path)
            terminal.line(
                printable(fmt::format("A problem has no 'place:', so grade with an assignment's file:\n"
                                      "  format: 1\n  problems: [{{problem: {}}}]\n  place:",
                                      json_string(assignment.path))));
    }
    terminal.line(TextColor::faint, "\nThis was a dry run: nothing was run or written.");
}

}  // namespace judge::report
