#include "judge/problem/model/scoring.hpp"

#include <algorithm>

namespace judge {
namespace {

ScoreAggregator aggregator_of(const Problem& problem, const Result& result, Verdict doubt,
                              const GraderCallback& run_grader) {
    ScoreAggregator aggregator(problem, run_grader);
    for (std::size_t i = 0; i < result.tests.size() && !result.tests[i].is_check; ++i)
        aggregator.add(node_score_of(problem, i, result.tests[i], doubt));
    return aggregator;
}

bool is_judge_error(const TestResult& test) { return test.has_failed() && test.verdict == Verdict::JE; }

bool is_own_failure(const TestResult& test) { return test.has_failed() && !is_judge_error(test); }

}  // namespace

std::vector<std::size_t> reported_groups(const Problem& problem) {
    std::vector<bool> holds_tests(problem.groups.size());
    for (const TestSpec& test : problem.tests) holds_tests[test.group] = true;
    std::vector<std::size_t> reported;
    for (const Group& group : problem.groups) {
        const std::size_t above = group.parent ? reported[*group.parent] : 0;
        const bool stands_alone =
            !group.parent || (problem.groups[above].scoring == Scoring::sum && !holds_tests[above]);
        reported.push_back(stands_alone ? reported.size() : above);
    }
    return reported;
}

NodeScore node_score_of(const Problem& problem, std::size_t index, const TestResult& test, Verdict doubt) {
    const TestSpec& spec = problem.tests[index];
    Verdict verdict = test.verdict == Verdict::JE ? doubt : test.verdict;
    if (test.is_skipped) verdict = Verdict::WA;
    if (verdict != Verdict::AC) return {verdict, problem.groups[spec.group].reject_score};
    return {verdict, test.points.value_or(test.share.value_or(1) * *spec.points)};
}

void score(const Problem& problem, Result& result, const GraderCallback& run_grader) {
    // A judge error could have been a pass or a failure. The score stands only if both give the same, and no
    // program of the author's could have made it something else again.
    const ScoreAggregator worst = aggregator_of(problem, result, Verdict::WA, run_grader);
    const ScoreAggregator best = aggregator_of(problem, result, Verdict::AC, run_grader);
    const bool is_undecidable = (problem.has_output_validator() || problem.grader) &&
                                std::ranges::any_of(result.tests, is_judge_error);

    const std::vector<std::size_t> reported = reported_groups(problem);
    std::map<std::size_t, GroupResult> groups;
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        GroupResult& group = groups[reported[problem.tests[i].group]];
        ++group.tests;
        group.passed += !result.tests[i].is_skipped && result.tests[i].verdict == Verdict::AC ? 1 : 0;
    }
    result.groups.clear();
    for (auto& [index, group] : groups) {
        group.name = problem.groups[index].name;
        group.max_score = round_score(*problem.groups[index].points);
        if (!is_undecidable && worst.score_of(index) == best.score_of(index))
            group.score = round_score(worst.score_of(index));
        result.groups.push_back(std::move(group));
    }

    const auto failure = std::ranges::find_if(result.tests, is_own_failure);
    const bool is_certain = !is_undecidable && worst.total() == best.total();
    result.verdict = std::ranges::none_of(result.tests, &TestResult::has_failed) ? Verdict::AC
                     : is_certain && failure != result.tests.end()               ? failure->verdict
                                                                                 : Verdict::JE;
    result.score = result.verdict == Verdict::JE ? std::nullopt : std::optional(round_score(worst.total()));
    result.max_score = max_score_of_tests(problem);
}

double group_score(const Problem& problem, const Result& result, std::size_t group,
                   const GraderCallback& run_grader) {
    return round_score(aggregator_of(problem, result, Verdict::WA, run_grader).score_of(group));
}

}  // namespace judge
