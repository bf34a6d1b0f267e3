#include "judge/problem/input/number_forms.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "judge/problem/model/expression.hpp"

namespace judge::input {
namespace {

using Natural = std::uint64_t;
using kit::Random;

Natural multiply_modulo(Natural a, Natural b, Natural modulus) {
    return modulus >> 32 == 0 ? a * b % modulus : static_cast<Natural>(Wide{a} * b % modulus);
}

Natural prime_up_to(Natural number) {
    while (number > 2 && !is_prime(number)) --number;
    return number;
}

bool is_square(Natural number) { return square_root(number) * square_root(number) == number; }

Natural leading_unit(Natural number) {
    Natural unit = 1;
    while (number / unit >= 10) unit *= 10;
    return unit;
}

bool has_inner_zero(Natural number) {
    while (number > 0 && number % 10 == 0) number /= 10;
    while (number % 10 != 0) number /= 10;
    return number > 0;
}

Natural with_inner_zeros(Natural target, Random& random) {
    std::string digits = std::to_string(std::max<Natural>(target, 101));
    for (auto left = random.between(1, 3); left > 0; --left)
        digits[1 + random.index_below(digits.size() - 2)] = '0';
    return std::stoull(digits);
}

Natural mirrored(Natural number) {
    std::string digits = std::to_string(number);
    std::copy_n(digits.begin(), digits.size() / 2, digits.rbegin());
    return std::stoull(digits);
}

Natural fibonacci_up_to(Natural number) {
    Natural last = 1;
    for (Natural next = 2; next <= number;) next += std::exchange(last, next);
    return last;
}

Natural cube_up_to(Natural number) {
    auto root = static_cast<Natural>(std::cbrt(static_cast<double>(number))) + 2;
    while (root * root * root > number) --root;
    return root * root * root;
}

Natural perfect_up_to(Natural number) {
    constexpr std::array<Natural, 5> perfect{33'550'336, 8128, 496, 28, 6};
    return *std::find_if(perfect.begin(), perfect.end() - 1, [&](Natural one) { return one <= number; });
}

/// The numbers that `round` leaves as they are.
template <Natural (*round)(Natural)>
constexpr NumberForm rounded_by(int weight) {
    return {weight, [](Natural number) { return number > 5 && round(number) == number; },
            [](Natural target, Random&) { return round(target); }};
}

template <Natural modulus, Natural remainder = 0>
constexpr NumberForm multiple_of(int weight) {
    return {weight, [](Natural number) { return number > 0 && number % modulus == remainder; },
            [](Natural target, Random&) {
                return std::max(target - target % modulus + remainder, remainder > 0 ? remainder : modulus);
            }};
}

Natural square_up_to(Natural number) { return square_root(number) * square_root(number); }
Natural power_of_two_up_to(Natural number) { return std::bit_floor(number); }
Natural all_one_bits(Natural number) { return std::bit_floor(number + 1) - 1; }
Natural one_digit_and_zeros(Natural number) { return number - number % leading_unit(number); }
Natural all_nines(Natural number) { return leading_unit(number + 1) - 1; }
Natural one_past_power_of_ten(Natural number) { return leading_unit(number) + 1; }

constexpr std::array forms{
    NumberForm{12, is_prime, [](Natural target, Random&) { return prime_up_to(target); }},
    NumberForm{12, [](Natural number) { return is_square(number) && is_prime(square_root(number)); },
               [](Natural target, Random&) {
                   const Natural prime = prime_up_to(square_root(target));
                   return prime * prime;
               }},
    // Twin primes: the smallest divisor is the last that a search up to the root tries.
    NumberForm{3,
               [](Natural number) {
                   const Natural root = square_root(number + 1);
                   return number > 3 && is_square(number + 1) && is_prime(root - 1) && is_prime(root + 1);
               },
               [](Natural target, Random&) {
                   const Natural prime = prime_up_to(square_root(target));
                   return prime * (prime + 2);
               }},
    NumberForm{10, has_inner_zero, with_inner_zeros}, rounded_by<square_up_to>(6), rounded_by<cube_up_to>(1),
    rounded_by<power_of_two_up_to>(8), rounded_by<all_one_bits>(2), rounded_by<leading_unit>(12),
    rounded_by<all_nines>(6), rounded_by<one_digit_and_zeros>(4),
    rounded_by<one_digit_and_zeros>(0),  // twice as likely, as there are many to cover

    rounded_by<one_past_power_of_ten>(2), rounded_by<mirrored>(6), rounded_by<fibonacci_up_to>(1),
    rounded_by<perfect_up_to>(2), multiple_of<9>(3), multiple_of<10>(6), multiple_of<15>(2),
    multiple_of<60>(4), multiple_of<60, 59>(2), multiple_of<400>(3), multiple_of<400, 100>(3),
    multiple_of<1000>(2), multiple_of<3600>(4), multiple_of<3600, 3599>(1),
    multiple_of<5040>(3),  // many divisors
};

}  // namespace

bool is_prime(std::uint64_t number) {
    for (const Natural prime : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31}) {
        if (number % prime == 0) return number == prime;
    }
    if (number < Natural{37} * 37) return number > 1;
    Natural power = 1;
    for (Natural base = 2, left = number - 1; left > 0; left /= 2) {
        if (left % 2 == 1) power = multiply_modulo(power, base, number);
        base = multiply_modulo(base, base, number);
    }
    return power == 1;
}

std::span<const NumberForm> number_forms() { return forms; }

int digit_count(std::uint64_t number) {
    int count = 1;
    for (; number >= 10; number /= 10) ++count;
    return count;
}

std::uint64_t square_root(std::uint64_t number) {
    auto root = static_cast<Natural>(std::sqrt(static_cast<double>(number))) + 1;
    while (Wide{root} * root > number) --root;
    return root;
}

}  // namespace judge::input
