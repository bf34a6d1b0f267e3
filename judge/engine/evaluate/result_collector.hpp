#pragma once

#include <mutex>

#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/problem/model/score_aggregator.hpp"

namespace judge::evaluate {

/// Collects outcomes that finish in any order, and passes them on in test order. Which tests count as skipped
/// depends only on the outcomes before them, so it is the same for any job count. Any thread may call it.
class ResultCollector {
public:
    ResultCollector(const PreparedProblem& prepared, const Options& options);

    /// False if it is already known that the test will be skipped.
    bool is_wanted(std::size_t index);
    /// No outcome for a test that was not run.
    void add(std::size_t index, std::optional<Outcome> outcome);

    std::vector<TestResult> results;

private:
    bool skips(std::size_t index) const;
    void pass_on(std::size_t index);

    const Problem& problem_;
    const Options& options_;
    const std::vector<std::size_t> reported_;
    std::mutex mutex_;
    ScoreAggregator aggregator_;
    std::map<std::size_t, std::optional<Outcome>> waiting_;
    std::vector<std::size_t> failed_groups_;
    bool has_given_up_ = false;
};

}  // namespace judge::evaluate
