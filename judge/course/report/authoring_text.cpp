#include "judge/course/report/authoring_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::report {
namespace {

std::string remark_on(const authoring::SolutionCheck& check) {
    const TestResult* test = check.result.deciding_test();
    const std::string mismatch = check.is_ok() ? "" : printable_line(check.mismatch) + "; ";
    if (test == nullptr && !check.result.tests.empty())
        return check.is_ok() ? "" : printable_line(check.mismatch);
    if (test == nullptr) return mismatch + excerpt(check.result.message.english(), check.is_ok() ? 1 : 8);
    return mismatch + "on " + printable_line(test->label()) +
           (check.is_ok() ? "" : ": " + printable_line(test->message));
}

/// A row for each solution, with its verdict and slowest time in each group.
void print_table(const Terminal& terminal, const authoring::Verification& verification) {
    const auto column = [](const std::string& group) {
        return std::max<std::size_t>(display_width(group), 11) + 2;
    };
    std::size_t width = 0;
    std::string heading;
    for (const auto& check : verification.solutions) {
        width = std::max(width, display_width(printable_line(check.source)));
        if (!heading.empty()) continue;
        for (const GroupResult& group : check.result.groups)
            heading += padded(printable_line(group.name), column(group.name));
    }
    if (!heading.empty())
        terminal.line(std::string(width + 9, ' ') + terminal.paint(TextColor::faint, heading));
    for (const auto& check : verification.solutions) {
        std::string row = padded(printable_line(check.source), width + 2) +
                          terminal.paint(check.is_ok() ? TextColor::good : TextColor::bad,
                                         padded(to_string(check.result.verdict), 5));
        for (const GroupResult& group : check.result.groups) {
            Verdict verdict = Verdict::AC;
            Duration slowest{};
            bool was_run = false;
            for (const TestResult& test : check.result.tests) {
                if (test.group != group.name) continue;
                was_run |= !test.is_skipped;
                if (test.has_failed() && verdict == Verdict::AC) verdict = test.verdict;
                slowest = std::max(slowest, test.time);
            }
            row += padded(was_run ? fmt::format("{} {}", to_string(verdict), to_string(slowest)) : "-",
                          column(group.name));
        }
        terminal.block(row + remark_on(check), 2);
    }
}

}  // namespace

void print_stress(const Terminal& terminal, const authoring::StressResult& result) {
    if (!result.obstacle.empty())
        return terminal.line("There is no smallest failing input to show: " + result.obstacle + ".");
    if (!result.found)
        return terminal.line(
            fmt::format("No failing input was found in {} tries.{}", result.tried,
                        result.tried < 100 ? " That is few; if there are more inputs, raise --budget." : ""));
    const Outcome& outcome = result.found->outcome;
    terminal.line(
        terminal.paint(TextColor::strong, "The smallest input we found on which your program fails") +
        fmt::format(" ({} tried)", result.tried));
    terminal.line("  " + terminal.paint(TextColor::bad, to_string(outcome.verdict)) + ": " +
                  printable_line(outcome.message));
    print_transcript(terminal, *outcome.transcript,
                     !result.found->input.starts_with(outcome.transcript->input));
}

void print_hardening(const Terminal& terminal, const authoring::Hardening& hardening,
                     const std::vector<GradeChange>& changes, const std::string& written_to,
                     bool has_searched) {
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
    for (const Target& target : hardening.targets) {
        if (target.kind == Target::Kind::submission && target.status == Status::does_not_compile)
            terminal.line(printable_line(target.name) + " does not compile");
    }
    for (const authoring::Dispute& dispute : hardening.disputes) {
        terminal.heading(TextColor::strong, printable_line("Disputed: " + dispute.test.name));
        terminal.block(excerpt(dispute.test.input, 8, 100), 4);
        terminal.line(
            fmt::format("  {} of {} print{}", dispute.agreeing, dispute.agreeing + dispute.dissenters.size(),
                        dispute.has_majority() ? "" : " this, which is no majority and makes no test"));
        terminal.block(excerpt(dispute.test.answer.value_or(""), 8, 100), 4);
        terminal.line("  dissenting: " + printable_line(join(dispute.dissenters, ", ")));
    }
    for (const authoring::NewTest& test : hardening.tests) {
        if (test.answer) continue;
        terminal.heading(TextColor::strong, printable_line("New test " + test.group + "/" + test.name));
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
                          (has_searched ? ", which no input that was tried tells from the reference"
                                        : ", which pass every test"));
        terminal.line("  " + printable_line(target.name));
    }
    if (!changes.empty()) terminal.heading(TextColor::strong, "Scores that the new tests change");
    for (const GradeChange& change : changes) terminal.line("  " + printable_line(describe(change)));
    if (hardening.tests.empty()) return;
    if (!hardening.disputes.empty())
        terminal.line(
            "\nA majority can be wrong. Check that each input is allowed and each answer right; you can edit "
            "or delete an added test.");
    terminal.line(written_to.empty() ? "\nRun it again with --write to add the new tests."
                                     : "\nAdded " + counted(hardening.tests.size(), "test") + " in " +
                                           printable_line(written_to));
}

void print_verification(const Terminal& terminal, const authoring::Verification& verification) {
    const std::string status = verification.is_ok() ? terminal.paint(TextColor::good, "ok")
                                                    : terminal.paint(TextColor::bad, "FAILED");
    terminal.line(fmt::format("{}: {} ({})",
                              terminal.paint(TextColor::strong, printable_line(verification.id)), status,
                              counted(verification.test_count, "test")));
    terminal.block(printable(verification.judge_error), 2);
    print_table(terminal, verification);
    if (verification.time_limit_is_derived)
        return terminal.line("  time limit: " + to_string(verification.time_limit) +
                             ", derived on this machine");
    if (!verification.proposed_time_limit) return;
    const auto too_slow = verification.fastest_too_slow;
    const std::string bound =
        too_slow ? "; the fastest too-slow one needs at least " + to_string(*too_slow) : "";
    terminal.line("  proposed time limit: " + to_string(*verification.proposed_time_limit) +
                  " or more, twice what the slowest right solution needs" + bound);
}

}  // namespace judge::report
