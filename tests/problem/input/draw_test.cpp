#include "judge/problem/input/draw.hpp"

#include <gmock/gmock.h>

#include <set>

#include "judge/common/base/digest.hpp"
#include "judge/problem/input/min_input_size.hpp"
#include "judge/problem/input/parse.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::test {
namespace {

std::string drawn(const InputSyntax& syntax, const input::DrawRequest& request) {
    return input::render(syntax, input::draw(syntax, request));
}

TEST(Drawing, WhateverIsDrawnValidatesAndRendersBackTheSame) {
    for (const std::string& description : descriptions) {
        const auto syntax = syntax_of(description);
        for (int round = 0; round < 300; ++round) {
            const auto scale = round % 3 == 0 ? std::optional<std::int64_t>(round % 7) : std::nullopt;
            const std::string text = drawn(*syntax, {static_cast<std::uint64_t>(round), round % 20, scale});
            input::Parsed parsed;
            ASSERT_NO_THROW(parsed = input::parse(*syntax, text)) << description << "\n" << text;
            ASSERT_EQ(input::render(*syntax, parsed.document), text) << description;
            ASSERT_FALSE(parsed.was_untidy) << description << "\n" << text;
        }
    }
}

TEST(Drawing, TheFirstTestsReachEveryBound) {
    for (const std::size_t index : {0, 2, 3, 4, 6, 9, 11}) {
        const auto syntax = syntax_of(descriptions[index]);
        input::BoundsCoverage reaches;
        for (int ordinal = 1; ordinal <= 30; ++ordinal)
            input::parse(*syntax, drawn(*syntax, {static_cast<std::uint64_t>(ordinal), ordinal}), &reaches);
        ASSERT_FALSE(reaches.empty());
        for (const auto& [name, reach] : reaches) {
            const bool is_ruled_out = name == "u" || name == "v";  // by u < v
            EXPECT_TRUE(is_ruled_out ? reach.low || reach.high : reach.low && reach.high)
                << name << " in " << descriptions[index];
        }
    }
}

TEST(Drawing, BoundsTooLargeForAnyFileAreCapped) {
    const auto syntax = syntax_of("[line: {n: 1..1e18}, list: {length: n, of: 0..1}]");
    EXPECT_EQ(input::draw(*syntax, {1, 2})[0].rows[0].values[0].number, input::max_drawn_values);
}

TEST(Drawing, AnImpossibleDescriptionIsAUserError) {
    for (const char* description :
         {"[line: {n: 1..9}, require: n > 9]", "[list: {length: 5, of: 1..4, distinct: true}]",
          "[graph: {nodes: 3, edges: 4, simple: true}]", "[list: {length: 1e12, of: 1..2}]",
          "[lines: {count: 9, of: {a: 1..1e9}, require: a * a == 2}]",
          "[list: {length: 9, of: {word: 1, chars: ab}, distinct: true}]"}) {
        EXPECT_THROW(input::draw(*syntax_of(description), {1, 9}), UserError) << description;
    }
}

// Released tests must never change. If this fails, the change belongs in a new `draw:` version.
TEST(Drawing, TheExtremesOfLoneNumbersDoNotRepeatEachOther) {
    const auto syntax = syntax_of("[line: {a: 1..1e9, b: 1..1e9}]");
    std::set<std::string> inputs;
    for (int ordinal = 1; ordinal <= 8; ++ordinal)
        inputs.insert(drawn(*syntax, {static_cast<std::uint64_t>(ordinal), ordinal}));
    EXPECT_EQ(inputs.size(), 8);
}

TEST(Drawing, VersionOneIsPinned) {
    const Strings pinned{"befab9b9f703", "5e2f8b3a112d", "4581d0f7757e", "8efb4f5b91e5", "07a88784805a",
                         "dd58bf4a4ddd", "f60d692b75fa", "72a98bddfcc1", "d3959cbf8d28", "81f50616299d",
                         "4083b228b6ce", "e0635577c17f", "0414d7e77486"};
    Strings found;
    for (std::size_t index = 0; index < 13; ++index) {
        const auto syntax = syntax_of(descriptions[index]);
        std::string all;
        for (int ordinal = 1; ordinal <= 100; ++ordinal)
            all += drawn(*syntax, {static_cast<std::uint64_t>(ordinal) * 7919, ordinal});
        found.push_back(digest_of(all).hex().substr(0, 12));
    }
    EXPECT_EQ(found, pinned);
}

TEST(Drawing, ADescriptionThatCanOnlyBeHugeIsRefusedBeforeAnythingIsDrawn) {
    for (const char* description :
         {"[repeat: {count: 100000, of: [repeat: {count: 100000, of: [line: {n: 1..9}]}]}]",
          "[line: {t: 1e5..2e5}, repeat: {count: t, of: [list: {length: t - 1, of: 1..9}]}]",
          "[repeat: {count: 100000, of: [grid: {rows: 400, columns: 250, chars: ab}]}]",
          "[lines: {count: 100000, of: {w: {word: 100000, chars: ab}}}]"}) {
        const auto syntax = syntax_of(description);
        EXPECT_GT(input::min_input_size(*syntax), 9'000'000'000) << description;
        EXPECT_THAT([&] { input::draw(*syntax, {}); },
                    testing::ThrowsMessage<UserError>(testing::HasSubstr("more than 40 million values")));
    }
}

TEST(Drawing, TheLeastSizeNeverExceedsAnInput) {
    for (const std::string& description : descriptions) {
        const auto syntax = syntax_of(description);
        EXPECT_LE(input::min_input_size(*syntax), std::ssize(drawn(*syntax, {1, 1, 0}))) << description;
    }
}

}  // namespace
}  // namespace judge::test
