#include "judge/problem/compare/compare.hpp"

#include "judge/kit/random.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;

/// "AC", or the message.
std::string outcome(const char* mode, const std::string& answer, const std::string& output) {
    const auto mismatch = compare::compare(*parse_comparison(mode), answer, output);
    return mismatch ? mismatch->message : "AC";
}

TEST(Comparing, LineEndsAndTrailingBlanksMatterOnlyWhenExact) {
    for (const char* output : {"1 2\r\n3\r\n", "1 2 \n3\t\n", "1 2\n3", "1 2\n3\n\n \n"}) {
        for (const char* mode : {"tokens", "lines", "float"})
            EXPECT_EQ(outcome(mode, "1 2\n3\n", output), "AC") << mode;
        EXPECT_THAT(outcome("exact", "1 2\n3\n", output), HasSubstr("differs only in white space"));
    }
    EXPECT_EQ(outcome("exact", "1\n", "1"),
              R"(line 1: expected '1\n', found '1' (the output differs only in white space))");
}

TEST(Comparing, LinesMindsWhereWordsStand) {
    for (const char* output : {"1  2\n3", " 1 2\n3", "1 2 3", "1 2\n\n3"}) {
        EXPECT_EQ(outcome("tokens", "1 2\n3\n", output), "AC");
        EXPECT_THAT(outcome("lines", "1 2\n3\n", output), HasSubstr("white space")) << output;
    }
}

TEST(Comparing, AWrongAnswerSaysWhereAndWhat) {
    EXPECT_EQ(outcome("tokens", "1\n234\n", "1\n235\n"), "line 2: expected '234', found '235'");
    EXPECT_EQ(outcome("tokens", "1\n2\n", "1\n"), "line 2: expected '2', found the end of the output");
    EXPECT_EQ(outcome("tokens", "1\n", "1 0\n"), "line 1: expected the end of the output, found '0'");
    EXPECT_THAT(outcome("tokens", "1\n", ""), HasSubstr("the output is empty"));
    EXPECT_THAT(outcome("tokens", "YES\n", "yes\n"), HasSubstr("only in letter case"));
    EXPECT_EQ(outcome("tokens", "3\n", "3\0\0"s), R"(line 1: expected '3', found '3\x00\x00')");
    EXPECT_NE(outcome("tokens", "1", "1.0"), "AC");
}

TEST(Comparing, APromptIsRecognised) {
    for (const char* output : {"Enter two numbers: 7\n", "숫자 입력:7", "a? b? 7"})
        EXPECT_THAT(outcome("tokens", "7\n", output), HasSubstr("prompt"));
    for (const char* output : {"Enter: 17", "1 7"})
        EXPECT_THAT(outcome("tokens", "7\n", output), Not(HasSubstr("prompt")));
}

TEST(Comparing, Tolerance) {
    using Pairs = std::vector<std::pair<const char*, const char*>>;
    for (const auto& [answer, output] : Pairs{{"0", "-0.0"},
                                              {"1000", "1e3"},
                                              {"0.1", "0.100001"},
                                              {"1e9", "1000000999"},
                                              {"0.5", "+.5"},
                                              {"0", "1e-999"},
                                              {"inf", "inf"}}) {
        EXPECT_EQ(outcome("float:1e-6", answer, output), "AC") << output;
    }
    for (const auto& [answer, output] : Pairs{{"1.5", "nan"},
                                              {"1.5", "inf"},
                                              {"inf", "0"},
                                              {"0.1", "0.100002"},
                                              {"16", "0x10"},
                                              {"1", "1x"},
                                              {"1e308", "1e999"},
                                              {"a", "b"}}) {
        EXPECT_NE(outcome("float:1e-6", answer, output), "AC") << output;
    }
}

TEST(Comparing, ANumberOutOfRangeIsZeroOnlyIfItIsTiny) {
    for (const char* mode : {"float:1e-6", "icpc float_tolerance 1e-6"}) {
        for (const std::string& huge :
             {"10.0e999"s, "0.01e999"s, "-0.05E+400"s, "1" + std::string(400, '0') + "e-1"})
            EXPECT_NE(outcome(mode, "0\n", huge), "AC") << mode << " " << huge;
        for (const std::string& tiny : {"1e-999"s, "-1E-400"s, "0." + std::string(400, '0') + "1"})
            EXPECT_EQ(outcome(mode, "0\n", tiny), "AC") << mode << " " << tiny;
    }
}

TEST(Comparing, Cp949OutputMatchesHangul) {
    for (const char* mode : {"tokens", "lines", "exact"})
        EXPECT_EQ(outcome(mode, "합은 7\n", encoded_as("CP949", "합은 7\n")), "AC");
    EXPECT_THAT(outcome("tokens", "합은 7\n", encoded_as("CP949", "곱은 7\n")), HasSubstr("found '곱은'"));
}

TEST(Comparing, JsonIgnoresLayoutButNotWhatIsInStrings) {
    EXPECT_EQ(outcome("json", R"([1, "가 b"])", R"([1,"\uac00 b"])"), "AC");
    EXPECT_NE(outcome("json", R"(["a b"])", R"(["a  b"])"), "AC");
    EXPECT_NE(outcome("json", "[[1],[2]]", "[[1,2]]"), "AC");
    EXPECT_NE(outcome("json", "1", "\"1\""), "AC");
}

TEST(Comparing, AgreesWithSplittingOnRandomText) {
    kit::Random random(1);
    const auto text = [&] {
        std::string made;
        for (auto left = random.between(0, 6); left > 0; --left) made += "ab \n"[random.index_below(4)];
        return made;
    };
    const auto lines_of = [](const std::string& whole) {
        std::vector<std::string_view> lines = split(trim_end(whole), '\n');
        for (std::string_view& line : lines) line = trim_end(line);
        return lines;
    };
    for (int round = 0; round < 30000; ++round) {
        const std::string a = text();
        const std::string b = text();
        ASSERT_EQ(outcome("tokens", a, b) == "AC", split_words(a) == split_words(b)) << a << "|" << b;
        ASSERT_EQ(outcome("lines", a, b) == "AC", lines_of(a) == lines_of(b)) << a << "|" << b;
        ASSERT_EQ(outcome("exact", a, b) == "AC", a == b);
    }
}

TEST(Comparing, LargeFilesAndHugeTokens) {
    const std::string body = std::string(9 << 20, 'x') + "\n" + std::string(9 << 20, '\n');
    const auto difference = [&](const std::string& output) {
        return compare::compare_files({}, os::sealed_file(body + "1"), os::sealed_file(output));
    };
    EXPECT_FALSE(difference(" " + body + "1\n"));
    EXPECT_EQ(difference(body + "2")->difference->line, (9 << 20) + 2);
    EXPECT_EQ(difference("x" + body + "1")->difference->line, 1);
}

}  // namespace
}  // namespace judge::test
