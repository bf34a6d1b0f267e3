#include "judge/problem/model/source_rules.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

const std::vector<SourceRule> rules{{false, {"sort", "<algorithm>"}}, {true, {"for", "while"}}};

TEST(SourceRules, CommentsStringsAndLongerNamesDoNotCount) {
    EXPECT_EQ(
        check_source_rules(
            rules, {"// sort\n/* sort */ for (my_sort(\"sort\", '\"', R\"(\" sort)\", 1'000);;) sorted;"}, {})
            .english(),
        "");
    EXPECT_EQ(check_source_rules(rules, {"# for\nx = '''\nwhile''' // 2"}, {.line_comment = "#"}).english(),
              "this problem requires 'for' / 'while'");
}

TEST(SourceRules, CodeCountsWhereverItIs) {
    EXPECT_EQ(
        check_source_rules(rules, {"while (1) {}", "# include \"algorithm\"\nstd::sort(a);"}, {}).english(),
        "this problem forbids 'sort', '<algorithm>'");
    EXPECT_EQ(check_source_rules(rules, {"for (;;) `${a.sort()}`"}, {}).english(),
              "this problem forbids 'sort'");
}

}  // namespace
}  // namespace judge
