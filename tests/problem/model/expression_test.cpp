#include "judge/problem/model/expression.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

const std::vector<NamedSlot> names{{"n", 0}, {"x", 1, 2}, {"s", 2, 0, true}};
const Slots slots{7, 250, 4};

std::int64_t value_of(const char* text, int decimals = 0) {
    return Expression::parse(text, names).floor(slots, decimals);
}

TEST(Expressions, Arithmetic) {
    EXPECT_EQ(value_of("n*(n-1)/2"), 21);
    EXPECT_EQ(value_of("-2^3 + 10**2"), 92);
    EXPECT_EQ(value_of("-n/2"), -4);
    EXPECT_EQ(value_of("min(n, len(s)) + max(1e3, abs(-2_000)) % 7"), 9);
    EXPECT_EQ(value_of("x * 2 + n / 2", 2), 800);
    EXPECT_EQ(value_of("2^63 - 1"), INT64_MAX);
    EXPECT_EQ(value_of("1e18 * 1e18 * 1e18"), INT64_MAX);
    EXPECT_EQ(value_of("n / 0"), 0);
}

TEST(Expressions, Conditions) {
    for (const char* text : {"1 <= n <= 7", "n != 3 and not n > 7", "x == 2.5", "n < 0 || x >= 1"})
        EXPECT_TRUE(Expression::parse(text, names).holds(slots)) << text;
    for (const char* text : {"1 < n < 7", "x > 2.5", "9 > 8 > 8"})
        EXPECT_FALSE(Expression::parse(text, names).holds(slots)) << text;
}

TEST(Expressions, MistakesAreRefused) {
    for (const char* text : {"", "m", "n +", "(n", "s", "len(n)", "sqrt(4)", "1 2", "99999999999999999999"}) {
        EXPECT_THROW(Expression::parse(text, names), std::invalid_argument) << text;
    }
}

}  // namespace
}  // namespace judge
