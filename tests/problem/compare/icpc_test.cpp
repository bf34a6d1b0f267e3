#include <gtest/gtest.h>

#include "judge/problem/compare/compare.hpp"

namespace judge {
namespace {

bool accepts(const std::string& flags, std::string_view answer, std::string_view output) {
    return !compare::compare(parse_comparison("icpc " + flags).value(), answer, output);
}

TEST(DefaultValidator, IgnoresCaseAndSpacingUnlessToldNotTo) {
    EXPECT_TRUE(accepts("", "Yes 1\n", "\v YES\r\n1"));
    EXPECT_FALSE(accepts("", "1", "1.0"));
    EXPECT_FALSE(accepts("", "1", "1 1"));
    EXPECT_FALSE(accepts("case_sensitive", "Yes", "YES"));
    EXPECT_TRUE(accepts("space_change_sensitive", "a b\n", "A b\n"));
    EXPECT_FALSE(accepts("space_change_sensitive", "a b\n", "a b"));
    EXPECT_FALSE(accepts("space_change_sensitive", "a b\n", "a\tb\n"));
}

TEST(DefaultValidator, KeepsItsTwoTolerancesApart) {
    EXPECT_TRUE(accepts("float_absolute_tolerance 0.5", "1000 x", "1000.5 X"));
    EXPECT_FALSE(accepts("float_absolute_tolerance 0.5", "1000", "1001"));
    EXPECT_TRUE(accepts("float_relative_tolerance 0.01", "1000", "1.009e3"));
    EXPECT_FALSE(accepts("float_relative_tolerance 0.01", "0", "0.001"));
    EXPECT_TRUE(accepts("float_tolerance 0.01", "0 1000 inf", ".001 +1009. INF"));
    EXPECT_FALSE(accepts("float_tolerance 0.01", "1", "nan"));
}

TEST(DefaultValidator, ItsFlagsReadBackAndUnknownOnesAreRefused) {
    const std::string text = "icpc case_sensitive float_relative_tolerance 1e-06";
    EXPECT_EQ(to_string(parse_comparison(text).value()), text);
    for (const char* wrong : {"icpc float_tolerance", "icpc float_tolerance x", "icpc loose"})
        EXPECT_FALSE(parse_comparison(wrong)) << wrong;
}

}  // namespace
}  // namespace judge
