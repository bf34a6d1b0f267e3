#include "judge/engine/evaluate/in_order.hpp"

#include <fmt/core.h>

#include "judge/engine/evaluate/grader.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::evaluate {

InOrder::InOrder(const PreparedProblem& prepared, const Options& options)
    : problem_(prepared.problem),
      options_(options),
      reported_(reported_groups(problem_)),
      tally_(problem_, grader_of(prepared)) {}

bool InOrder::skips(std::size_t index) const {
    if (has_given_up_ || contains(failed_groups_, problem_.tests[index].group)) return true;
    if (options_.skips == Skips::hidden_tests) return !problem_.tests[index].is_visible;
    return options_.skips != Skips::none && tally_.rules_out(index);
}

bool InOrder::is_wanted(std::size_t index) {
    const std::lock_guard lock(mutex_);
    return !skips(index);
}

void InOrder::add(std::size_t index, std::optional<Outcome> outcome) {
    const std::lock_guard lock(mutex_);
    waiting_[index] = std::move(outcome);
    while (waiting_.contains(results.size())) pass_on(results.size());
}

void InOrder::pass_on(std::size_t index) {
    const TestRecipe& recipe = problem_.tests[index];
    const std::string& group = problem_.groups[reported_[recipe.group]].name;
    std::optional<Outcome> outcome = std::move(waiting_.extract(index).mapped());
    const bool is_skipped = !outcome || skips(index);
    TestResult& test = results.emplace_back(TestResult{is_skipped ? Outcome() : std::move(*outcome),
                                                       problem_.label_of(recipe).substr(group.size() + 1),
                                                       group, recipe.hint, recipe.is_visible, is_skipped});
    test.is_visible |= recipe.is_shown_after_failure && test.has_failed() && test.verdict != Verdict::JE;
    test.max_score = tidy_score(*recipe.points);
    // A checker does not know that samples are worth nothing.
    if (!problem_.has_open_scores && test.max_score == 0) test.points.reset();
    if (!problem_.has_open_scores && test.points &&
        (*test.points < 0 || *test.points > test.max_score + 1e-6)) {
        test.verdict = Verdict::JE;
        test.message = fmt::format("the {} gave {:g} points for a test that is worth {:g}",
                                   problem_.way_of_checking(), *test.points, test.max_score);
        test.discreet_message = "the judge failed; this is not your fault";
        test.blames_referee = true;
    }
    // A judge error rules nothing out: the score may not depend on it.
    tally_.add(standing_of(problem_, index, test, Verdict::AC));
    test.score = tidy_score(standing_of(problem_, index, test, Verdict::WA).score);
    has_given_up_ |= test.blames_referee || (test.has_failed() && options_.skips == Skips::after_any_failure);
    if (test.has_failed() && options_.skips == Skips::after_a_failure_in_the_group)
        failed_groups_.push_back(recipe.group);
    if (options_.on_test) options_.on_test(test);
}

}  // namespace judge::evaluate
