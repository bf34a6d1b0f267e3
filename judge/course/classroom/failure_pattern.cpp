#include "judge/course/classroom/failure_pattern.hpp"

#include <algorithm>

#include "judge/common/base/packing.hpp"

namespace judge::classroom {

std::optional<FailurePattern> failure_pattern_of(const Result& result) {
    if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) return std::nullopt;
    std::vector<Verdict> verdicts(result.tests.size());
    std::ranges::transform(result.tests, verdicts.begin(), &TestResult::verdict);
    const TestResult* first = result.deciding_test();
    const auto failed = std::ranges::count_if(result.tests, &TestResult::has_failed);
    return FailurePattern{key_of(verdicts), result.verdict,
                          first == nullptr
                              ? "does not compile"
                              : "the same " + counted(failed, "test") + ", starting with " + first->label()};
}

}  // namespace judge::classroom
