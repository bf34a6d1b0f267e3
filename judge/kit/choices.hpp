#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "judge/kit/random.hpp"

namespace judge::kit {

struct Choice {
    Integer low = 0;
    Integer high = 0;
    Integer value = 0;
};

/// The choices from `begin` up to `end` made one thing. Spans nest.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// For an element of `repeat`: the position of the choice that is its count, and which element it is.
    /// Dropping every span with the same pair, and lowering that choice by one, drops a whole row or column.
    std::ptrdiff_t count = -1;
    std::size_t element = 0;
};

/// A number of things, which remembers the choice that made it.
struct Count {
    int value = 0;
    std::size_t position = 0;

    operator int() const { return value; }
};

/// The only source of chance in a generator. It records each choice with its bounds, so that the judge can
/// edit the record and replay it to get a smaller input that is still valid.
///
/// Draw in separate statements: C++ leaves the order of function arguments to the compiler.
class Choices {
public:
    static constexpr Integer no_budget = -1;

    /// Under a `budget`, no count is more than that above its lower bound, and once 4 × budget² elements
    /// have been made, every further count is its lower bound.
    explicit Choices(std::uint64_t seed, Integer budget = no_budget) : random_(seed), budget_(budget) {}

    /// From now on, gives these values in place of random ones: each clamped to the bounds then asked for,
    /// and after the last, the value nearest zero.
    void replay(std::vector<Integer> values) {
        replayed_ = std::move(values);
        is_replaying_ = true;
    }

    /// Both bounds are included.
    Integer integer(Integer low, Integer high, Lean lean = Lean::uniform) {
        require_range(low, high);
        return choose(low, high, random_.between(low, high, lean));
    }

    /// Shrinks toward false.
    bool chance(Integer times, Integer in) { return choose(0, 1, random_.chance(times, in) ? 1 : 0) == 1; }

    /// An index, each as likely as its weight. Shrinks toward the first, so put the plainest case there.
    std::size_t weighted(const std::vector<Integer>& weights) {
        Integer total = 0;
        for (const Integer weight : weights) total += weight;
        require_range(1, total);
        Integer index = 0;
        for (Integer left = random_.between(1, total); (left -= weights[index]) > 0;) ++index;
        return choose(0, static_cast<Integer>(weights.size()) - 1, index);
    }

    template <class Item>
    Item pick(const std::vector<Item>& items) {
        return items[integer(0, static_cast<Integer>(items.size()) - 1)];
    }

    /// Shrinks toward the order given.
    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t i = 0; i + 1 < items.size(); ++i) {
            std::swap(items[i], items[i + integer(0, static_cast<Integer>(items.size() - i) - 1)]);
        }
    }

    /// A size. Use it, not `integer`, for anything that `repeat` or a loop runs over.
    Count count(int low, int high, Lean lean = Lean::uniform) {
        require_range(low, high);
        Integer most = high;
        if (budget_ != no_budget && budget_ < most - low) most = low + budget_;
        if (budget_ != no_budget && elements_ / 4 / (budget_ + 1) >= budget_) most = low;
        const std::size_t position = choices_.size();
        return {static_cast<int>(choose(low, high, random_.between(low, most, lean))), position};
    }

    /// Calls `make` `times` times, each in a span tied to the count, and returns what it returned as a
    /// vector. `make` may take the element's index.
    template <class Make>
    auto repeat(const Count& times, Make make) {
        const auto element = [&](int index) {
            ++elements_;
            const OpenSpan open(*this, static_cast<std::ptrdiff_t>(times.position), index);
            if constexpr (std::is_invocable_v<Make, int>) {
                return make(index);
            } else {
                return make();
            }
        };
        if constexpr (std::is_void_v<decltype(element(0))>) {
            for (int index = 0; index < times; ++index) element(index);
        } else {
            std::vector<decltype(element(0))> made;
            made.reserve(times);
            for (int index = 0; index < times; ++index) made.push_back(element(index));
            return made;
        }
    }

    /// Groups the choices of `make`, so that shrinking can simplify them together.
    template <class Make>
    auto span(Make make) {
        const OpenSpan open(*this, -1, 0);
        return make();
    }

    /// Calls `make` until `is_good` accepts what it returns, and records only that last call. A replay takes
    /// what the first call gives, so use this to aim a test, and a validator for any rule that has to hold.
    template <class Make, class IsGood>
    auto until(Make make, IsGood is_good) {
        const std::size_t choices_before = choices_.size();
        const std::size_t spans_before = spans_.size();
        const Integer elements_before = elements_;
        for (int attempt = 0; attempt < 1'000'000; ++attempt) {
            auto made = span(make);
            if (is_replaying_ || is_good(made)) return made;
            choices_.resize(choices_before);
            spans_.resize(spans_before);
            elements_ = elements_before;
        }
        throw std::runtime_error("a million draws gave nothing that was accepted");
    }

    const std::vector<Choice>& choices() const { return choices_; }
    /// In the order in which they began.
    const std::vector<Span>& spans() const { return spans_; }

private:
    class OpenSpan {
    public:
        OpenSpan(Choices& owner, std::ptrdiff_t count, std::size_t element)
            : owner_(owner), index_(owner.spans_.size()) {
            owner.spans_.push_back({owner.choices_.size(), 0, count, element});
        }
        OpenSpan(const OpenSpan&) = delete;
        OpenSpan& operator=(const OpenSpan&) = delete;
        ~OpenSpan() { owner_.spans_[index_].end = owner_.choices_.size(); }

    private:
        Choices& owner_;
        std::size_t index_;
    };

    static void require_range(Integer low, Integer high) {
        if (low > high)
            throw std::invalid_argument("nothing to choose in " + std::to_string(low) + ".." +
                                        std::to_string(high));
    }

    Integer choose(Integer low, Integer high, Integer value) {
        if (is_replaying_) {
            value = choices_.size() < replayed_.size() ? replayed_[choices_.size()] : simplest(low, high);
            value = value < low ? low : value > high ? high : value;
        }
        choices_.push_back({low, high, value});
        return value;
    }

    Random random_;
    Integer budget_;
    Integer elements_ = 0;
    bool is_replaying_ = false;
    std::vector<Integer> replayed_;
    std::vector<Choice> choices_;
    std::vector<Span> spans_;
};

}  // namespace judge::kit
