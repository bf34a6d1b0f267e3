#pragma once

#include "judge/kit/random.hpp"
#include "judge/problem/input/document.hpp"

// Part of draw version 1: stored tests depend on every draw made here.

namespace judge::input {

/// Steers a sequence of calls toward what breaks classes. Calls that are drawn evenly and apart would seldom
/// fill a container, empty it again, or ask for a key that was put in.
class CallMix {
public:
    CallMix(kit::Random& random, const Lines& methods, std::int64_t count)
        : random_(random), methods_(methods), count_(count) {}

    /// The calls come in phases, each of which favours some methods.
    std::size_t next_method();
    /// Now and then puts the argument of an earlier call in the place of a new one.
    void repeat_arguments(Row& call, const Slots& slots);

private:
    kit::Random& random_;
    const Lines& methods_;
    std::int64_t count_;
    std::int64_t left_in_phase_ = 0;
    /// Each method, as many times as its weight.
    std::vector<std::size_t> weighted_;
    std::vector<std::pair<const Field*, Value>> earlier_;
};

}  // namespace judge::input
