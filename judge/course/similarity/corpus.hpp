#pragma once

#include <span>

#include "judge/course/similarity/fingerprints.hpp"

namespace judge::similarity {

struct Pair {
    std::size_t a = 0;
    std::size_t b = 0;
    /// From 0 to 1.
    double score = 0;
};

struct Passage {
    std::string text;
    bool is_match = false;
};

inline constexpr std::size_t max_compared_in_full = 500;

/// The submissions to one problem. What they share counts for less the more of them have it, and for nothing
/// if it is in the starter code.
class Corpus {
public:
    /// An empty fingerprint takes part in no pair.
    Corpus(std::vector<Fingerprint> fingerprints, const Fingerprint& starter);

    /// The best `max`, best first. Among more than `max_compared_in_full` submissions, each is compared
    /// only with those that have most of its rarest runs.
    std::vector<Pair> best_pairs(std::size_t max) const;

    /// Cuts one of a submission's files into what it shares with submission `other`, and what it does not.
    std::vector<Passage> mark(std::string_view source, const Language& language, std::size_t other) const;

private:
    /// A hash that at least two submissions have.
    struct Shared {
        Hash hash = 0;
        /// Its holders are these of `holders_`, in order.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        double weight = 0;
    };
    class Search;
    std::span<const std::uint32_t> holders_of(const Shared& shared) const;
    double weight_of(Hash hash) const;
    Pair scored(std::size_t a, std::size_t b, double common) const;

    std::vector<Fingerprint> fingerprints_;
    /// By hash.
    std::vector<Shared> shared_;
    std::vector<std::uint32_t> holders_;
    /// For each submission, its positions in `shared_`, rarest first.
    std::vector<std::vector<std::uint32_t>> shared_by_;
    std::vector<double> totals_;
};

}  // namespace judge::similarity
