#pragma once

#include "judge/problem/model/points.hpp"
#include "judge/problem/model/result.hpp"
#include "judge/problem/model/score_aggregator.hpp"

namespace judge {

/// For each group, the one that its tests are reported under: the highest above it that is more than a plain
/// sum of subgroups. The scores of those add up to the whole.
std::vector<std::size_t> reported_groups(const Problem& problem);

/// What a test gives a ScoreAggregator. `doubt` is what a judge error stands for.
NodeScore node_score_of(const Problem& problem, std::size_t index, const TestResult& test, Verdict doubt);

/// Sets the verdict, score and groups of `result` from its tests, which match the problem's one for one.
void score(const Problem& problem, Result& result, const GraderCallback& run_grader = nullptr);

/// The score of one group.
double group_score(const Problem& problem, const Result& result, std::size_t group,
                   const GraderCallback& run_grader);

}  // namespace judge
