#include "judge/problem/input/test_plan.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "judge/problem/input/input_features.hpp"

// Stored tests depend on every draw made here. A better plan is a new `draw:` version.

namespace judge::input {
namespace {

/// A digit is that extreme of draw version 1; `s` is small, `m` is of middle size, and `L` is large.
constexpr std::string_view first_tests = "12s3sm4s7sm5s8smsLsm6smssmssms";
constexpr std::string_view later_tests = "smsmL";

constexpr std::int64_t small_scale = 7;
constexpr std::int64_t middle_scale = 40;

/// The effort that one filling of a pool may take, and how many tests are taken from it.
constexpr std::int64_t pool_effort = 16'000;
constexpr int takes_per_pool = 32;
/// Finding the features of a longer text would take too long.
constexpr std::size_t max_compared_bytes = 20'000;

/// A feature counts again, but for less, as one test that has it may hide the fault by chance.
std::int64_t worth_after(std::size_t times_covered) {
    constexpr std::array worth{64, 20, 8, 4, 2};
    return times_covered < worth.size() ? worth[times_covered] : 1;
}

/// Lines of several values, or a graph's edges, and no list.
bool has_columns(const std::vector<Item>& items) {
    bool found = false;
    for (const Item& item : items) {
        if (std::holds_alternative<List>(item.form)) return false;
        const auto* lines = std::get_if<Lines>(&item.form);
        const auto* edges = std::get_if<Edges>(&item.form);
        const auto* repeat = std::get_if<Repeat>(&item.form);
        found |= (lines != nullptr && lines->shapes.size() == 1 && lines->shapes[0].fields.size() > 1) ||
                 (edges != nullptr && !edges->is_tree) || (repeat != nullptr && has_columns(repeat->items));
    }
    return found;
}

bool has_cases(const InputSyntax& syntax) {
    return std::ranges::any_of(syntax.items,
                               [](const Item& item) { return std::holds_alternative<Repeat>(item.form); });
}

}  // namespace

TestPlan::TestPlan(const InputSyntax& syntax, std::uint64_t seed)
    : syntax_(syntax), drawer_(syntax), random_(seed) {}

DrawRequest TestPlan::request(int number) {
    while (std::ssize(planned_) < number) planned_.push_back(plan(static_cast<int>(planned_.size()) + 1));
    return planned_[number - 1];
}

DrawRequest TestPlan::next_small() { return best_of(small_scale); }

DrawRequest TestPlan::plan(int number) {
    const auto index = static_cast<std::size_t>(number - 1);
    const char kind =
        index < first_tests.size() ? first_tests[index] : later_tests[index % later_tests.size()];
    if (kind == '1' || kind == '2') return extreme(kind - '0');
    if (kind == 's' || has_only_scalars(syntax_) || (kind == '6' && !has_cases(syntax_)))
        return best_of(small_scale);
    // Where there are columns, these tell more than sorted ones.
    if ((kind == '7' || kind == '8') && has_columns(syntax_.items))
        return extreme(kind == '7' ? low_high_ordinal : high_low_ordinal);
    if (kind == 'm') return best_of(middle_scale);
    return kind == 'L' ? DrawRequest{.seed = random_.bits(), .is_related = true} : extreme(kind - '0');
}

std::optional<TestPlan::Candidate> TestPlan::candidate(const DrawRequest& request, std::int64_t& effort) {
    Document document;
    try {
        document = drawer_.draw(request, effort);
    } catch (const UserError&) {
        return std::nullopt;  // drawing the test will report it
    }
    const std::string text = render(syntax_, document);
    if (text.size() > max_compared_bytes) return std::nullopt;
    Candidate made{request, digest_of(text)};
    if (texts_.contains(made.text)) return made;
    for (const Feature& feature : features_of(syntax_, drawer_.constraints(), document)) {
        const std::size_t index =
            feature_indices_.try_emplace(feature.id, feature_indices_.size()).first->second;
        made.features.emplace_back(index, feature.weight);
    }
    times_covered_.resize(feature_indices_.size());
    return made;
}

void TestPlan::fill(Pool& pool, std::int64_t scale) {
    pool = {};
    for (std::int64_t effort = 0; effort < pool_effort;) {
        auto made = candidate({random_.bits(), 0, scale, true}, effort);
        if (made) pool.candidates.push_back(std::move(*made));
    }
    pool.is_unusable = pool.candidates.size() < 8;
}

DrawRequest TestPlan::best_of(std::int64_t scale) {
    Pool& pool = pools_[scale];
    if (!pool.is_unusable && (pool.candidates.empty() || pool.taken == takes_per_pool)) fill(pool, scale);
    if (pool.is_unusable) return {random_.bits(), 0, scale, true};
    auto best = pool.candidates.begin();
    std::int64_t best_gain = -1;
    for (auto one = pool.candidates.begin(); one != pool.candidates.end(); ++one) {
        std::int64_t gain = 0;
        for (const auto& [index, weight] : one->features) gain += weight * worth_after(times_covered_[index]);
        if (gain > best_gain && !texts_.contains(one->text)) std::tie(best, best_gain) = std::pair(one, gain);
    }
    cover(*best);
    const DrawRequest request = best->request;
    pool.candidates.erase(best);
    ++pool.taken;
    return request;
}

DrawRequest TestPlan::extreme(int ordinal) {
    const DrawRequest request{random_.bits(), ordinal};
    Pool& pool = pools_[small_scale];
    if (pool.candidates.empty() && !pool.is_unusable) fill(pool, small_scale);
    if (pool.is_unusable) return request;
    // In little, it shows whether it would only repeat an earlier test.
    std::int64_t effort = 0;
    const auto little = candidate({request.seed, ordinal, middle_scale}, effort);
    if (little && texts_.contains(little->text)) return best_of(small_scale);
    if (little) texts_.insert(little->text);
    if (little && has_only_scalars(syntax_)) cover(*little);
    return request;
}

void TestPlan::cover(const Candidate& chosen) {
    texts_.insert(chosen.text);
    for (const auto& [index, weight] : chosen.features) ++times_covered_[index];
}

}  // namespace judge::input
