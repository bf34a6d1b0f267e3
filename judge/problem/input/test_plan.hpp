#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "judge/common/base/digest.hpp"
#include "judge/kit/random.hpp"
#include "judge/problem/input/draw.hpp"

namespace judge::input {

/// Draw version 2: what each random test of a group is to be. A fixed schedule places the extremes and the
/// sizes. Every other test is, of many candidates, the one that adds most to the features covered by the
/// tests before it. So a test depends on the description, the seed and its number, and on nothing else.
class TestPlan {
public:
    TestPlan(const InputSyntax& syntax, std::uint64_t seed);

    /// For the test with this number, from 1. Plans those before it first.
    DrawRequest request(int number);
    /// For a search, which has a plan of its own: the small input that adds most.
    DrawRequest next_small();

private:
    struct Candidate {
        DrawRequest request;
        Digest text;
        /// An index into `times_covered_`, and a weight.
        std::vector<std::pair<std::size_t, int>> features;
    };
    /// Candidates of one scale.
    struct Pool {
        std::vector<Candidate> candidates;
        int taken = 0;
        /// Every input is too large to compare, or too hard to find, so each is left to chance.
        bool is_unusable = false;
    };

    DrawRequest plan(int number);
    std::optional<Candidate> candidate(const DrawRequest& request, std::int64_t& effort);
    void fill(Pool& pool, std::int64_t scale);
    DrawRequest best_of(std::int64_t scale);
    DrawRequest extreme(int ordinal);
    void cover(const Candidate& chosen);

    const InputSyntax& syntax_;
    InputDrawer drawer_;
    kit::Random random_;
    std::vector<DrawRequest> planned_;
    std::map<std::int64_t, Pool> pools_;
    std::set<Digest> texts_;
    std::unordered_map<std::uint64_t, std::size_t> feature_indices_;
    std::vector<std::size_t> times_covered_;
};

}  // namespace judge::input
