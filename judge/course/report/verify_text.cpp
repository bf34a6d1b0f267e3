#include "judge/course/report/verify_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"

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
                was_run |= test.group == group.name && !test.is_skipped;
                if (test.group == group.name && test.has_failed() && verdict == Verdict::AC)
                    verdict = test.verdict;
                if (test.group == group.name) slowest = std::max(slowest, test.time);
            }
            row += padded(was_run ? fmt::format("{} {}", to_string(verdict), to_string(slowest)) : "-",
                          column(group.name));
        }
        terminal.block(row + remark_on(check), 2);
    }
}

}  // namespace

void print_verification(const Terminal& terminal, const authoring::Verification& verification) {
    const std::string status_text = verification.is_ok() ? terminal.paint(TextColor::good, "ok")
                                                         : terminal.paint(TextColor::bad, "FAILED");
    terminal.line(fmt::format("{}: {} ({})",
                              terminal.paint(TextColor::strong, printable_line(verification.id)), status_text,
                              counted(verification.test_count, "test")));
    terminal.block(printable(verification.judge_error), 2);
    print_table(terminal, verification);
    if (verification.time_limit_is_derived)
        return terminal.line("  time limit: " + to_string(verification.time_limit) +
                             ", derived on this machine");
    if (!verification.proposed_time_limit) return;
    const std::string bound = !verification.fastest_too_slow ? ""
                                                             : "; the fastest too-slow one needs at least " +
                                                                   to_string(*verification.fastest_too_slow);
    terminal.line("  proposed time limit: " + to_string(*verification.proposed_time_limit) +
                  " or more, twice what the slowest right solution needs" + bound);
}

}  // namespace judge::report
