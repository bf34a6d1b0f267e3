#include "judge/problem/model/dialogue.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

TEST(Dialogue, OnlyAMarkAtTheEndOfALineIsTyped) {
    const std::string session =
        "<<< Menu >>>\n<< Shop >>\n[[1, 2]]\ncout << x\n< <<1>>\nPress Enter<<>>\n<<a b>>\nbye\n";
    const Dialogue dialogue = parse_dialogue(session);
    EXPECT_EQ(dialogue.input(), "1\n\na b\n");
    EXPECT_EQ(dialogue.output, "<<< Menu >>>\n<< Shop >>\n[[1, 2]]\ncout << x\n< Press Enterbye\n");
    EXPECT_EQ(dialogue.transcript(), session);
    EXPECT_THROW(parse_dialogue("a: <<1>> b: "), std::invalid_argument);
}

TEST(Dialogue, TypedLinesFollowTheSamePromptsInAnotherOutput) {
    const Dialogue expected = parse_dialogue("n? <<1>>\nodd\nn? <<2>>\neven\n");
    EXPECT_EQ(align_dialogue(expected, "n? even\nn? odd\n").transcript(), "n? <<1>>\neven\nn? <<2>>\nodd\n");
    EXPECT_EQ(align_dialogue(expected, "Number: odd\nNumber: even\n").transcript(),
              "Number: <<1>>\nodd\nNumber: <<2>>\neven\n");
    EXPECT_EQ(align_dialogue(expected, "").transcript(), "<<1>>\n<<2>>\n");
}

}  // namespace
}  // namespace judge
