#include "judge/model/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

struct Tally {
    std::size_t tests = 0;
    std::size_t unstated = 0;
    double stated = 0;
};

void settle_groups(Problem& problem, const std::vector<Tally>& tallies, Diagnostics& found) {
    const bool has_only_samples = std::ranges::all_of(problem.groups, &Group::is_samples);
    double taken = 0;
    std::size_t sharing = 0;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        Group& group = problem.groups[i];
        const Tally& tally = tallies[i];
        if (!group.points && tally.unstated < tally.tests) {
            group.points = tally.stated + (group.is_samples ? 0 : static_cast<double>(tally.unstated));
        }
        if (!group.points && group.is_samples && !has_only_samples) group.points = 0;
        taken += group.points.value_or(0);
        sharing += group.points ? 0 : tally.tests;
    }
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        Group& group = problem.groups[i];
        if (group.points) continue;
        group.points = std::max(0.0, 100 - taken) * static_cast<double>(tallies[i].tests) /
                       static_cast<double>(std::max<std::size_t>(sharing, 1));
        if (taken >= 100) {
            found.push_back({group.location,
                             "'" + group.name + "' is worth nothing: the other groups take all 100 points",
                             "give it points, or write 'points: 0' to say so", Severity::warning});
        }
    }
}

}  // namespace

Diagnostics assign_points(Problem& problem) {
    std::vector<Tally> tallies(problem.groups.size());
    for (const TestRecipe& test : problem.tests) {
        Tally& tally = tallies[test.group];
        ++tally.tests;
        tally.unstated += test.points ? 0 : 1;
        tally.stated += test.points.value_or(0);
    }
    Diagnostics found;
    settle_groups(problem, tallies, found);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        const Group& group = problem.groups[i];
        const double left = tidy_score(*group.points - tallies[i].stated);
        if (tallies[i].tests > 0 && (left < 0 || (left > 0 && tallies[i].unstated == 0))) {
            found.push_back({group.location,
                             fmt::format("'{}' is worth {:g} points, but its tests add up to {:g}",
                                         group.name, *group.points, tallies[i].stated),
                             "make them agree, or leave out the group's points"});
        }
    }
    for (TestRecipe& test : problem.tests) {
        const Tally& tally = tallies[test.group];
        if (!test.points)
            test.points =
                (*problem.groups[test.group].points - tally.stated) / static_cast<double>(tally.unstated);
    }
    return found;
}

double max_score(const Problem& problem) {
    double total = 0;
    for (const Group& group : problem.groups) total += *group.points;
    return tidy_score(total);
}

void score(const Problem& problem, Result& result) {
    // A judge error could have been a pass or a failure. The score stands only if both give the same.
    std::vector<double> least(problem.groups.size());
    std::vector<double> most(problem.groups.size());
    std::vector<bool> has_failure(problem.groups.size());
    result.groups.clear();
    for (const Group& group : problem.groups)
        result.groups.push_back({.name = group.name, .max_score = tidy_score(*group.points)});
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestRecipe& recipe = problem.tests[i];
        const TestResult& test = result.tests[i];
        const bool has_passed = !test.is_skipped && test.verdict == Verdict::AC;
        const bool might_pass = has_passed || (!test.is_skipped && test.verdict == Verdict::JE);
        ++result.groups[recipe.group].tests;
        result.groups[recipe.group].passed += has_passed ? 1 : 0;
        least[recipe.group] += has_passed ? *recipe.points : 0;
        most[recipe.group] += might_pass ? *recipe.points : 0;
        if (!might_pass) has_failure[recipe.group] = true;
    }
    double total = 0;
    bool is_certain = true;
    for (std::size_t i = 0; i < result.groups.size(); ++i) {
        GroupResult& group = result.groups[i];
        if (problem.groups[i].scoring == Scoring::all_or_nothing) {
            if (group.passed < group.tests) least[i] = 0;
            if (has_failure[i]) most[i] = 0;
        }
        if (least[i] == most[i]) group.score = tidy_score(least[i]);
        is_certain = is_certain && group.score;
        total += least[i];
    }
    const auto is_own_failure = [](const TestResult& test) {
        return test.has_failed() && test.verdict != Verdict::JE;
    };
    const auto failure = std::ranges::find_if(result.tests, is_own_failure);
    const bool has_any_failure = std::ranges::any_of(result.tests, &TestResult::has_failed);
    result.verdict = !has_any_failure                              ? Verdict::AC
                     : is_certain && failure != result.tests.end() ? failure->verdict
                                                                   : Verdict::JE;
    result.score = result.verdict == Verdict::JE ? std::nullopt : std::optional(tidy_score(total));
    result.max_score = max_score(problem);
}

double tidy_score(double score) { return std::round(score * 1e6) / 1e6 + 0.0; }

std::string format_score(double score) {
    double hundredths = std::round(score * 100);
    if (std::fmod(hundredths, 100) == 0 && hundredths / 100 > tidy_score(score)) hundredths -= 1;
    return fmt::format("{:.12g}", hundredths / 100 + 0.0);
}

}  // namespace judge
