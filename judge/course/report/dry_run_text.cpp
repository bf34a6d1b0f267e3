#include "judge/course/report/dry_run_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::report {
namespace {

using classroom::DryRun;
using classroom::TaskGrade;

void print_remedies(const Terminal& terminal, const Strings& remedies) {
    for (const std::string& line : remedies) terminal.line("      " + printable_line(line));
}

void print_student(const Terminal& terminal, const DryRun::Student& student, std::size_t width) {
    terminal.line(terminal.paint(TextColor::strong, printable_line(describe(student.grade.student))));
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
        if (!std::exchange(has_title, true))
            terminal.line("\n" + terminal.paint(TextColor::doubtful, "Doubts"));
        terminal.line("  " + printable_line(doubt));
        print_remedies(terminal, remedies);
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
    terminal.line(terminal.paint(TextColor::faint, "\nThis was a dry run: nothing was run or written."));
}

}  // namespace judge::report
