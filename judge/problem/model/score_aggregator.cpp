#include "judge/problem/model/score_aggregator.hpp"

#include <algorithm>

namespace judge {
namespace {

Verdict group_verdict(const Group& group, const std::vector<NodeScore>& parts) {
    const auto has = [&](Verdict verdict) { return contains(parts, verdict, &NodeScore::verdict); };
    if (group.verdict_policy == VerdictPolicy::always_accept ||
        (group.accept_if_any_accepted && has(Verdict::AC)))
        return Verdict::AC;
    for (const Verdict verdict : {Verdict::RE, Verdict::MLE, Verdict::TLE, Verdict::OLE}) {
        if (group.verdict_policy == VerdictPolicy::worst_error && has(verdict)) return verdict;
    }
    for (const NodeScore& part : parts) {
        if (part.verdict != Verdict::AC) return part.verdict;
    }
    return Verdict::AC;
}

}  // namespace

ScoreAggregator::ScoreAggregator(const Problem& problem, GraderCallback run_grader)
    : problem_(problem), run_grader_(std::move(run_grader)), nodes_(problem.groups.size() + 1) {
    for (const TestSpec& test : problem.tests) {
        for (std::size_t node = test.group; node < nodes_.size(); node = parent_of(node))
            ++nodes_[node].tests_left;
    }
}

const Group& ScoreAggregator::group_at(std::size_t node) const {
    return node < problem_.groups.size() ? problem_.groups[node] : problem_.root;
}

/// One past the last node for the root.
std::size_t ScoreAggregator::parent_of(std::size_t node) const {
    return group_at(node).parent.value_or(std::max(node + 1, problem_.groups.size()));
}

bool ScoreAggregator::rules_out(std::size_t test) const {
    const auto has_failure = [&](std::size_t needed) { return nodes_[needed].has_failure; };
    for (std::size_t node = problem_.tests[test].group; node < nodes_.size(); node = parent_of(node)) {
        if (nodes_[node].has_stopped || std::ranges::any_of(group_at(node).needs, has_failure)) return true;
    }
    return false;
}

void ScoreAggregator::add_part(std::size_t node, NodeScore part, bool is_of_samples) {
    if (nodes_[node].has_stopped) return;
    nodes_[node].has_stopped = group_at(node).stops_at_failure && part.verdict != Verdict::AC;
    if (!is_of_samples || !group_at(node).ignores_samples || nodes_[node].has_stopped)
        nodes_[node].parts.push_back(part);
}

void ScoreAggregator::add(NodeScore result) {
    const TestSpec& test = problem_.tests[next_];
    const bool counts = !rules_out(next_++);
    if (counts) add_part(test.group, result, false);
    const bool has_passed = counts && result.verdict == Verdict::AC;
    for (std::size_t index = test.group; index < nodes_.size(); index = parent_of(index)) {
        Node& node = nodes_[index];
        node.has_failure |= !has_passed;
        node.has_lost_points |= !has_passed || result.score < *test.points - 1e-9;
        if (--node.tests_left > 0) continue;
        const NodeScore whole = combine(index);
        node.score = whole.score;
        if (parent_of(index) < nodes_.size()) add_part(parent_of(index), whole, group_at(index).is_samples);
    }
}

NodeScore ScoreAggregator::combine(std::size_t node) const {
    const Group& group = group_at(node);
    const std::vector<NodeScore>& parts = nodes_[node].parts;
    if (parts.empty()) return {Verdict::WA, 0};
    if (group.scoring == Scoring::by_grader) return run_grader_(group, parts);
    double score = 0;
    for (const NodeScore& part : parts) score += part.score;
    if (group.scoring == Scoring::all_or_nothing && nodes_[node].has_lost_points) score = 0;
    if (group.scoring == Scoring::minimum) score = std::ranges::min(parts, {}, &NodeScore::score).score;
    if (group.scoring == Scoring::maximum) score = std::ranges::max(parts, {}, &NodeScore::score).score;
    if (group.scoring == Scoring::average) score /= static_cast<double>(parts.size());
    return {group_verdict(group, parts), score};
}

}  // namespace judge
