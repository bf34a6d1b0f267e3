#include "judge/course/report/authoring_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::report {

void print_stress(const Terminal& terminal, const authoring::StressResult& result) {
    if (!result.obstacle.empty())
        return terminal.line("There is no smallest failing input to show: " + result.obstacle + ".");
    if (!result.found)
        return terminal.line(fmt::format("No failing input was found in {} tries.", result.tried));
    const Outcome& outcome = result.found->outcome;
    terminal.line(
        terminal.paint(TextColor::strong, "The smallest input we found on which your program fails") +
        fmt::format(" ({} tried)", result.tried));
    terminal.line("  " + terminal.paint(TextColor::bad, to_string(outcome.verdict)) + ": " +
                  printable_line(outcome.message));
    print_transcript(terminal, *outcome.transcript);
}

void print_hardening(const Terminal& terminal, const authoring::Hardening& hardening,
                     const std::vector<GradeChange>& changes, const std::string& written_to) {
    using authoring::Target;
    using Status = Target::Status;
    for (const auto& [kind, noun] : {std::pair(Target::Kind::mutant, "mutant"),
                                     {Target::Kind::listed, "listed wrong solution"},
                                     {Target::Kind::submission, "submission"}}) {
        const auto count = [&, wanted = kind](Status status) {
            return std::ranges::count_if(hardening.targets, [&](const Target& one) {
                return one.kind == wanted && one.status == status;
            });
        };
        const auto all = count(Status::caught) + count(Status::newly_caught) + count(Status::survived);
        if (all > 0)
            terminal.line(fmt::format("{}: {} caught, {} newly caught, {} survived", counted(all, noun),
                                      count(Status::caught), count(Status::newly_caught),
                                      count(Status::survived)));
    }
    for (const authoring::NewTest& test : hardening.tests) {
        terminal.line("\n" + terminal.paint(TextColor::strong,
                                            printable_line("New test " + test.group + "/" + test.name)));
        terminal.block(excerpt(test.input, 8, 100), 4);
        for (const Target& target : hardening.targets) {
            if (target.test == test.group + "/" + test.name)
                terminal.line("  catches " + printable_line(target.name));
        }
    }
    bool has_heading = false;
    for (const Target& target : hardening.targets) {
        if (target.status != Status::survived || target.kind == Target::Kind::submission) continue;
        if (!std::exchange(has_heading, true))
            terminal.line("\n" + terminal.paint(TextColor::strong, "Survivors") +
                          ", which no input that was tried tells from the reference");
        terminal.line("  " + printable_line(target.name));
    }
    if (!changes.empty())
        terminal.line("\n" + terminal.paint(TextColor::strong, "Scores that the new tests change"));
    for (const GradeChange& change : changes) terminal.line("  " + printable_line(describe(change)));
    if (hardening.tests.empty()) return;
    terminal.line(written_to.empty() ? "\nRun it again with --write to add the new tests."
                                     : "\nAdded " + counted(hardening.tests.size(), "test") + " in " +
                                           printable_line(written_to));
}

}  // namespace judge::report
