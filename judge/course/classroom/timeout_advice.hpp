#pragma once

#include "judge/problem/model/problem.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::classroom {

/// Adds up where the time of one problem's tests went, over a class.
class TimeoutCounter {
public:
    void add(const Result& result);
    /// What to set, if timeouts took most of the time and a setting would shorten them.
    std::optional<Diagnostic> advice(const Problem& problem) const;

private:
    Duration in_all_tests_{};
    Duration in_timeouts_{};
    std::size_t timeouts_ = 0;
    std::size_t most_in_a_submission_ = 0;
};

}  // namespace judge::classroom
