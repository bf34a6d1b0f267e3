#include "judge/problem/input/chooser.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace judge::input {
namespace {

using kit::Lean;

/// The value nearest `bad` that halving finds to be as good as `good`.
template <class IsGood>
std::int64_t edge_between(std::int64_t good, std::int64_t bad, const IsGood& is_good) {
    for (std::int64_t middle = std::midpoint(good, bad); middle != good; middle = std::midpoint(good, bad)) {
        (is_good(middle) ? good : bad) = middle;
    }
    return good;
}

void collect_parts(const Expression& expression, std::vector<const Expression*>& parts) {
    parts.push_back(&expression);
    for (const Expression& operand : expression.operands()) collect_parts(operand, parts);
}

}  // namespace

Bounds Chooser::bounds(const Range& range, int decimals, const std::string& name) const {
    const Bounds found = bounds_of(range, slots, decimals);
    if (found.low > found.high) throw DeadEnd{"the range of " + name + " is empty"};
    return found;
}

std::int64_t Chooser::size(Bounds bounds, std::int64_t max, bool counts_cases) {
    if (profile_.scale && Wide{bounds.low} + *profile_.scale < max) max = bounds.low + *profile_.scale;
    const std::int64_t high = std::clamp(max, bounds.low, bounds.high);
    if (const auto fixed = counts_cases ? profile_.cases : profile_.sizes)
        return random_.between(bounds.low, high, *fixed);
    const std::int64_t few = bounds.low + std::min<std::int64_t>(high - bounds.low, 10);
    switch (random_.index_below(8)) {
        case 0: return high;
        case 1: return random_.between(bounds.low, high, Lean::edges);
        case 2:
        case 3: return random_.between(bounds.low, few);
        case 4:
        case 5: return random_.between(bounds.low, high, Lean::small);
        default: return random_.between(bounds.low, high);
    }
}

std::int64_t Chooser::scalar(Bounds bounds) {
    const std::int64_t zero = kit::simplest(bounds.low, bounds.high);
    Wide drawn = 0;
    const std::size_t strategy = profile_.spread ? 9 : random_.index_below(9);
    if (strategy == 0 && previous_) {
        drawn = Wide{*previous_} + random_.between(-2, 2) / 2;
    } else if (strategy <= 2) {
        const bool is_negative = bounds.low < zero && (bounds.high == zero || random_.chance(1, 2));
        drawn = is_negative ? -1 - random_.between(-1 - zero, -1 - bounds.low, Lean::small)
                            : random_.between(zero, bounds.high, Lean::small);
    } else {
        constexpr std::array spreads{Spread::edges, Spread::near_zero, Spread::uniform};
        drawn = NumberSource(random_, profile_.spread.value_or(spreads[strategy % 3])).next(bounds);
    }
    previous_ = static_cast<std::int64_t>(std::clamp<Wide>(drawn, bounds.low, bounds.high));
    return *previous_;
}

bool Chooser::meets_conditions(std::size_t slot, std::int64_t value) {
    slots[slot] = value;
    return std::ranges::all_of(constraints_[slot].conditions,
                               [&](const Expression& condition) { return condition.holds(slots); });
}

bool Chooser::is_affordable(std::size_t slot, std::int64_t value) {
    slots[slot] = value;
    return std::ranges::all_of(constraints_[slot].costs,
                               [&](const Expression& cost) { return cost.floor(slots) <= budget; });
}

std::optional<std::int64_t> Chooser::search(std::size_t slot, Bounds bounds, std::int64_t wanted,
                                            int decimals) {
    const auto is_good = [&](Wide value) {
        return value >= bounds.low && value <= bounds.high &&
               meets_conditions(slot, static_cast<std::int64_t>(value));
    };
    for (const int step : {1, -1, 2, -2}) {
        if (is_good(Wide{wanted} + step)) return wanted + step;
    }
    // Chance does not find the c of `c == a + b`, but some part of the condition has that value.
    std::vector<const Expression*> parts;
    for (const Expression& condition : constraints_[slot].conditions) collect_parts(condition, parts);
    for (int attempt = 0; attempt < 60; ++attempt) {
        Wide value = random_.between(bounds.low, bounds.high, attempt % 3 == 0 ? Lean::edges : Lean::small);
        if (attempt % 3 == 2) {
            slots[slot] = 0;
            value = parts[random_.index_below(parts.size())]->floor(slots, decimals);
            if (random_.chance(1, 2))
                value -= parts[random_.index_below(parts.size())]->floor(slots, decimals);
        }
        if (!is_good(value)) continue;
        const auto found = static_cast<std::int64_t>(value);
        return profile_.sizes || profile_.scale || random_.chance(1, 2) ? edge_between(found, wanted, is_good)
                                                                        : found;
    }
    return std::nullopt;
}

std::int64_t Chooser::assign(std::size_t slot, Bounds bounds, std::int64_t wanted, int decimals,
                             const std::string& name) {
    if (!is_affordable(slot, wanted)) {
        wanted =
            edge_between(bounds.low, wanted, [&](std::int64_t value) { return is_affordable(slot, value); });
    }
    const auto found = meets_conditions(slot, wanted) ? wanted : search(slot, bounds, wanted, decimals);
    if (!found)
        throw DeadEnd{"no value of " + name + " meets the conditions on it, or suits the items that use it"};
    return slots[slot] = *found;
}

}  // namespace judge::input
