#pragma once

#include <cstdint>
#include <span>

#include "judge/kit/random.hpp"

// Part of draw version 2: stored tests depend on every form and weight here.

namespace judge::input {

/// Structure in one number that first programs turn on, and that chance seldom gives.
struct NumberForm {
    /// How much it matters that some test has it.
    int weight;
    bool (*has)(std::uint64_t number);
    /// Mostly a number of this form, of about the size of `target`, which is below 2^63.
    std::uint64_t (*near)(std::uint64_t target, kit::Random& random);
};

std::span<const NumberForm> number_forms();

/// By trial division and Fermat's test, so a rare composite passes.
bool is_prime(std::uint64_t number);
int digit_count(std::uint64_t number);
/// Rounded down.
std::uint64_t square_root(std::uint64_t number);

}  // namespace judge::input
