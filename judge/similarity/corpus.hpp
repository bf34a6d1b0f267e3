#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "judge/similarity/fingerprints.hpp"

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

/// The submissions to one problem. What they share counts for less the more of them have it, and for nothing
/// if it is in the starter code.
class Corpus {
public:
    /// An empty fingerprint takes part in no pair.
    Corpus(std::vector<Fingerprint> fingerprints, const Fingerprint& starter);

    /// The best `most`, best first.
    std::vector<Pair> best_pairs(std::size_t most) const;

    /// Cuts one of a submission's files into what it shares with submission `other`, and what it does not.
    std::vector<Passage> mark(std::string_view source, const Language& language, std::size_t other) const;

private:
    struct Shared {
        std::vector<std::uint32_t> holders;
        double weight = 0;
    };
    double weight_of(Hash hash) const;

    std::vector<Fingerprint> fingerprints_;
    /// Only what at least two submissions have.
    std::unordered_map<Hash, Shared> shared_;
    std::vector<double> totals_;
};

}  // namespace judge::similarity
