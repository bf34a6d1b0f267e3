#include "judge/problem/formats/package.hpp"
#include "tests/problem/formats/package_fixture.hpp"

namespace judge::test {
namespace {

class PolygonReader : public PackageReader {
protected:
    PolygonReader() {
        for (const std::string name : {"tests/1", "tests/1.a", "tests/2", "tests/2.a", "make.cpp",
                                       "check.cpp", "main.cpp", "slow.cpp"})
            write("p/" + name, "1\n");
    }

    Problem read_package(const std::string& text) override {
        write("p/problem.xml", text);
        return formats::read_polygon_package(path("p"));
    }

    std::string with(const std::string& old, const std::string& text) const {
        return replace_all(xml, old, text);
    }

    const std::string xml = R"(<problem short-name="twice">
<names><name language="english" value="Twice"/></names>
<judging input-file="in.txt" output-file=""><testset name="tests">
  <time-limit>2500</time-limit><memory-limit>67108864</memory-limit><test-count>3</test-count>
  <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
  <tests>
    <test method="manual" sample="true" group="0"/>
    <test method="manual" group="small" points="40"/>
    <test method="generated" cmd="make 9 wide" group="large" points="60"/>
  </tests>
  <groups>
    <group name="small" points-policy="each-test"/>
    <group name="large" points-policy="complete-group"><dependencies><dependency group="small"/></dependencies></group>
  </groups>
</testset></judging>
<files><executables><executable><source path="make.cpp" type="cpp.g++17"/></executable></executables></files>
<assets>
  <checker name="own" type="testlib"><source path="check.cpp" type="cpp.g++17"/></checker>
  <solutions>
    <solution tag="main"><source path="main.cpp" type="cpp.g++17"/></solution>
    <solution tag="time-limit-exceeded"><source path="slow.cpp" type="cpp.g++17"/></solution>
  </solutions>
</assets>
</problem>)";
};

TEST_F(PolygonReader, NamesLimitsAndFilesAreRead) {
    const Problem problem = read_package(xml);
    EXPECT_EQ(problem.id, "p");
    EXPECT_EQ(problem.title, "Twice");
    EXPECT_EQ(problem.limits.time, 2500ms);
    EXPECT_EQ(problem.limits.memory, 64_MiB);
    EXPECT_EQ(problem.input_file, "in.txt");
    EXPECT_EQ(problem.output_file, "");
    EXPECT_THAT(labels_of(problem), ElementsAre("0/01 (visible)", "small/02", "large/03"));
}

TEST_F(PolygonReader, AMissingTestComesFromItsCommandAndTheMainSolution) {
    const Problem problem = read_package(xml);
    EXPECT_EQ(std::get<TextFile>(problem.tests[1].input).path, path("p/tests/2"));
    const auto& made = std::get<Generated>(problem.tests[2].input);
    EXPECT_THAT(made.generator.arguments, ElementsAre("9", "wide"));
    EXPECT_FALSE(made.takes_seed);
    EXPECT_TRUE(std::holds_alternative<FromReference>(problem.tests[2].answer));
    EXPECT_EQ(problem.reference.value().path, path("p/main.cpp"));
}

TEST_F(PolygonReader, GroupsKeepTheirPoliciesAndDependencies) {
    const Problem problem = read_package(xml);
    EXPECT_EQ(group(problem, "small").scoring, Scoring::sum);
    EXPECT_EQ(group(problem, "large").scoring, Scoring::all_or_nothing);
    EXPECT_EQ(group(problem, "large").points, 60);
    EXPECT_EQ(problem.groups.at(group(problem, "large").needs.at(0)).name, "small");
}

TEST_F(PolygonReader, ACheckerSpeaksTestlibUnlessItIsAStockOne) {
    EXPECT_EQ(read_package(xml).checkers.at(0).protocol, Protocol::testlib);
    const Problem stock =
        read_package(replace_all(with("\"own\"", "\"std::rcmp4.cpp\""), "check.cpp", "gone.cpp"));
    EXPECT_THAT(stock.checkers, IsEmpty());
    EXPECT_EQ(stock.comparison.tolerance, 1e-4);
}

TEST_F(PolygonReader, ATagSaysWhatASolutionGets) {
    const Problem problem = read_package(xml);
    EXPECT_EQ(problem.solutions.back().program.path, path("p/slow.cpp"));
    EXPECT_THAT(problem.solutions.back().expected,
                AllOf(testing::Contains(Verdict::TLE), Not(testing::Contains(Verdict::AC))));
}

TEST_F(PolygonReader, AFaultyPackageIsRefusedWithTheCause) {
    EXPECT_THAT(errors_of(with("</assets>", "")), HasSubstr("problem.xml"));
    EXPECT_THAT(errors_of(with("make 9", "other 9")), HasSubstr("other"));
    EXPECT_THAT(errors_of(with("\"check.cpp\"", "\"../check.cpp\"")), HasSubstr("../check.cpp"));
}

}  // namespace
}  // namespace judge::test
