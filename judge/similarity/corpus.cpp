#include "judge/similarity/corpus.hpp"

#include <algorithm>
#include <cmath>

namespace judge::similarity {
namespace {

/// Two programs with less than this of their own are too slight to be called alike.
constexpr double least_substance = 12;

/// 1 for what only a pair has, and near 0 for what all of a large class has.
double rarity(std::size_t holders, std::size_t submissions) {
    return std::pow(1 - static_cast<double>(holders - 2) / static_cast<double>(submissions), 1.5);
}

bool is_better(const Pair& x, const Pair& y) {
    return std::tuple(-x.score, x.a, x.b) < std::tuple(-y.score, y.a, y.b);
}

void keep_best(std::vector<Pair>& pairs, std::size_t most) {
    if (pairs.size() <= most) return;
    std::nth_element(pairs.begin(), pairs.begin() + static_cast<std::ptrdiff_t>(most), pairs.end(),
                     is_better);
    pairs.resize(most);
}

}  // namespace

Corpus::Corpus(std::vector<Fingerprint> fingerprints, const Fingerprint& starter)
    : fingerprints_(std::move(fingerprints)) {
    std::vector<Hash> all;
    std::size_t submissions = 0;
    for (Fingerprint& fingerprint : fingerprints_) {
        submissions += fingerprint.empty() ? 0 : 1;
        std::erase_if(fingerprint, [&](Hash hash) { return std::ranges::binary_search(starter, hash); });
        all.insert(all.end(), fingerprint.begin(), fingerprint.end());
    }
    std::ranges::sort(all);
    for (auto run = all.begin(); run != all.end();) {
        const auto end = std::upper_bound(run, all.end(), *run);
        if (end - run > 1) shared_[*run].weight = rarity(end - run, submissions);
        run = end;
    }
    for (std::uint32_t index = 0; index < fingerprints_.size(); ++index) {
        double& total = totals_.emplace_back();
        for (const Hash hash : fingerprints_[index]) {
            total += weight_of(hash);
            if (const auto shared = shared_.find(hash); shared != shared_.end())
                shared->second.holders.push_back(index);
        }
    }
}

double Corpus::weight_of(Hash hash) const {
    const auto shared = shared_.find(hash);
    return shared == shared_.end() ? 1 : shared->second.weight;
}

std::vector<Pair> Corpus::best_pairs(std::size_t most) const {
    std::vector<Pair> pairs;
    for (std::size_t b = 0; b < fingerprints_.size(); ++b) {
        std::vector<double> common(b);
        for (const Hash hash : fingerprints_[b]) {
            const auto shared = shared_.find(hash);
            if (shared == shared_.end()) continue;
            for (auto holder = shared->second.holders.begin(); *holder < b; ++holder)
                common[*holder] += shared->second.weight;
        }
        for (std::size_t a = 0; a < b; ++a) {
            // Mostly the share of the smaller program, so that padding a copy does not hide it.
            const auto [smaller, larger] = std::minmax(totals_[a], totals_[b]);
            const double size =
                std::max(least_substance, smaller * std::sqrt(std::sqrt(larger / std::max(smaller, 1e-9))));
            if (common[a] > 0) pairs.push_back({a, b, std::round(common[a] / size * 1e4) / 1e4});
        }
        if (pairs.size() / 2 > most) keep_best(pairs, most);
    }
    keep_best(pairs, most);
    std::ranges::sort(pairs, is_better);
    return pairs;
}

std::vector<Passage> Corpus::mark(std::string_view source, const Language& language,
                                  std::size_t other) const {
    std::vector<bool> is_match(source.size());
    for (const Gram& gram : grams_of(source, language)) {
        if (!gram.is_long || weight_of(gram.hash) < 0.1 ||
            !std::ranges::binary_search(fingerprints_[other], gram.hash))
            continue;
        for (std::size_t at = gram.begin; at < gram.end; ++at) is_match[at] = true;
    }
    std::vector<Passage> passages;
    for (std::size_t at = 0; at < source.size(); ++at) {
        if (at == 0 || is_match[at] != is_match[at - 1]) passages.push_back({"", is_match[at]});
        passages.back().text += source[at];
    }
    return passages;
}

}  // namespace judge::similarity
