#include <gmock/gmock.h>

#include "judge/course/report/highlight.hpp"
#include "judge/course/report/line_diff.hpp"
#include "judge/kit/random.hpp"

namespace judge::report {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Strings styled(std::string_view name, std::string_view source) {
    Strings lines;
    for (const auto& runs : highlight(name, source)) {
        std::string& line = lines.emplace_back();
        for (const SourceRun& run : runs)
            line += run.style.empty() ? std::string(run.text)
                                      : run.style[0] + ("[" + std::string(run.text)) + "]";
    }
    return lines;
}

TEST(Highlighting, GoesByTheFilesNameAndKeepsEveryLine) {
    EXPECT_THAT(styled("a.c", "int x = 1;/* a\r\n\nb */f(\"//\");\n"),
                ElementsAre("k[int] x = n[1];c[/* a]", "", "c[b */]f(s[\"//\"]);"));
    EXPECT_THAT(styled("A.PY", "if 7 // 2:# int"), ElementsAre("k[if] n[7] // n[2]:c[# int]"));
    EXPECT_THAT(styled("q.sql", "SELECT a"), ElementsAre("k[SELECT] a"));
    EXPECT_THAT(styled("1.out", "if 7\n\n"), ElementsAre("if 7", ""));
    EXPECT_THAT(styled("a.c", ""), IsEmpty());
}

TEST(LineDiff, WhatIsLeftOfBothSidesIsTheSame) {
    kit::Random random(1);
    for (int round = 0; round < 300; ++round) {
        std::array<Strings, 2> sides;
        for (Strings& side : sides) {
            for (auto count = random.between(0, 8); count > 0; --count)
                side.push_back(std::to_string(random.between(0, 2)));
        }
        const LineChanges changes = diff_lines(sides[0], sides[1]);
        for (const auto& [side, gone] :
             {std::pair(&sides[0], &changes.removed), {&sides[1], &changes.added}}) {
            for (auto line = gone->rbegin(); line != gone->rend(); ++line)
                side->erase(side->begin() + static_cast<long>(*line) - 1);
        }
        EXPECT_EQ(sides[0], sides[1]);
    }
}

TEST(LineDiff, AMissingLineOfOutputDoesNotMarkThoseAfterIt) {
    const LineChanges changes = diff_outputs("1.0\n2\n3 4\n5\n", "1\n3  4\n5 \n", 2);
    EXPECT_THAT(changes.removed, ElementsAre(2));
    EXPECT_THAT(changes.added, ElementsAre(2));
    EXPECT_THAT(diff_outputs("a\nb\n", "a\nb \n", 2).removed, ElementsAre(2));
}

}  // namespace
}  // namespace judge::report
