#include "judge/problem/input/shrink.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>

#include "judge/common/base/digest.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::test {
namespace {

using Numbers = std::vector<std::int64_t>;

/// Shrinks the first drawn input whose numbers fail.
std::string smallest(const std::string& description, const std::function<bool(const Numbers&)>& fails) {
    const auto syntax = syntax_of(description);
    const auto text_fails = [&](const std::string& text) {
        Numbers numbers;
        const std::string spaced = replace_all(replace_all(replace_all(text, ",", " "), "[", " "), "]", " ");
        for (const std::string_view word : split_words(spaced))
            numbers.push_back(parse_integer(word).value_or(std::ssize(word)));
        return fails(numbers);
    };
    for (std::uint64_t seed = 0;; ++seed) {
        const input::Document document = input::draw(*syntax, {seed, 3, 40});
        if (text_fails(input::render(*syntax, document)))
            return input::shrink(*syntax, document, {text_fails, [] { return true; }}).input;
    }
}

TEST(Shrinking, ReachesTheKnownMinimum) {
    const std::string list = "[line: {n: 1..1000}, list: {length: n, of: -1e9..1e9}]";
    EXPECT_EQ(smallest(list, [](const Numbers& a) { return *std::min_element(a.begin() + 1, a.end()) < 0; }),
              "1\n-1\n");
    EXPECT_THAT(
        smallest(list,
                 [](const Numbers& a) { return std::accumulate(a.begin() + 1, a.end(), 0L) > INT32_MAX; }),
        testing::StartsWith("3\n"));
    EXPECT_EQ(smallest("[line: {r: 1..50, c: 1..50}, grid: {rows: r, columns: c, of: 0..9}]",
                       [](const Numbers& a) { return a[1] > 1 && a.back() > 6; }),
              "1 2\n0 7\n");
    EXPECT_EQ(smallest("[line: {t: 1..9}, repeat: {count: t, of: [string: {length: 1..30}]}]",
                       [](const Numbers& a) { return a.back() > 2; }),
              "1\naaa\n");
    EXPECT_EQ(smallest("{returns: int, parameters: {a: {length: 0..50, of: 0..99}, k: 0..len(a)}}",
                       [](const Numbers& a) { return a.back() > 1; }),
              "[0,0]\n2\n");
}

TEST(Shrinking, DropsNodesAndKeepsTheGraphWhatItWas) {
    const auto has_a_fork = [](std::size_t first) {
        return [first](const Numbers& a) {
            const Numbers ends(a.begin() + static_cast<std::ptrdiff_t>(first), a.end());
            return std::ranges::any_of(
                ends, [&](std::int64_t node) { return std::ranges::count(ends, node) >= 3; });
        };
    };
    EXPECT_THAT(smallest("[line: {n: 1..500}, tree: {nodes: n}]", has_a_fork(1)), testing::StartsWith("4\n"));
    EXPECT_THAT(
        smallest("[line: {n: 1..50, m: 0..99}, graph: {nodes: n, edges: m, simple: true, connected: true}]",
                 has_a_fork(2)),
        testing::StartsWith("4 3\n"));
}

TEST(Properties, WhateverIsDrawnValidatesAndSoDoesEveryShrinkStep) {
    setenv("RC_PARAMS", "seed=1 max_success=200", 0);
    EXPECT_TRUE(rc::check([](std::uint64_t seed, std::uint8_t which, std::uint8_t scale) {
        const auto syntax = syntax_of(descriptions[which % descriptions.size()]);
        const std::string drawn = input::render(*syntax, input::draw(*syntax, {seed, 0, scale % 12}));
        int steps = 0;
        const auto fails_at_random = [&](const std::string& text) {
            RC_ASSERT(input::render(*syntax, input::parse(*syntax, text).document) == text);
            ++steps;
            return digest_of(text).leading_bits() % 3 == 0;
        };
        const std::string shrunk = input::shrink(*syntax, input::parse(*syntax, drawn).document,
                                                 {fails_at_random, [&] { return steps < 60; }})
                                       .input;
        RC_ASSERT(shrunk == drawn || digest_of(shrunk).leading_bits() % 3 == 0);
    }));
}

}  // namespace
}  // namespace judge::test
