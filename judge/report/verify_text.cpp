#include "judge/report/verify_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/base/printable.hpp"

namespace judge::report {
namespace {

std::string remark_on(const authoring::SolutionCheck& check) {
    const Result& result = check.result;
    if (const TestResult* test = result.deciding_test()) {
        return "on " + printable_line(test->label()) +
               (check.is_ok() ? "" : ": " + printable_line(test->message));
    }
    if (result.verdict != Verdict::AC) return excerpt(result.message, check.is_ok() ? 1 : 8);
    Duration slowest{};
    for (const TestResult& test : result.tests) slowest = std::max(slowest, test.time);
    return fmt::format("slowest {} of {}", to_string(slowest), to_string(result.provenance.time_limit));
}

}  // namespace

std::string describe_expected(const std::vector<Verdict>& expected) {
    Strings names;
    for (const Verdict verdict : expected) names.emplace_back(to_string(verdict));
    return join(names, " or ");
}

void print_verification(const Terminal& terminal, const authoring::Verification& verification) {
    const std::string standing =
        verification.is_ok() ? terminal.paint(Ink::good, "ok") : terminal.paint(Ink::bad, "FAILED");
    terminal.line(fmt::format("{}: {} ({})", terminal.paint(Ink::strong, printable_line(verification.id)),
                              standing, counted(verification.test_count, "test")));
    terminal.block(printable(verification.judge_error), 2);
    std::size_t width = 0;
    for (const auto& check : verification.solutions)
        width = std::max(width, display_width(printable_line(check.source)));
    for (const auto& check : verification.solutions) {
        const std::string verdict =
            terminal.paint(check.is_ok() ? Ink::good : Ink::bad, padded(to_string(check.result.verdict), 3));
        const std::string surprise =
            check.is_ok() ? "" : "expected " + describe_expected(check.expected) + "; ";
        terminal.block(fmt::format("{}  {}  {}{}", padded(printable_line(check.source), width), verdict,
                                   surprise, remark_on(check)),
                       2);
    }
}

}  // namespace judge::report
