#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace judge::kit {

using Integer = std::int64_t;

/// Where in a range a draw is likely to fall.
enum class Lean {
    uniform,
    edges,    // often on or beside a bound, or zero
    small,    // each power of two above the lower bound is equally likely
    lowest,   // always the lower bound
    highest,  // always the upper bound
};

/// The value in a range that is nearest zero: what shrinking moves toward.
constexpr Integer simplest(Integer low, Integer high) { return low > 0 ? low : high < 0 ? high : 0; }

/// Gives the same numbers on every machine and compiler, which the distributions of <random> do not.
/// Stored tests depend on every detail here: add to it, and change nothing.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// SplitMix64.
    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }

    /// Both bounds are included, and `low` must not exceed `high`.
    Integer between(Integer low, Integer high, Lean lean = Lean::uniform) {
        const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
        const auto above_low = [&](std::uint64_t offset) { return static_cast<Integer>(low + offset); };
        switch (lean) {
            case Lean::lowest: return low;
            case Lean::highest: return high;
            case Lean::small: return above_low(up_to(span >> up_to(width_of(span | 1) - 1)));
            case Lean::edges: return near_edge(low, high);
            default: return above_low(up_to(span));
        }
    }

    bool chance(Integer times, Integer in) { return between(1, in) <= times; }

    std::size_t index_below(std::size_t size) { return up_to(size - 1); }

    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[index_below(left)]);
    }

private:
    static unsigned width_of(std::uint64_t nonzero) {
        return 64U - static_cast<unsigned>(__builtin_clzll(nonzero));
    }

    std::uint64_t up_to(std::uint64_t most) {
        if (most == 0) return 0;
        while (true) {
            if (const std::uint64_t drawn = bits() >> (64 - width_of(most)); drawn <= most) return drawn;
        }
    }

    Integer near_edge(Integer low, Integer high) {
        if (low == high) return low;
        const Integer zero = simplest(low, high);
        switch (up_to(11)) {
            case 0:
            case 1: return low;
            case 2:
            case 3: return high;
            case 4: return low + 1;
            case 5: return high - 1;
            case 6: return zero;
            case 7: return between(zero > low ? zero - 1 : zero, zero < high ? zero + 1 : zero);
            default: return between(low, high);
        }
    }

    std::uint64_t state_;
};

}  // namespace judge::kit
