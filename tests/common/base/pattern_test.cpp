#include "judge/common/base/pattern.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

using testing::ElementsAre;

TEST(Pattern, CapturesGoOnPastInvalidBytesAndPointIntoTheText) {
    const std::string text = "1\xFF 합 22 \xEA\xB0 333";
    const auto found = Pattern(R"((\d+))").captures(text);
    ASSERT_THAT(found, ElementsAre("1", "22", "333"));
    EXPECT_EQ(found[2].data(), text.data() + text.size() - 3);
    EXPECT_THAT(Pattern("(x?)").captures("가x"), ElementsAre("", "x"));
}

TEST(Pattern, WorkOutOfProportionToTheTextIsRefused) {
    const std::string text(200'000, 'a');
    EXPECT_TRUE(Pattern("a$").occurs_in(text));
    EXPECT_FALSE(Pattern(R"(a\d)").occurs_in(text));
    EXPECT_THROW(Pattern(R"([ab]+\d)").occurs_in(text), PatternTooSlow);
}

}  // namespace
}  // namespace judge
