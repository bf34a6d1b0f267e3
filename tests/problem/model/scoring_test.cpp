#include "judge/problem/model/scoring.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

using enum Verdict;

/// Two tests in each group.
Problem with_groups(std::vector<Group> groups) {
    Problem problem{.groups = std::move(groups)};
    for (std::size_t i = 0; i < 2 * problem.groups.size(); ++i) problem.tests.push_back({.group = i / 2});
    return problem;
}

Result scored(Problem problem, const std::vector<Verdict>& verdicts) {
    assign_points(problem);
    Result result;
    for (const Verdict verdict : verdicts) result.tests.push_back({{verdict}});
    score(problem, result);
    return result;
}

TEST(Scoring, UnstatedGroupsShareWhatIsLeftOfAHundred) {
    const Problem problem = with_groups({{.is_samples = true}, {.points = 40}, {}, {}});
    const Result result = scored(problem, {WA, AC, AC, AC, AC, TLE, RE, AC});
    EXPECT_EQ(result.score, 70);
    EXPECT_EQ(result.max_score, 100);
    EXPECT_EQ(result.verdict, WA);
    EXPECT_EQ(scored(with_groups({{.is_samples = true}}), {AC, WA}).score, 50);
}

TEST(Scoring, ThirdsAddUpToTheWhole) {
    EXPECT_EQ(scored(with_groups({{}, {}, {}}), std::vector(6, AC)).score, 100);
}

TEST(Scoring, TestsMayStateTheirOwnPoints) {
    Problem problem = with_groups({{}, {.points = 10}});
    problem.tests[0].points = 5;
    problem.tests[2].points = 7;
    const Result result = scored(problem, {WA, AC, WA, AC});
    EXPECT_EQ(result.score, 1 + 3);
    EXPECT_EQ(result.max_score, 16);
    problem.tests[3].points = 7;
    EXPECT_TRUE(has_errors(assign_points(problem)));
}

TEST(Scoring, AJudgeErrorThatCouldChangeTheScoreWithholdsIt) {
    const Problem problem = with_groups({{.points = 50, .scoring = Scoring::all_or_nothing}, {.points = 50}});
    for (const std::vector<Verdict>& verdicts : {std::vector{AC, JE, AC, AC}, {WA, AC, AC, JE}}) {
        EXPECT_EQ(scored(problem, verdicts).verdict, JE);
        EXPECT_EQ(scored(problem, verdicts).score, std::nullopt);
    }
    const Result harmless = scored(problem, {JE, WA, AC, AC});
    EXPECT_EQ(harmless.verdict, WA);
    EXPECT_EQ(harmless.score, 50);
}

TEST(Scoring, APartialTestCountsByItsGroupsRule) {
    Problem problem = with_groups({{.points = 20},
                                   {.points = 30, .scoring = Scoring::minimum},
                                   {.points = 50, .scoring = Scoring::all_or_nothing}});
    assign_points(problem);
    Result result{.tests = std::vector<TestResult>(6)};
    for (const int test : {0, 2, 4}) result.tests[test].share = 0.5;
    score(problem, result);
    EXPECT_EQ(result.score, 15 + 15 + 0);
    EXPECT_EQ(result.verdict, AC);
}

TEST(Scoring, AJudgeErrorInANeededGroupLeavesTheScoreInDoubt) {
    const Problem problem =
        with_groups({{.points = 0}, {.points = 50, .needs = {0}}, {.points = 50, .needs = {1}}});
    EXPECT_EQ(scored(problem, {AC, JE, AC, AC, AC, AC}).verdict, JE);
    EXPECT_EQ(scored(problem, {AC, WA, AC, AC, AC, AC}).score, 0);
    EXPECT_EQ(scored(problem, {AC, AC, AC, WA, JE, AC}).score, 25);
}

TEST(Scoring, AGroupsOwnTestsShareItsPointsWithItsSubgroups) {
    EXPECT_EQ(scored(with_groups({{}, {.parent = 0}}), {WA, AC, AC, AC}).score, 75);
}

TEST(Scoring, ANearMissNeverPrintsAsFullMarks) {
    EXPECT_EQ(format_score(99.999), "99.99");
    EXPECT_EQ(format_score(200.0 / 3), "66.67");
    EXPECT_EQ(format_score(100), "100");
}

}  // namespace
}  // namespace judge
