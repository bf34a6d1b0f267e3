#pragma once

#include <vector>

#include "judge/kit/random.hpp"
#include "judge/problem/input/document.hpp"

// Part of draw version 1: stored tests depend on every draw made here.

namespace judge::input {

/// How the values of one list, grid or column are spread.
enum class Spread {
    uniform,
    lowest,
    highest,
    equal,
    edges,    // on and beside the bounds and zero
    palette,  // a few values dominate
    sparse,   // one value, with a few others among it
    narrow,   // a short stretch of the range
    near_zero,
    one_sided,  // all at most zero, or all at least zero
    scattered,  // a quarter of the values are anything, and the rest are the simplest
};

enum class Arrangement { as_drawn, rising, falling, alternating };

template <class Items>
auto one_of(kit::Random& random, const Items& items) {
    return items[random.index_below(items.size())];
}

/// Chooses a spread and an arrangement at random, favouring those that break programs.
Spread any_spread(kit::Random& random);
Arrangement any_arrangement(kit::Random& random);

/// Draws numbers in one spread, from bounds that may differ each time.
class NumberSource {
public:
    NumberSource(kit::Random& random, Spread spread) : random_(random), spread_(spread) {}

    std::int64_t next(Bounds bounds);

private:
    void initialise(Bounds bounds);

    kit::Random& random_;
    Spread spread_;
    std::vector<std::int64_t> favourites_;
    Bounds window_;
    std::int64_t rarity_ = 2;
};

std::vector<std::int64_t> draw_numbers(kit::Random& random, std::size_t count, Bounds bounds, Spread spread);
/// `bounds` must hold at least `count` numbers.
std::vector<std::int64_t> draw_distinct(kit::Random& random, std::size_t count, Bounds bounds, Spread spread);
/// With `is_trimmed`, it neither starts nor ends with a space.
std::u32string draw_string(kit::Random& random, std::size_t length, const std::u32string& characters,
                           Spread spread, bool is_trimmed);

void arrange(std::vector<Value>& values, Arrangement arrangement);

}  // namespace judge::input
