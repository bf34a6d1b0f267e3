#include "judge/common/base/user_message.hpp"

#include <gmock/gmock.h>

#include <set>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/packing.hpp"
#include "judge/common/base/regex.hpp"

namespace judge {
namespace {

TEST(UserMessages, OneMessageIsReadInEitherLanguage) {
    const UserMessage message = tr("{1} of {2} passed", 3, std::size_t{10});
    EXPECT_EQ(message.english(), "3 of 10 passed");
    EXPECT_EQ(message.in("ko"), "10개 중 3개 통과");
    EXPECT_EQ(unpack<UserMessage>(pack(message)), message);
}

TEST(UserMessages, AnArgumentIsTranslatedOnlyIfItIsAMessage) {
    EXPECT_EQ(tr("the archive is refused: {1}", tr("it is empty")).in("ko"),
              "압축 파일을 열 수 없습니다: 빈 파일입니다");
    EXPECT_EQ(tr("the archive is refused: {1}", "it is empty").in("ko"),
              "압축 파일을 열 수 없습니다: it is empty");
}

TEST(UserMessages, BracesInUsersTextStayText) {
    EXPECT_EQ(tr("{1} of {2} passed", "{2}", "{").english(), "{2} of { passed");
    EXPECT_EQ(UserMessage("write {} or {0} or {2}, not {1", {std::string("x")}).in("ko"),
              "write {} or {0} or {2}, not {1");
}

TEST(UserMessages, LogicFindsAnIdAndNotItsWords) {
    UserMessage lines = std::string("it is empty");
    EXPECT_FALSE(lines.has("it is empty"));
    lines.add_line({});
    lines.add_line(tr("it is empty"));
    EXPECT_TRUE(lines.has("it is empty"));
    EXPECT_EQ(lines.english(), "it is empty\nit is empty");
}

TEST(UserMessages, TextGetsItsIdBackOnlyIfAllOfItFits) {
    EXPECT_EQ(parse_message("the output has no valid {1}", "the output has no valid a[2]"),
              tr("the output has no valid {1}", "a[2]"));
    EXPECT_EQ(parse_message("it is empty", "it is empty inside"), std::nullopt);
}

TEST(UserMessages, NoTranslationAsksForAnArgumentThatItsEnglishLacks) {
    const auto places = [](std::string_view text) {
        const auto found = Regex(R"((\{\w*\}))").captures(text);
        return std::set(found.begin(), found.end());
    };
    EXPECT_GT(korean_catalogue().size(), 250);
    for (const auto& [id, korean] : korean_catalogue())
        EXPECT_THAT(places(korean), testing::IsSubsetOf(places(id))) << id;
}

}  // namespace
}  // namespace judge
