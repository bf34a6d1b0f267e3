#include "judge/engine/harness/value.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace judge::harness {
namespace {

bool same(const char* expected, const char* found) {
    return are_equal(nlohmann::json::parse(expected), nlohmann::json::parse(found), {});
}

TEST(SentValues, TheToleranceHoldsInsideContainersAndNeverBetweenWholeNumbers) {
    EXPECT_TRUE(same("[[0.3]]", "[[0.30000000000000004]]"));
    EXPECT_TRUE(same("2", "2.0"));
    EXPECT_FALSE(same("1000000000", "1000000001"));
    EXPECT_FALSE(same("1000000000", "1000000001.0"));
    EXPECT_FALSE(same("0.5", R"({"real": "nan"})"));
}

TEST(SentValues, OrderMattersOnlyInSequences) {
    EXPECT_FALSE(same("[1, 2]", "[2, 1]"));
    EXPECT_TRUE(same(R"({"set": [1, 2]})", R"({"set": [2, 1]})"));
    EXPECT_FALSE(same(R"({"set": [1, 2]})", R"({"set": [1, 1]})"));
    EXPECT_TRUE(same(R"({"map": [[1, 2], [3, 4]]})", R"({"map": [[3, 4], [1, 2]]})"));
    EXPECT_FALSE(same(R"({"map": [[1, 2], [3, 4]]})", R"({"map": [[3, 2], [1, 4]]})"));
}

TEST(SentValues, WhatIsOpaqueOrMalformedEqualsNothing) {
    for (const char* value : {R"({"opaque": "A"})", R"({"map": [1]})", R"({"set": 1})", R"({"other": 1})"})
        EXPECT_FALSE(same(value, value)) << value;
}

}  // namespace
}  // namespace judge::harness
