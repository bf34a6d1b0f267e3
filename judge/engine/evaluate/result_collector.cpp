#include "judge/engine/evaluate/result_collector.hpp"

#include <fmt/core.h>

#include "judge/engine/evaluate/grader.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::evaluate {

ResultCollector::ResultCollector(const PreparedProblem& prepared, const Options& options)
    : problem_(prepared.problem),
      options_(options),
      reported_(reported_groups(problem_)),
      aggregator_(problem_, grader_of(prepared)) {}

bool ResultCollector::skips(std::size_t index) const {
    if (has_given_up_ || contains(failed_groups_, problem_.tests[index].group)) return true;
    if (options_.skips == Skips::hidden_tests) return !problem_.tests[index].is_visible;
    return options_.skips != Skips::none && aggregator_.rules_out(index);
}

bool ResultCollector::is_wanted(std::size_t index) {
    const std::lock_guard lock(mutex_);
    return !skips(index);
}

void ResultCollector::add(std::size_t index, std::optional<Outcome> outcome) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(outcome);
    while (waiting_.contains(results.size())) pass_on(results.size());
}

void ResultCollector::pass_on(std::size_t index) {
    const TestSpec& recipe = problem_.tests[index];
    const std::string& group = problem_.groups[reported_[recipe.group]].name;
    std::optional<Outcome> outcome = std::move(waiting_.extract(index).mapped());
    const bool is_skipped = !outcome || skips(index);
    TestResult& test = results.emplace_back(TestResult{is_skipped ? Outcome() : std::move(*outcome),
                                                       problem_.label_of(recipe).substr(group.size() + 1),
                                                       group, recipe.hint, recipe.is_visible, is_skipped});
    test.is_visible |= recipe.is_shown_after_failure && test.has_failed() && test.verdict != Verdict::JE;
    test.max_score = round_score(*recipe.points);
    // A checker does not know that samples are worth nothing.
    if (!problem_.has_open_scores && test.max_score == 0) test.points.reset();
    if (!problem_.has_open_scores && test.points &&
        (*test.points < 0 || *test.points > test.max_score + 1e-6)) {
        test.verdict = Verdict::JE;
        test.message = fmt::format("the {} gave {:g} points for a test that is worth {:g}",
                                   problem_.describe_checking(), *test.points, test.max_score);
        test.public_message = judge_error_notice();
        test.is_validator_error = true;
    }
    // A judge error rules nothing out: the score may not depend on it.
    aggregator_.add(node_score_of(problem_, index, test, Verdict::AC));
    test.score = round_score(node_score_of(problem_, index, test, Verdict::WA).score);
    has_given_up_ |=
        test.is_validator_error || (test.has_failed() && options_.skips == Skips::after_any_failure);
    if (test.has_failed() && options_.skips == Skips::after_a_failure_in_the_group)
        failed_groups_.push_back(recipe.group);
    if (options_.on_test) options_.on_test(test);
}

}  // namespace judge::evaluate
