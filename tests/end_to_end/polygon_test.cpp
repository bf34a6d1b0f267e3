#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class PolygonPackages : public Judge {
protected:
    PolygonPackages() {
        write("p/problem.xml", with_crlf(xml));
        write("p/tests/01", "1 2\r\n");
        write("p/files/pair.c",
              "#include <stdio.h>\nint main(int argc, char** argv) { printf(\"%s %d\\n\", argv[1], argc); }");
        write("p/files/verdicts.h", "enum { fine, wrong };");
        write("p/check.c", R"(#include <stdio.h>
#include "verdicts.h"
int number(const char* path) { int x = -1; fscanf(fopen(path, "r"), "%d", &x); return x; }
int main(int argc, char** argv) { return number(argv[2]) == number(argv[3]) ? fine : wrong; })");
        write("p/solutions/sum.c", sum_in_c);
        write("p/solutions/small.c", replace_all(sum_in_c, "a + b", "(a + b) % 100"));
    }

    const std::string xml = R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>4</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test method="manual" sample="true" group="0"/>
    <test method="generated" cmd="pair 7" group="late" points="50"/>
    <test method="generated" cmd="pair 500" group="early" points="20"/>
    <test method="generated" cmd="pair 8" group="early" points="30"/>
  </tests>
  <groups>
    <group name="early" points-policy="each-test"/>
    <group name="late" points-policy="complete-group"><dependencies><dependency group="early"/></dependencies></group>
  </groups>
</testset></judging>
<files>
  <resources><file path="files/verdicts.h"/></resources>
  <executables><executable><source path="files/pair.c" type="c.gcc"/></executable></executables>
</files>
<assets>
  <checker name="own" type="testlib"><source path="check.c" type="c.gcc"/></checker>
  <solutions>
    <solution tag="main"><source path="solutions/sum.c" type="c.gcc"/></solution>
    <solution tag="wrong-answer"><source path="solutions/small.c" type="c.gcc"/></solution>
    <solution tag="accepted"><source path="solutions/sum.c" type="python.2"/></solution>
  </solutions>
</assets>
</problem>)";
};

TEST_F(PolygonPackages, MissingTestsAndAnswersAreBuiltWithTheArgumentsAsWritten) {
    ASSERT_EQ(judge({"generate", "p", "--out", "out"}).exit_status, 0);
    EXPECT_EQ(read("out/0/01.in"), "1 2\n");
    EXPECT_EQ(read("out/early/03.in"), "500 2\n");
    EXPECT_EQ(read("out/early/03.ans"), "502\n");
    const Reply verified = judge({"verify", "p"});
    EXPECT_EQ(verified.exit_status, 0) << verified.all();
    EXPECT_THAT(verified.errors, HasSubstr("'python.2', which is not supported"));
}

TEST_F(PolygonPackages, GroupsFollowWhatTheyDependOn) {
    const json result = run("p", "p/solutions/small.c");
    EXPECT_THAT(column(result["tests"], "verdict"), ElementsAre("AC", "WA", "AC", "null"));
    EXPECT_EQ(result["score"], 30);
    EXPECT_EQ(result["made_by"]["time_limit_ms"], 1500);
}

TEST_F(PolygonPackages, WithNoPointsItIsPassOrFailAndAStockCheckerNeedsNoSource) {
    write("p/problem.xml",
          replace_all(replace_all(replace_all(xml, " points=", " was="), "\"own\"", "\"std::wcmp.cpp\""),
                      "check.c", "gone.cpp"));
    EXPECT_EQ(run("p", "p/solutions/small.c")["score"], 0);
    EXPECT_EQ(run("p", "p/solutions/sum.c")["score"], 100);
}

TEST_F(PolygonPackages, WhatCannotBeJudgedIsNamed) {
    const auto complaint = [&](const std::string& from, const std::string& to) {
        write("p/problem.xml", replace_all(xml, from, to));
        const Reply reply = judge({"run", "p", "p/solutions/sum.c"});
        EXPECT_EQ(reply.exit_status, 2);
        return reply.errors;
    };
    EXPECT_THAT(complaint("</tests>", "</test>"), HasSubstr("problem.xml:11: error: this is not valid XML"));
    EXPECT_THAT(complaint("pair 7", "gone 7"), HasSubstr("there is no generator 'gone'"));
    EXPECT_THAT(complaint("<judging ", "<judging run-count=\"2\" "), HasSubstr("run-twice"));
    EXPECT_THAT(complaint("\"check.c\"", "\"../check.c\""), HasSubstr("leads out of the package"));
}

TEST_F(PolygonPackages, OnlyACheckerThatKnowsThemGetsTheTestSetAndGroup) {
    const auto messages = [&](const std::string& comment) {
        write("p/check.c", "#include <stdio.h>\n// " + comment + R"(
int main(int argc, char** argv) { for (int i = 4; i < argc; ++i) fprintf(stderr, "%s ", argv[i]); return 1; })");
        return column(run("p", "p/solutions/sum.c")["tests"], "message");
    };
    EXPECT_THAT(messages("reads --group"), testing::Contains("--testset tests --group early"));
    EXPECT_THAT(messages("registerTestlibCmd"), Each(Not(HasSubstr("--group"))));
    write("p/testlib.h", "checker.setGroup(argv[++i]);");
    EXPECT_THAT(messages("registerTestlibCmd"), testing::Contains("--testset tests --group 0"));
}

}  // namespace
}  // namespace judge::test
