#include "judge/kit/choices.hpp"

#include <gmock/gmock.h>

#include <set>

namespace judge::kit {
namespace {

using testing::ElementsAre;
using Table = std::vector<std::vector<Integer>>;

Table draw_table(Choices& choices) {
    const Count rows = choices.count(1, 50);
    const Count columns = choices.count(1, 50);
    return choices.repeat(rows,
                          [&] { return choices.repeat(columns, [&] { return choices.integer(-9, 9); }); });
}

std::vector<Integer> values_of(const Choices& choices) {
    std::vector<Integer> values;
    for (const Choice& choice : choices.choices()) values.push_back(choice.value);
    return values;
}

TEST(Random, IsSplitMix64) { EXPECT_EQ(Random(0).bits(), 0xE220A8397B1DCDAF); }

TEST(Random, EveryLeanStaysInRangeAndReachesBothEnds) {
    Random random(1);
    for (const Lean lean : {Lean::uniform, Lean::edges, Lean::small}) {
        std::set<Integer> seen;
        for (int i = 0; i < 500; ++i) seen.insert(random.between(-2, 3, lean));
        EXPECT_THAT(seen, ElementsAre(-2, -1, 0, 1, 2, 3));
        EXPECT_EQ(random.between(INT64_MAX, INT64_MAX, lean), INT64_MAX);
        EXPECT_NE(random.between(INT64_MIN, INT64_MAX), random.between(INT64_MIN, INT64_MAX));
    }
}

TEST(Choices, ReplayingARecordGivesTheSameResult) {
    Choices first(7);
    const Table table = draw_table(first);
    Choices second(8);
    second.replay(values_of(first));
    EXPECT_EQ(draw_table(second), table);
}

TEST(Choices, ReplayClampsAndThenGivesTheSimplest) {
    Choices choices(1);
    choices.replay({0, 3, 100, -100});
    EXPECT_THAT(draw_table(choices), ElementsAre(ElementsAre(9, -9, 0)));
    EXPECT_EQ(choices.integer(5, 8), 5);
    EXPECT_EQ(choices.integer(-8, -5), -5);
    EXPECT_FALSE(choices.chance(9, 10));
}

TEST(Choices, DroppingTheSpansOfOneElementDropsAWholeColumn) {
    Choices first(1);
    first.replay({2, 3, 1, 2, 3, 4, 5, 6});
    draw_table(first);
    std::vector<Integer> values = values_of(first);
    for (auto span = first.spans().rbegin(); span != first.spans().rend(); ++span) {
        const auto at = [&](std::size_t position) {
            return values.begin() + static_cast<std::ptrdiff_t>(position);
        };
        if (span->count == 1 && span->element == 1) values.erase(at(span->begin), at(span->end));
    }
    --values[1];
    Choices second(1);
    second.replay(values);
    EXPECT_THAT(draw_table(second), ElementsAre(ElementsAre(1, 3), ElementsAre(4, 6)));
}

TEST(Choices, ABudgetKeepsCountsSmall) {
    Choices choices(1, 3);
    EXPECT_EQ(choices.count(10, 1000, Lean::highest), 13);
    choices.repeat(choices.count(100, 100), [] {});
    EXPECT_EQ(choices.count(10, 1000, Lean::highest), 10);
}

TEST(Choices, UntilRecordsOnlyWhatWasAccepted) {
    Choices choices(1);
    EXPECT_EQ(choices.until([&] { return choices.integer(0, 999); }, [](Integer n) { return n == 777; }),
              777);
    EXPECT_THAT(values_of(choices), ElementsAre(777));
    EXPECT_THROW(choices.integer(2, 1), std::invalid_argument);
}

}  // namespace
}  // namespace judge::kit
