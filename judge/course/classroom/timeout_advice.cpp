#include "judge/course/classroom/timeout_advice.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"

namespace judge::classroom {

void TimeoutCounter::add(const Result& result) {
    std::size_t own = 0;
    for (const TestResult& test : result.tests) {
        in_all_tests_ += test.wall;
        if (!test.has_failed() || test.verdict != Verdict::TLE) continue;
        in_timeouts_ += test.wall;
        ++own;
    }
    timeouts_ += own;
    most_in_a_submission_ = std::max(most_in_a_submission_, own);
}

std::optional<Diagnostic> TimeoutCounter::advice(const Problem& problem) const {
    if (2 * in_timeouts_ <= in_all_tests_ || timeouts_ <= 3) return std::nullopt;
    Strings keys;
    Strings flags;
    if (problem.reference && !problem.time_rule && problem.limits.time > 500ms) {
        keys.emplace_back("time: auto");
        flags.emplace_back("--time-limit auto");
    }
    if (!problem.limits.max_timeouts && most_in_a_submission_ > 3) {
        keys.emplace_back("max_timeouts: 3");
        flags.emplace_back("--max-timeouts 3");
    }
    if (keys.empty()) return std::nullopt;
    return Diagnostic{{problem.path},
                      counted(timeouts_, "timeout") + " took most of the time that the tests of " +
                          in_quotes(problem.id) + " ran for",
                      "to grade faster, set 'limits: {" + join(keys, ", ") + "}' or pass " +
                          join(flags, " ") + "; that can lower the scores of slow programs",
                      Severity::warning};
}

}  // namespace judge::classroom
