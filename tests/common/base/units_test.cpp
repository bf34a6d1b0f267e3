#include "judge/common/base/units.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

TEST(Units, IntegersAsPeopleWriteThem) {
    EXPECT_EQ(parse_integer("100_000"), 100000);
    EXPECT_EQ(parse_integer("-1e9"), -1000000000);
    EXPECT_EQ(parse_integer("2.5e5"), 250000);
    EXPECT_EQ(parse_integer(" +010 "), 10);
    EXPECT_EQ(parse_integer("9223372036854775807"), INT64_MAX);
    for (const char* text :
         {"", "1.5", "1e19", "1e-1", "e5", "-", ".", "_1", "1,000", "0x10", "9223372036854775808"}) {
        EXPECT_EQ(parse_integer(text), std::nullopt) << text;
    }
}

TEST(Units, Durations) {
    for (const char* text : {"2s", "2 s", "2000ms", "2_000 MS", "2", "2.0 seconds", "2초"})
        EXPECT_EQ(parse_duration(text), 2s) << text;
    for (const char* text : {"", "s", "1000", "-1s", "2 fortnights", "1,5s", "nan", "61min"})
        EXPECT_EQ(parse_duration(text), std::nullopt) << text;
    EXPECT_EQ(to_string(Duration(1500ms)), "1.5 s");
}

TEST(Units, Sizes) {
    for (const char* text : {"256MiB", "256 MB", "256m", "256", "0.25 GiB", "262144kb"})
        EXPECT_EQ(parse_bytes(text), 256_MiB) << text;
    for (const char* text : {"", "MB", "262144", "-1MB", "9999999GiB"})
        EXPECT_EQ(parse_bytes(text), std::nullopt) << text;
    EXPECT_EQ(to_string(1536_MiB), "1.5 GiB");
}

}  // namespace
}  // namespace judge
