#include "judge/problem/model/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

class PointAllocator {
public:
    explicit PointAllocator(Problem& problem) : problem_(problem), parts_(problem.groups.size() + 1) {
        for (std::size_t i = 0; i < problem.groups.size(); ++i)
            parts_[problem.groups[i].parent.value_or(top())].groups.push_back(i);
        for (TestSpec& test : problem.tests) {
            parts_[test.group].tests.push_back(&test);
            for (std::optional group = test.group; group; group = problem.groups[*group].parent)
                ++parts_[*group].weight;
        }
    }

    Diagnostics run() {
        const bool has_only_samples = std::ranges::all_of(problem_.groups, &Group::is_samples);
        for (std::size_t i = top(); i-- > 0;) {
            Group& group = problem_.groups[i];
            if (!group.points) group.points = implied_by_parts(i);
            if (!group.points && group.is_samples && !has_only_samples) group.points = 0;
        }
        split_remainder(top(), 100);
        for (std::size_t i = 0; i < top(); ++i) distribute(i);
        return std::move(faults_);
    }

private:
    struct Parts {
        std::vector<std::size_t> groups;
        std::vector<TestSpec*> tests;
        /// The number of tests below.
        std::size_t weight = 0;
    };

    std::size_t top() const { return problem_.groups.size(); }

    std::vector<std::optional<double>*> points_of_parts(std::size_t index) {
        std::vector<std::optional<double>*> points;
        for (const std::size_t group : parts_[index].groups) points.push_back(&problem_.groups[group].points);
        for (TestSpec* test : parts_[index].tests) points.push_back(&test->points);
        return points;
    }

    /// What the parts state in all, and how many state nothing.
    std::pair<double, std::size_t> count_stated(std::size_t index) {
        std::pair<double, std::size_t> count;
        for (const std::optional<double>* points : points_of_parts(index)) {
            count.first += points->value_or(0);
            count.second += *points ? 0 : 1;
        }
        return count;
    }

    std::optional<double> implied_by_parts(std::size_t index) {
        const Group& group = problem_.groups[index];
        const auto [stated, unstated] = count_stated(index);
        const Parts& parts = parts_[index];
        const auto is_unstated = [&](std::size_t part) { return !problem_.groups[part].points; };
        const bool is_open = std::ranges::any_of(parts.groups, is_unstated) ||
                             (unstated > 0 && unstated == parts.tests.size());
        if (is_open || group.scoring == Scoring::minimum) return std::nullopt;
        return stated + (group.is_samples ? 0 : static_cast<double>(unstated));
    }

    void split_remainder(std::size_t index, double total) {
        const double stated = count_stated(index).first;
        const double left = round_score(total - stated);
        std::size_t sharing = 0;
        for (const std::size_t part : parts_[index].groups)
            sharing += problem_.groups[part].points ? 0 : parts_[part].weight;
        for (const TestSpec* test : parts_[index].tests) sharing += test->points ? 0 : 1;
        for (TestSpec* test : parts_[index].tests) {
            if (!test->points) test->points = (total - stated) / static_cast<double>(sharing);
        }
        for (const std::size_t part : parts_[index].groups) {
            Group& group = problem_.groups[part];
            if (group.points) continue;
            group.points = std::max(0.0, left) * static_cast<double>(parts_[part].weight) /
                           static_cast<double>(std::max<std::size_t>(sharing, 1));
            if (left > 0 || total == 0) continue;
            faults_.push_back({group.location,
                               fmt::format("'{}' is worth nothing: the other groups take all {:g} points",
                                           group.name, total),
                               "give it points, or write 'points: 0' to say so", Severity::warning});
        }
    }

    void distribute(std::size_t index) {
        const Group& group = problem_.groups[index];
        if (group.scoring == Scoring::minimum) {
            for (std::optional<double>* points : points_of_parts(index)) {
                if (*points && *points != group.points)
                    faults_.push_back(
                        {group.location,
                         "under 'scoring: min', each part of '" + group.name + "' is worth all of its points",
                         "leave out the parts' points"});
                *points = group.points;
            }
            return;
        }
        const auto [stated, unstated] = count_stated(index);
        const double left = round_score(*group.points - stated);
        if (parts_[index].weight > 0 && (left < 0 || (left > 0 && unstated == 0))) {
            faults_.push_back(
                {group.location,
                 fmt::format("'{}' is worth {:g} points, but its {} add up to {:g}", group.name,
                             *group.points, parts_[index].tests.empty() ? "groups" : "tests", stated),
                 "make them agree, or leave out the group's points"});
        }
        split_remainder(index, *group.points);
    }

    Problem& problem_;
    /// Of each group, and last of the whole problem.
    std::vector<Parts> parts_;
    Diagnostics faults_;
};

}  // namespace

Diagnostics assign_points(Problem& problem) { return PointAllocator(problem).run(); }

void score_per_test(Problem& problem) {
    problem.root = {};
    for (Group& group : problem.groups)
        group = {.name = group.name,
                 .is_samples = group.is_samples,
                 .input = group.input,
                 .location = group.location,
                 .parent = group.parent};
    for (TestSpec& test : problem.tests) test.points.reset();
    // Points were meant for the old scale, so a validator that also gives a verdict now gives only that.
    const auto drop_points = [](OutputValidator& validator) {
        if (validator.protocol != Protocol::icpc || validator.unit != ScoreUnit::points) return;
        validator.unit = ScoreUnit::ignored;
        validator.must_score = false;
    };
    std::ranges::for_each(problem.checkers, drop_points);
    if (problem.interactor) drop_points(*problem.interactor);
    problem.has_open_scores = false;
    problem.has_full_marks = true;
    problem.is_scored_per_test = true;
    assign_points(problem);
}

double max_score(const Problem& problem) {
    double total = max_score_of_tests(problem);
    for (const CheckSpec& check : problem.checks) total += check.points;
    return round_score(total);
}

double max_score_of_tests(const Problem& problem) {
    double total = 0;
    for (const Group& group : problem.groups) total += group.parent ? 0 : *group.points;
    return round_score(problem.root.points.value_or(total));
}

double round_score(double score) { return std::round(score * 1e6) / 1e6 + 0.0; }

std::string format_score(double score) {
    double hundredths = std::round(score * 100);
    if (std::fmod(hundredths, 100) == 0 && hundredths / 100 > round_score(score)) hundredths -= 1;
    return fmt::format("{:.12g}", hundredths / 100 + 0.0);
}

}  // namespace judge
