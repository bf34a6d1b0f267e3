#include <csignal>
#include <pugixml.hpp>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

class Grading : public Judge {
protected:
    Grading() {
        write("sum.yaml",
              "format: 1\nsamples: [{input: 1 2, output: 3}]\ntests: [{input: 10 20, output: 30}, {input: "
              "61234 10000, output: 71234, hint: think big}]\n");
        write("echo.yaml", "format: 1\ntests: [{input: hi, output: hi}]\n");
        write("a.yaml", assignment);
        write("roster.csv", "학번,이름\n001,Ann\n002,\"=HYPERLINK(\"\"x\"\")<script>\"\n003,다라\n");
        write("in/001/sum.c", sum_in_c);
        write("in/001/echo.py", "print(input())");
        write("in/002/sum.c",
              replace_all(sum_in_c, "a + b", "(a + b) % 1000") + "// </pre><script>alert(1)</script>\n");
    }

    json grade(Strings flags = {}, int expected_exit = 0) {
        flags.insert(flags.begin(), {"grade", "a.yaml", "in", "--out", "out", "--json"});
        const Reply reply = judge(flags);
        EXPECT_EQ(reply.exit_status, expected_exit) << reply.errors;
        return reply.json();
    }

    const std::string assignment =
        "format: 1\ntitle: Week 3\nroster: roster.csv\nproblems: [{problem: sum.yaml, points: 60}, {problem: "
        "echo.yaml, points: 40}]\n";
};

TEST_F(Grading, EveryOutputAgrees) {
    EXPECT_THAT(column(judge({"verify", "a.yaml", "--json"}).json()["problems"], "id"),
                ElementsAre("sum", "echo"));
    write("in/999/sum.c", sum_in_c);
    const json results = grade();
    EXPECT_EQ(results, json::parse(read("out/results.json")));
    EXPECT_THAT(column(results["students"], "score"), ElementsAre("100", "30", "0"));
    EXPECT_THAT(column(results["students"][1]["problems"], "verdict"), ElementsAre("WA", "null"));
    EXPECT_EQ(results["students"][0]["problems"][0]["file"], "001/sum.c");
    EXPECT_EQ(results["unmatched"], json::array({"999/sum.c"}));
    EXPECT_EQ(read("out/grades.csv"),
              "\xEF\xBB\xBFid,name,sum,echo,total,max,notes\r\n001,Ann,60,40,100,100,\r\n"
              "002,\"'=HYPERLINK(\"\"x\"\")<script>\",30,0,30,100,echo: "
              "missing\r\n003,다라,0,0,0,100,missing; their work could be 999\r\n");
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_file(path("out/junit.xml").c_str()));
    EXPECT_EQ(xml.select_nodes("/testsuites[@tests=6]/testsuite/testcase").size(), 6);
    EXPECT_EQ(xml.select_nodes("//failure").size(), 1);
}

TEST_F(Grading, StudentsTextStaysTextAndPagesNeedNothingElse) {
    grade();
    for (const char* page : {"out/index.html", "out/feedback/002.html"}) {
        EXPECT_THAT(read(page), AllOf(HasSubstr("&lt;script&gt;alert(1)"), Not(HasSubstr("<script>alert")),
                                      Not(HasSubstr(")<script>")), Not(HasSubstr("://"))));
    }
}

TEST_F(Grading, AFeedbackPageRevealsNothingHiddenUntilItIsReleased) {
    write("in/003/sum.py",
          "import sys\nline = input()\nprint('seen', line[::-1])\nif len(line) > 6: raise ValueError(line)");
    grade({"--feedback-language", "ko"});
    const std::string page = read("out/feedback/003.html");
    EXPECT_THAT(page, AllOf(HasSubstr("1<i>·</i>2"), HasSubstr("think big"), HasSubstr("틀렸습니다"),
                            HasSubstr("lang=\"ko\"")));
    for (const char* secret : {"61234", "71234", "43216", "Ann"}) EXPECT_THAT(page, Not(HasSubstr(secret)));
    grade({"--release-tests"});
    EXPECT_THAT(read("out/feedback/003.html"), AllOf(HasSubstr("61234"), HasSubstr("71234")));
}

TEST_F(Grading, LatenessExtensionsAdjustmentsAndLanguages) {
    write("a.yaml", replace_all(assignment, "points: 40", "points: 40, languages: [c]") +
                        "due: 2027-03-14 23:59 Asia/Seoul\nlate: {per_day: 10%, cap: 50%}\n"
                        "extensions: [{student: 2, until: 2027-03-20 23:59 Asia/Seoul}]\nadjustments: "
                        "[{student: '003', problem: sum, set: 5, reason: on paper}]");
    write("times.csv", "id;problem;time\n1;sum;2027-03-16 10:00 +09:00\n2;;2027-03-19 10:00 KST\n");
    const json students = grade({"--times", "times.csv"})["students"];
    EXPECT_THAT(column(students, "score"), ElementsAre("48", "30", "5"));
    EXPECT_THAT(students[0]["flags"].dump(), HasSubstr("Python is not allowed"));
}

TEST_F(Grading, AJudgeErrorIsBlankAndFlaggedAndStopsNobodyElse) {
    environment = {"JUDGE_LANGUAGES=" +
                   write("l.yaml", "format: 1\nlanguages: {python: {tool: {names: no-such-python}}}")};
    const json students = grade({}, 3)["students"];
    EXPECT_THAT(column(students, "score"), ElementsAre("null", "30", "0"));
    EXPECT_THAT(read("out/grades.csv"),
                HasSubstr("001,Ann,60,,,100,echo: judge error: Python is not installed"));
    environment.clear();
    EXPECT_EQ(grade()["students"][0]["score"], 100);
}

TEST_F(Grading, ARegradeListsChangesAndCanBeToldNeverToLower) {
    grade();
    EXPECT_THAT(grade()["changed"], IsEmpty());
    write("sum.yaml", replace_all(read("sum.yaml"), "10 20, output: 30", "1000 20, output: 1020"));
    write("in/003/sum.c", sum_in_c);
    const json kept = grade({"--never-lower"});
    EXPECT_THAT(column(kept["students"], "score"), ElementsAre("100", "30", "60"));
    EXPECT_THAT(column(kept["changed"], "id"), ElementsAre("003"));
    EXPECT_THAT(judge({"grade", "a.yaml", "in", "--out", "out"}).output,
                AllOf(HasSubstr("002 sum: 30 -> 0"), testing::EndsWith("Open out/index.html\n")));
}

TEST_F(Grading, OneStudentCanBeReplayedAgainstTheRecord) {
    grade();
    const std::string record = read("out/results.json");
    EXPECT_THAT(grade({"--student", "002"})["differences"], IsEmpty());
    write("in/002/sum.c", sum_in_c);
    EXPECT_THAT(grade({"--student", "002"})["differences"].dump(),
                AllOf(HasSubstr("source_digest"), HasSubstr("/score: was 30, is 60")));
    EXPECT_EQ(read("out/results.json"), record);
    EXPECT_EQ(judge({"grade", "a.yaml", "in", "--out", "out", "--student", "004"}).exit_status, 2);
}

TEST_F(Grading, IdenticalSourcesAreJudgedOnceAndAnInterruptedGradingResumes) {
    const std::string stamp = "import time\ntime.sleep(%)\nprint(time.time_ns())";
    for (const char* file : {"in/001/echo.py", "in/002/echo.py"}) write(file, replace_all(stamp, "%", "0"));
    const auto stamp_of = [](const json& results, int student) {
        return results["students"][student]["problems"][1]["result"]["tests"][0]["message"];
    };
    const json first = grade({"--no-cache"});
    EXPECT_EQ(stamp_of(first, 0), stamp_of(first, 1));
    write("in/003/echo.py", replace_all(stamp, "%", "1.5"));
    os::ChildProcess interrupted(call({"grade", "a.yaml", "in", "--out", "out"}));
    ASSERT_TRUE(eventually([&] { return !processes_below(interrupted.id(), "judge-keeper").empty(); }));
    kill(interrupted.id(), SIGINT);
    EXPECT_EQ(interrupted.wait(), -SIGINT);
    EXPECT_EQ(json::parse(read("out/results.json")), first);
    EXPECT_EQ(stamp_of(grade(), 0), stamp_of(first, 0));
}

TEST_F(Grading, AProblemStandsInForTheAssignmentAndASheetForTheRoster) {
    write("canvas/aann_101_1_hw.c", sum_in_c);
    write("canvas/bbo_LATE_102_2_hw.pdf", "%PDF-");
    write("sheet.csv", "Student,ID,SIS User ID,Lab (4)\n\"A, Ann\",101,001,\n\"B, Bo\",102,002,\n");
    const json results = judge({"grade", "sum.yaml", "canvas", "--out", "out", "--sheet", "sheet.csv",
                                "--column", "Lab", "--json"})
                             .json();
    EXPECT_THAT(results["students"][1]["flags"].dump(), AllOf(HasSubstr("PDF"), HasSubstr("LATE")));
    EXPECT_EQ(read("out/upload.csv"),
              "Student,ID,SIS User ID,Lab (4)\n\"A, Ann\",101,001,100\n\"B, Bo\",102,002,0\n");
}

TEST_F(Grading, EveryMistakeInAnAssignmentIsReportedAtOnce) {
    write("a.yaml",
          "format: 1\ndue: 2027-03-14 23:59\nlate: {per_day: 10}\nrooster: x\nproblems: [{problem: smu.yaml, "
          "languages: [jav]}]\n");
    const Reply reply = judge({"grade", "a.yaml", "in", "--out", "out"});
    EXPECT_EQ(reply.exit_status, 2);
    EXPECT_THAT(reply.errors, AllOf(HasSubstr("a.yaml:2:6: error: '2027-03-14 23:59' has no time zone"),
                                    HasSubstr("like 10%"), HasSubstr("'roster'"),
                                    HasSubstr("no problem 'smu.yaml'"), HasSubstr("'java'")));
}

TEST_F(Grading, SimilarRanksACopyFirstAndShowsItSideBySide) {
    write(
        "in/004/x.c",
        replace_all(replace_all(sum_in_c, "&a", "&left"), "a, b;", "left, b; // mine\n").replace(0, 0, "\n"));
    write("in/004/x.c", replace_all(read("in/004/x.c"), "a + b", "left + b"));
    os::remove_tree(path("in/001/echo.py"));
    const json pairs = judge({"similar", "in", "--json", "--out", "pairs.html"}).json()["pairs"];
    EXPECT_EQ(pairs[0], (json{{"a", "001"}, {"b", "004"}, {"score", 1.0}}));
    EXPECT_THAT(read("pairs.html"), HasSubstr("<mark>"));
    EXPECT_THAT(judge({"similar", "in", "--json", "--starter", "in/001/sum.c"}).json()["pairs"], IsEmpty());
}

TEST_F(Grading, TheExampleClass) {
    const std::string example = source_path("problems/example-class/");
    const json results =
        judge({"grade", example + "assignment.yaml", example + "submissions", "--out", "out", "--json"})
            .json();
    EXPECT_THAT(column(results["students"][3]["problems"], "verdict"), ElementsAre("CE", "WA", "WA"));
    EXPECT_EQ(results["students"][0]["score"], 100);
    EXPECT_EQ(results["students"][2]["problems"][0]["score"], 27);
    EXPECT_EQ(results["similar"][0]["b"], "99990005");
}

}  // namespace
}  // namespace judge::test
