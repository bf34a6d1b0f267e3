#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class ProblemPages : public JudgeServer {
protected:
    ProblemPages() { start(); }
};

TEST_F(ProblemPages, APackagesStatementHasItsSamplesWhereItAsksForThem) {
    assign(
        {{"sum.zip",
          zip_of(
              {{"sum/problem.yaml",
                "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 5}\nconstants: {most: 77}"},
               {"sum/statement/problem.en.tex",
                "\\begin{Input}$n \\le \\constant{most}$\\end{Input}\\nextsample Afterword "
                "\\includegraphics{plot}"},
               {"sum/statement/plot.png", "picture"},
               {"sum/attachments/tool.py", "a tool"},
               {"sum/data/sample/1.in", "1 2 PRIVATE"},
               {"sum/data/sample/1.in.statement", "one and two"},
               {"sum/data/sample/1.ans", "3"},
               {"sum/data/secret/1.in", "2 2"},
               {"sum/data/secret/1.ans", "4"}})}});
    Caller ann = add("ann");
    const std::string page = ann.get("/assignments/1/problems/sum").body;
    EXPECT_THAT(page, AllOf(HasSubstr("<h2>Input</h2>"), HasSubstr("n \\le 77"), HasSubstr("one and two"),
                            HasSubstr("tool.py"), Not(HasSubstr("PRIVATE")), Not(HasSubstr("nextsample"))));
    EXPECT_LT(page.find("one and two"), page.find("Afterword"));
    EXPECT_THAT(page, HasSubstr("<img src=\"/assignments/1/problems/sum/files/0\""));
    EXPECT_THAT(ann.get("/assignments/1/problems/sum/files/0"), Is(200, "picture"));
}

TEST_F(ProblemPages, TheApiGivesATestlibCheckersWordsOnlyWithTheTest) {
    assign({{"sum.yaml", sum_problem + "checker: {program: check.py, protocol: testlib}"},
            {"check.py", "import sys\nsys.exit('no good for ' + open(sys.argv[1]).read())"}});
    Caller ann = add("ann");
    const json judged = submit(ann, right_sum);
    EXPECT_THAT(column(judged["result"]["tests"], "message"), ElementsAre("no good for 1 2", "", ""));
    set({{"release_tests", true}, {"closes", from_now(-hours(1))}}).json();
    EXPECT_THAT(column(result_of(ann, judged["id"])["result"]["tests"], "message"),
                ElementsAre("no good for 1 2", "no good for 10 20", "no good for 61234 10000"));
}

}  // namespace
}  // namespace judge::test
