#include "judge/problem/inference/inference.hpp"

#include <gmock/gmock.h>

#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string inferred(Strings inputs) {
    const inference::Inference inference = inference::infer_input(inputs);
    return inference.syntax ? inference.yaml : "none: " + inference.obstacle;
}

TEST(Inference, FindsWhatCountsGovern) {
    for (const auto& [inputs, item] : std::vector<std::pair<Strings, std::string>>{
             {{"3\n5 1 4\n", "2\n7 7\n", "1\n9\n"}, "list: {length: n, of: 1..100}"},
             {{"3 5 1 4\n", "2 7 7\n", "1 9\n"}, "counted: true"},
             {{"2 3\n1 2 3\n4 5 6\n", "3 2\n9 8\n7 6\n5 4\n"}, "grid: {rows: n, columns: m"},
             {{"2 3\n.#.\n#..\n", "1 4\n.##.\n"}, "{word: m"},
             {{"4\n1 2\n3 2\n2 4\n", "3\n3 1\n1 2\n"}, "tree: {nodes: n}"},
             {{"4 2\n0 1 50\n3 2 70\n", "5 3\n4 1 9\n1 2 8\n0 3 7\n"},
              "edges: m, simple: true, first: 0, weight"},
             {{"2\n3\n5 1 4\n2\n8 9\n", "1\n4\n6 6 6 6\n"}, "- repeat:\n      count: t"},
             {{"5 7\n9 8\n0 0\n", "6 4\n7 9\n8 8\n0 0\n", "5 5\n0 0\n"}, "until: \"0 0\""},
             {{"42", "100", "75"}, "a: 0..100"},
             {{"3 2\n50 9 7\n1 3\n2 2\n", "4 1\n8 8 9 60\n2 4\n"}, "{x: 1..n, z: x..n}"},
             {{"2 3\n010\n100\n", "1 4\n0110\n"}, "chars: \"01\""},
             {{"5 7\n9 8\n", "6 4\n7 9\n8 8\n", "5 5\n"}, "until: eof"},
             {{"3\npush 5\npush 7\npop\n", "2\npop\npush 9\n"},
              R"([{op: ["pop"]}, {op: ["push"], x: 1..100}])"}}) {
        EXPECT_THAT(inferred(inputs), HasSubstr(item));
    }
}

TEST(Inference, OneLineOfNumbersOrOneWordAlwaysGetsADescriptionWithRoom) {
    for (auto [inputs, beyond] :
         std::vector<std::pair<Strings, std::string>>{{{"7"}, "50"},
                                                      {{"1 2 3", "-1 5 2"}, "9 -20 0"},
                                                      {{"", "4 5", "1 2 9"}, "8 8 8 8 8 8"},
                                                      {{"", "5"}, "60"},
                                                      {{"level\n", "", "ab"}, "somethingelse"},
                                                      {{"1.5", "2"}, "30.1"},
                                                      {{"007", "99999999999999999999999"}, "123"},
                                                      {{"1  2\t3 ", " 4 5 6"}, "7 8 9"},
                                                      {{"안녕", "hello"}, "hi"},
                                                      {{"noon", "abba", "test", "word"}, "longer"},
                                                      {{"abc", "abc", "abc"}, "xy"},
                                                      {{"", ""}, ""}}) {
        const inference::Inference inference = inference::infer_input(inputs);
        ASSERT_TRUE(inference.syntax) << inputs[0] << ": " << inference.obstacle;
        inputs.push_back(beyond);
        for (const std::string& input : inputs)
            EXPECT_NO_THROW(input::parse(*inference.syntax, input)) << input << "\n" << inference.yaml;
    }
}

TEST(Inference, SaysWhatIsAGuessAndWhatItCannotDescribe) {
    EXPECT_THAT(inferred({"3 9", "5 4"}),
                HasSubstr("# The bounds are guesses. The tests have: a 3..5, b 4..9"));
    EXPECT_THAT(inferred({"1 2\n3\n4 5 6\n", "7\n", "8 9 9 9\n6 6\n"}), HasSubstr("none: no layout"));
    EXPECT_THAT(inferred({"1\n10:30\n", "2\n09:15\n23:59\n"}),
                AllOf(HasSubstr("none:"), HasSubstr("a form of their own")));
    EXPECT_THAT(inferred({"7 05", "12 30", "9 0"}), HasSubstr("{word: 1..2,"));
    EXPECT_THAT(inferred({"+5", ".5", "1e5"}),
                AllOf(HasSubstr("a form that no range has"), HasSubstr(R"(["+5", ".5", "1e5"])")));
    EXPECT_THAT(inferred({"1,2,3", "45,6", "7,8,9,10"}), HasSubstr("a form of their own"));
    EXPECT_THAT(inferred({"4 7 0", "9 0", "5 5 8 0"}), HasSubstr("does not say that every list ends with 0"));
}

TEST(Inference, WhatIsInferredFromDrawsAcceptsThemAndDrawsWhatTheirDescriptionAllows) {
    for (const char* description :
         {"[line: {n: 1..30, k: 1..n}, list: {length: n, of: -50..50, sorted: true}]",
          "[line: {n: 2..20, q: 1..9}, list: {length: n, of: 1..n, distinct: true}, lines: {count: q, of: "
          "{l: 1..n, r: l..n}}]",
          "[line: {t: 1..5}, repeat: {count: t, of: [line: {n: 2..9}, tree: {nodes: n, weight: 1..9}]}]",
          "[line: {n: 1..20}, lines: {count: n, of: {x: 0..9, y: 0..9}, distinct: true}]"}) {
        const auto syntax = syntax_of(description);
        Strings inputs;
        for (std::uint64_t seed = 1; seed <= 60; ++seed)
            inputs.push_back(input::render(*syntax, input::draw(*syntax, {seed, static_cast<int>(seed)})));
        const inference::Inference inference = inference::infer_input(inputs);
        ASSERT_TRUE(inference.syntax) << description << ": " << inference.obstacle;
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            const std::string text = input::render(
                *inference.syntax, input::draw(*inference.syntax, {seed, static_cast<int>(seed)}));
            ASSERT_NO_THROW(input::parse(*syntax, text)) << inference.yaml << text;
        }
    }
}

}  // namespace
}  // namespace judge::test
