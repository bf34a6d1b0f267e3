#include "judge/course/similarity/corpus.hpp"

#include <algorithm>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <cmath>
#include <numeric>
#include <utility>

namespace judge::similarity {
namespace {

/// Two programs with less than this of their own are too small to be called alike.
constexpr double min_size = 12;

/// In a large class: how many holders of a submission's runs are visited, and how many of them are then
/// compared with it in full.
constexpr std::size_t max_visits = 8000;
constexpr std::size_t max_candidates = 12;

/// 1 for what only a pair has, and near 0 for what all of a large class has.
double rarity(std::size_t holders, std::size_t submissions) {
    return std::pow(1 - static_cast<double>(holders - 2) / static_cast<double>(submissions), 1.5);
}

bool is_better(const Pair& x, const Pair& y) {
    return std::tuple(-x.score, x.a, x.b) < std::tuple(-y.score, y.a, y.b);
}

/// Sorts them, too. A pair may have been found from both sides.
void keep_best(std::vector<Pair>& pairs, std::size_t max) {
    const auto last =
        pairs.begin() + static_cast<std::ptrdiff_t>(max < pairs.size() / 2 ? 2 * max : pairs.size());
    std::nth_element(pairs.begin(), last, pairs.end(), is_better);
    std::sort(pairs.begin(), last, is_better);
    const auto is_same = [](const Pair& x, const Pair& y) { return x.a == y.a && x.b == y.b; };
    pairs.erase(std::unique(pairs.begin(), last, is_same), pairs.end());
    pairs.resize(std::min(pairs.size(), max));
}

}  // namespace

Corpus::Corpus(std::vector<Fingerprint> fingerprints, const Fingerprint& starter)
    : fingerprints_(std::move(fingerprints)), shared_by_(fingerprints_.size()) {
    std::vector<std::uint64_t> held;  // a hash, then who holds it
    std::size_t submissions = 0;
    for (Fingerprint& fingerprint : fingerprints_) {
        submissions += fingerprint.empty() ? 0 : 1;
        std::erase_if(fingerprint, [&](Hash hash) { return std::ranges::binary_search(starter, hash); });
        for (const std::uint64_t hash : fingerprint) held.push_back(hash << 32 | totals_.size());
        totals_.push_back(static_cast<double>(fingerprint.size()));
    }
    boost::sort::spreadsort::integer_sort(held.begin(), held.end());
    for (auto run = held.begin(); run != held.end();) {
        const auto end =
            std::find_if(run, held.end(), [&](std::uint64_t one) { return one >> 32 != *run >> 32; });
        if (const auto count = static_cast<std::uint32_t>(end - run); count > 1) {
            shared_.push_back({static_cast<Hash>(*run >> 32), static_cast<std::uint32_t>(holders_.size()),
                               count, rarity(count, submissions)});
            for (; run != end; ++run) holders_.push_back(static_cast<std::uint32_t>(*run));
        }
        run = end;
    }
    std::vector<std::uint32_t> rarest_first(shared_.size());
    std::iota(rarest_first.begin(), rarest_first.end(), 0);
    std::ranges::stable_sort(rarest_first, {}, [&](std::uint32_t one) { return shared_[one].count; });
    for (const std::uint32_t one : rarest_first) {
        for (const std::uint32_t holder : holders_of(shared_[one])) {
            shared_by_[holder].push_back(one);
            totals_[holder] -= 1 - shared_[one].weight;
        }
    }
}

std::span<const std::uint32_t> Corpus::holders_of(const Shared& shared) const {
    return std::span(holders_).subspan(shared.first, shared.count);
}

double Corpus::weight_of(Hash hash) const {
    const auto shared = std::ranges::lower_bound(shared_, hash, {}, &Shared::hash);
    return shared == shared_.end() || shared->hash != hash ? 1 : shared->weight;
}

Pair Corpus::scored(std::size_t a, std::size_t b, double common) const {
    // Mostly the share of the smaller program, so that padding a copy does not hide it.
    const auto [smaller, larger] = std::minmax(totals_[a], totals_[b]);
    const double size = std::max(min_size, smaller * std::sqrt(std::sqrt(larger / std::max(smaller, 1e-9))));
    return {std::min(a, b), std::max(a, b), std::round(common / size * 1e4) / 1e4};
}

/// Finds one submission's pairs at a time. Its tables are all zero in between.
class Corpus::Search {
public:
    explicit Search(const Corpus& corpus)
        : corpus_(corpus), common_(corpus.totals_.size()), own_weight_(corpus.shared_.size()) {}

    /// With every submission before it.
    void add_all_pairs(std::uint32_t one, std::vector<Pair>& pairs) {
        for (const std::uint32_t other : visit_holders(one, one, SIZE_MAX))
            pairs.push_back(corpus_.scored(one, other, std::exchange(common_[other], 0)));
    }

    void add_likely_pairs(std::uint32_t one, std::vector<Pair>& pairs) {
        std::vector<std::pair<double, std::uint32_t>> others;
        for (const std::uint32_t other : visit_holders(one, common_.size(), max_visits)) {
            const double size = std::min(corpus_.totals_[one], corpus_.totals_[other]);
            const double share = std::exchange(common_[other], 0) / std::max(min_size, size);
            if (other != one) others.emplace_back(-share, other);
        }
        const auto last = others.begin() + std::min<std::ptrdiff_t>(std::ssize(others), max_candidates);
        std::partial_sort(others.begin(), last, others.end());
        for (const std::uint32_t run : corpus_.shared_by_[one])
            own_weight_[run] = corpus_.shared_[run].weight;
        for (const auto& [share, other] : std::span(others.begin(), last)) {
            double common = 0;
            for (const std::uint32_t run : corpus_.shared_by_[other]) common += own_weight_[run];
            pairs.push_back(corpus_.scored(one, other, common));
        }
        for (const std::uint32_t run : corpus_.shared_by_[one]) own_weight_[run] = 0;
    }

private:
    /// Adds up in `common_` what each submission before `end` has of this one's rarest runs, and lists them.
    std::vector<std::uint32_t> visit_holders(std::uint32_t one, std::size_t end, std::size_t visits) {
        std::vector<std::uint32_t> visited;
        for (const std::uint32_t run : corpus_.shared_by_[one]) {
            const Shared& shared = corpus_.shared_[run];
            const auto holders =
                corpus_.holders_of(shared).first(std::min<std::size_t>(shared.count, visits));
            for (const std::uint32_t holder : holders) {
                if (holder >= end) break;
                if (common_[holder] == 0) visited.push_back(holder);
                common_[holder] += shared.weight;
            }
            if ((visits -= holders.size()) == 0) break;
        }
        return visited;
    }

    const Corpus& corpus_;
    std::vector<double> common_;
    std::vector<double> own_weight_;
};

std::vector<Pair> Corpus::best_pairs(std::size_t max) const {
    const auto sharers = std::ranges::count_if(shared_by_, [](const auto& runs) { return !runs.empty(); });
    Search search(*this);
    std::vector<Pair> pairs;
    for (std::uint32_t one = 0; one < fingerprints_.size(); ++one) {
        if (std::cmp_less_equal(sharers, max_compared_in_full)) {
            search.add_all_pairs(one, pairs);
        } else {
            search.add_likely_pairs(one, pairs);
        }
        if (pairs.size() / 4 > max) keep_best(pairs, max);
    }
    keep_best(pairs, max);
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
