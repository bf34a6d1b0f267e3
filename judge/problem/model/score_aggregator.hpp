#pragma once

#include <functional>

#include "judge/problem/model/problem.hpp"

namespace judge {

/// What a test or a group came to.
struct NodeScore {
    Verdict verdict = Verdict::AC;
    double score = 0;

    static auto members(auto& self) { return std::tie(self.verdict, self.score); }
};

/// Runs the problem's grader on the scores of a group's parts.
using GraderCallback = std::function<NodeScore(const Group&, const std::vector<NodeScore>&)>;

/// Adds tests up through the tree of groups, in test order, and knows which need not be run.
class ScoreAggregator {
public:
    ScoreAggregator(const Problem& problem, GraderCallback run_grader);

    /// Whether the tests added so far rule out this later one.
    bool rules_out(std::size_t test) const;
    /// Takes the next test, which counts for nothing if it is ruled out.
    void add(NodeScore result);

    /// Once the group's tests have all been added.
    double score_of(std::size_t group) const { return nodes_[group].score; }
    double total() const { return nodes_.back().score; }

private:
    struct Node {
        std::vector<NodeScore> parts;
        std::size_t tests_left = 0;
        bool has_stopped = false;
        /// Some test below did not pass.
        bool has_failure = false;
        /// Some test below did not get all its points.
        bool has_lost_points = false;
        double score = 0;
    };

    const Group& group_at(std::size_t node) const;
    std::size_t parent_of(std::size_t node) const;
    void add_part(std::size_t node, NodeScore part, bool is_of_samples);
    NodeScore combine(std::size_t node) const;

    const Problem& problem_;
    GraderCallback run_grader_;
    /// One for each group, and last the root.
    std::vector<Node> nodes_;
    std::size_t next_ = 0;
};

}  // namespace judge
