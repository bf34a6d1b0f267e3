#include "judge/problem/model/scoring.hpp"

#include <algorithm>
#include <map>

namespace judge {
namespace {

Tally tally_of(const Problem& problem, const Result& result, Verdict doubt, const AskGrader& ask_grader) {
    Tally tally(problem, ask_grader);
    for (std::size_t i = 0; i < result.tests.size(); ++i)
        tally.add(standing_of(problem, i, result.tests[i], doubt));
    return tally;
}

bool is_judge_error(const TestResult& test) { return test.has_failed() && test.verdict == Verdict::JE; }

}  // namespace

std::vector<std::size_t> reported_groups(const Problem& problem) {
    std::vector<bool> holds_tests(problem.groups.size());
    for (const TestRecipe& test : problem.tests) holds_tests[test.group] = true;
    std::vector<std::size_t> reported;
    for (const Group& group : problem.groups) {
        const std::size_t above = group.parent ? reported[*group.parent] : 0;
        const bool stands_alone =
            !group.parent || (problem.groups[above].scoring == Scoring::sum && !holds_tests[above]);
        reported.push_back(stands_alone ? reported.size() : above);
    }
    return reported;
}

Standing standing_of(const Problem& problem, std::size_t index, const TestResult& test, Verdict doubt) {
    const TestRecipe& recipe = problem.tests[index];
    const Verdict verdict = test.is_skipped               ? Verdict::WA
                            : test.verdict == Verdict::JE ? doubt
                                                          : test.verdict;
    if (verdict != Verdict::AC) return {verdict, problem.groups[recipe.group].consolation};
    return {verdict, test.points.value_or(test.share.value_or(1) * *recipe.points)};
}

void score(const Problem& problem, Result& result, const AskGrader& ask_grader) {
    // A judge error could have been a pass or a failure. The score stands only if both give the same, and no
    // program of the author's could have made it something else again.
    const Tally least = tally_of(problem, result, Verdict::WA, ask_grader);
    const Tally most = tally_of(problem, result, Verdict::AC, ask_grader);
    const bool is_beyond_telling =
        (problem.has_referee() || problem.grader) && std::ranges::any_of(result.tests, is_judge_error);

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
        group.max_score = tidy_score(*problem.groups[index].points);
        if (!is_beyond_telling && least.score_of(index) == most.score_of(index))
            group.score = tidy_score(least.score_of(index));
        result.groups.push_back(std::move(group));
    }

    const auto is_own_failure = [](const TestResult& test) {
        return test.has_failed() && !is_judge_error(test);
    };
    const auto failure = std::ranges::find_if(result.tests, is_own_failure);
    const bool is_certain = !is_beyond_telling && least.total() == most.total();
    result.verdict = std::ranges::none_of(result.tests, &TestResult::has_failed) ? Verdict::AC
                     : is_certain && failure != result.tests.end()               ? failure->verdict
                                                                                 : Verdict::JE;
    result.score = result.verdict == Verdict::JE ? std::nullopt : std::optional(tidy_score(least.total()));
    result.max_score = max_score(problem);
}

double group_score(const Problem& problem, const Result& result, std::size_t group,
                   const AskGrader& ask_grader) {
    return tidy_score(tally_of(problem, result, Verdict::WA, ask_grader).score_of(group));
}

}  // namespace judge
