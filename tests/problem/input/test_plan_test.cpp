#include "judge/problem/input/test_plan.hpp"

#include <gmock/gmock.h>

#include "judge/problem/input/edit.hpp"
#include "judge/problem/input/parse.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::test {
namespace {

Strings planned_tests(const InputSyntax& syntax, std::uint64_t seed, int count) {
    input::TestPlan plan(syntax, seed);
    Strings inputs;
    for (int number = 1; number <= count; ++number)
        inputs.push_back(input::render(syntax, input::draw(syntax, plan.request(number))));
    return inputs;
}

TEST(TestPlan, EveryTestIsValid) {
    for (const std::string& description : descriptions) {
        const auto syntax = syntax_of(description);
        for (const std::string& text : planned_tests(*syntax, 1, 40))
            ASSERT_EQ(input::render(*syntax, input::parse(*syntax, text).document), text) << description;
    }
}

TEST(TestPlan, ATestDoesNotDependOnThoseAfterItOrOnTheOrderOfAsking) {
    const auto syntax = syntax_of(descriptions[0]);
    const Strings thirty = planned_tests(*syntax, 7, 30);
    input::TestPlan backwards(*syntax, 7);
    backwards.request(40);
    for (int number = 30; number >= 1; --number)
        EXPECT_EQ(input::render(*syntax, input::draw(*syntax, backwards.request(number))),
                  thirty[number - 1]);
    EXPECT_NE(planned_tests(*syntax, 8, 30), thirty);
}

TEST(TestPlan, ThreeNumbersComeInEveryPatternOfOrderAndTiesUnderAnySeed) {
    const auto syntax = syntax_of("[line: {a: -1e9..1e9, b: -1e9..1e9, c: -1e9..1e9}]");
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        std::set<std::vector<bool>> patterns;
        for (const std::string& text : planned_tests(*syntax, seed, 30)) {
            const std::vector<input::Value> v = input::parse(*syntax, text).document[0].rows[0].values;
            patterns.insert({v[0] < v[1], v[1] < v[0], v[0] < v[2], v[2] < v[0], v[1] < v[2], v[2] < v[1]});
        }
        EXPECT_EQ(patterns.size(), 13) << seed;
    }
}

TEST(TestPlan, VersionTwoNeverChanges) {
    Hasher all;
    for (const std::string& description : descriptions) {
        for (const std::string& text : planned_tests(*syntax_of(description), 2, 36)) all.add(text);
    }
    EXPECT_EQ(all.finish().hex().substr(0, 16), "f7ebd8042be72e7c");
}

TEST(TestPlan, CountedListsAndDistinctLinesAreDrawnAndChecked) {
    const auto syntax = syntax_of(
        "[list: {length: 0..3, of: 5..9, counted: true}, lines: {count: 3, of: {x: 1..3}, distinct: true}]");
    for (const std::string& text : planned_tests(*syntax, 1, 30))
        EXPECT_NO_THROW(input::parse(*syntax, text)) << text;
    EXPECT_NO_THROW(input::parse(*syntax, "0\n3\n1\n2\n"));
    for (const char* text : {"2 5\n1\n2\n3\n", "4 5 5 5 5\n1\n2\n3\n", "1 5\n1\n2\n1\n"})
        EXPECT_THROW(input::parse(*syntax, text), input::Invalid) << text;
}

TEST(EditableInput, CollectionsFollowTheirSizesAndNoEditIsInvalid) {
    const auto syntax = syntax_of(
        "[line: {n: 1..9}, list: {length: n, of: 1..n, distinct: true}, tree: {nodes: n}, string: {length: "
        "n}]");
    const input::EditableInput input(*syntax, "2\n2 1\n1 2\nab\n");
    EXPECT_EQ(input.with_value(input.positions()[0], 3), "3\n2 1 3\n1 2\n2 3\nabb\n");
    EXPECT_EQ(input.with_value(input.positions()[1], 1), std::nullopt);
    EXPECT_EQ(input.with_value(input.positions().back(), 'z'), "2\n2 1\n1 2\naz\n");
}

TEST(TestPlan, AwkwardDescriptionsGetValidTestsOfEverySize) {
    for (const char* description :
         {"[line: {n: 1..9}, line: {s: {word: n-3..n}}]",
          "[line: {m: -5e18..5e18}, list: {length: 3, of: -5e18..m}]",
          "[lines: {count: 1..20, until: get 0, of: [{op: put, x: 0..5}, {op: get, y: 0..5}]}]"}) {
        const auto syntax = syntax_of(description);
        for (const std::string& text : planned_tests(*syntax, 1, 30))
            EXPECT_NO_THROW(input::parse(*syntax, text)) << text;
    }
    const auto permutation =
        syntax_of("[line: {n: 1..2000}, lines: {count: n, of: {x: 1..n}, distinct: true}]");
    EXPECT_THAT(planned_tests(*permutation, 1, 2)[1], testing::StartsWith("2000\n"));
}

}  // namespace
}  // namespace judge::test
