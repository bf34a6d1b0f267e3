#include "judge/common/base/regex.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

using testing::ElementsAre;

TEST(Regex, CapturesGoOnPastInvalidBytesAndPointIntoTheText) {
    const std::string text = "1\xFF 합 22 \xEA\xB0 333";
    const auto found = Regex(R"((\d+))").captures(text);
    ASSERT_THAT(found, ElementsAre("1", "22", "333"));
    EXPECT_EQ(found[2].data(), text.data() + text.size() - 3);
    EXPECT_THAT(Regex("(x?)").captures("가x"), ElementsAre("", "x"));
}

TEST(Regex, WorkOutOfProportionToTheTextIsRefused) {
    const std::string text(200'000, 'a');
    EXPECT_TRUE(Regex("a$").occurs_in(text));
    EXPECT_FALSE(Regex(R"(a\d)").occurs_in(text));
    EXPECT_THROW(Regex(R"([ab]+\d)").occurs_in(text), RegexTooSlow);
}

}  // namespace
}  // namespace judge
