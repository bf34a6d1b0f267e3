#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class Kinds : public Judge {
protected:
    static std::string solution(const std::string& name) { return source_path("reference/" + name); }
    std::string copy(const std::string& name, const std::string& to) {
        return write(to, os::read_user_file(solution(name), 1_MiB));
    }
};

TEST_F(Kinds, SeveralPassesShareNothingButWhatTheCheckerHandsOn) {
    const json result = run("lost-ticket", solution("lost-ticket/remainder.py"));
    EXPECT_THAT(result["tests"][0]["transcript"].get<std::string>(),
                testing::StartsWith("< remember 3\n< 5 1 8\n> 14\n---\n< recall 14\n"));
    write("cheat.py",
          "task = input()\nif 'remember' in task: open('note', 'w').write(input()); print(0)\nelse: "
          "open('note')");
    EXPECT_THAT(run("lost-ticket", "cheat.py"), Gets("RE", "pass 2: "));
}

TEST_F(Kinds, OutputsAreTakenFromAFolderAZipOrOneFile) {
    write("in/01.out", "1 3 5 2 4");
    write("in/more/output2.txt", encoded_as("UTF-16", "2 4 6 1 3 5\r\n"));
    write("in/input3.txt", "8");
    write("in/solver.py", "print(1)");
    EXPECT_THAT(run("quiet-queens", "in"), Gets("WA", "no file named '03.out'"));
    EXPECT_EQ(run("quiet-queens", "in")["score"], 50);
    write("in.zip", zip_of({{"work/1.ans", "1 3 5 2 4"}, {"work/2.ans", "1 2 3 4 5 6"}}));
    EXPECT_EQ(run("quiet-queens", "in.zip")["score"], 25);
    EXPECT_EQ(run("quiet-queens", "in/01.out")["score"], 25);
    EXPECT_THAT(run("quiet-queens", "in/solver.py"), Gets("CE", "takes the outputs themselves"));
    write("in/1.txt", "2 4 1 3 5");
    EXPECT_THAT(judge({"run", "quiet-queens", "in"}).errors, HasSubstr("are both for tests/01"));
    EXPECT_THAT(judge({"stress", "quiet-queens", "in"}).errors, HasSubstr("no program to try"));
}

TEST_F(Kinds, OutputsNeedNoSampleAndTheirNumbersNameNoProblem) {
    const std::string yaml =
        "format: 1\noutput_only: true\nsamples: [{name: s, output: 0}]\ngroups: [{name: g, depends_on: "
        "samples, tests: [output: 1, output: 2]}]";
    write("left.yaml", yaml);
    write("right.yaml", yaml);
    write("a.yaml", "format: 1\nproblems: [left.yaml, right.yaml]");
    for (const std::string number : {"1", "2"}) {
        write("in/99990001/outs/" + number + ".out", number);
        write("in/99990002/right/" + number + ".out", number);
    }
    const json students = judge({"grade", "a.yaml", "in", "--out", "out", "--json"}).json()["students"];
    EXPECT_THAT(column(students[0]["problems"], "score"), ElementsAre("null", "null"));
    EXPECT_THAT(column(students[1]["problems"], "score"), ElementsAre("0", "100"));
}

TEST_F(Kinds, FlagsThatBreakAnIncludedFileAreNotTheStudentsFault) {
    write("grader.c", "// not ANSI\nint work(void);\nint main(void) { return work(); }");
    write("p.yaml", "format: 1\ninclude: grader.c\nlanguages: {c: {flags: -ansi}}\ntests: [output: '']");
    write("s.c", "int work(void) { return 0; }");
    EXPECT_THAT(run("p.yaml", "s.c"), Gets("JE", "included files do not compile"));
    write("s.c", "int work(void) { return }");
    EXPECT_THAT(run("p.yaml", "s.c"), Gets("CE"));
}

TEST_F(Kinds, AnIncludedGraderStartsTheProgramWhateverItsFileIsCalled) {
    for (const char* name : {"main.py", "grader.py", "숙제 1.py"})
        EXPECT_THAT(run("first-bad-build", copy("first-bad-build/bisection.py", name)), Gets("AC")) << name;
    copy("first-bad-build/bisect.cpp", "own/mine.cpp");
    write("own/grader.cpp", "int main() {}");
    EXPECT_THAT(run("first-bad-build", "own"), Gets("AC"));
    write("s.js", "console.log(4)");
    EXPECT_THAT(run("first-bad-build", "s.js"), Gets("CE", "use cpp, python"));
}

TEST_F(Kinds, AnIncludedLibraryOrJavaGraderIsUsed) {
    write("py/helper.py", "def twice(x): return 2 * x");
    write(
        "java/Grader.java",
        "public class Grader { public static void main(String[] a) { System.out.println(Work.answer()); } }");
    write("p.yaml", "format: 1\ninclude: {python: py, java: java}\ntests: [output: 4]");
    write("a.py", "import helper\nprint(helper.twice(2))");
    write("b.py", "print(4)");
    write("c.java",
          "public class Work { static int answer() { return 4; } public static void main(String[] a) {} }");
    for (const char* name : {"a.py", "b.py", "c.java"}) EXPECT_THAT(run("p.yaml", name), Gets("AC")) << name;
}

TEST_F(Kinds, GroupsNestAndDependOnEachOtherWhateverTheJobCount) {
    write("small.c", replace_all(sum_in_c, "a + b", "(a + b) % 100"));
    write("p.yaml", R"(format: 1
groups:
  - {name: easy, points: 10, tests: [{input: 1 1, output: 2}]}
  - name: hard
    points: 90
    depends_on: easy
    groups:
      - {name: a, points: 30, tests: [{input: 90 90, output: 180}, {input: 2 2, output: 4}]}
      - {name: b, depends_on: a, tests: [{input: 3 3, output: 6}]}
)");
    for (const char* jobs : {"1", "2"}) {
        const json result = run("p.yaml", "small.c", {"--jobs", jobs, "--no-cache"});
        EXPECT_THAT(column(result["tests"], "verdict"), ElementsAre("AC", "WA", "AC", "null"));
        EXPECT_THAT(column(result["groups"], "name"), ElementsAre("easy", "hard/a", "hard/b"));
        EXPECT_EQ(result["score"], 25);
    }
    EXPECT_EQ(judge({"generate", "p.yaml", "--out", "out"}).exit_status, 0);
    EXPECT_EQ(read("out/hard/b/01.ans"), "6");
    write("p.yaml", replace_all(read("p.yaml"), "depends_on: a,", "depends_on: hard,"));
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors,
                HasSubstr("p.yaml:9:31: error: 'hard' is not a group that ends before"));
}

TEST_F(Kinds, KindsThatCannotGoTogetherAreRefused) {
    write("c.py", "");
    for (const char* keys :
         {"output_only: true\ninteractor: c.py", "passes: 2", "checker: c.py\ncompare: exact",
          "interactor: {program: c.py, protocol: cms}", "files: {input: ../in}"}) {
        write("p.yaml", std::string("format: 1\ntests: [output: 1]\n") + keys);
        EXPECT_EQ(judge({"verify", "p.yaml"}).exit_status, 2) << keys;
    }
}

TEST_F(Kinds, StressFindsFailuresOnEveryKindThatRunsAProgram) {
    const auto stress = [&](const std::string& id, const std::string& wrong) {
        return judge({"stress", id, solution(id + "/wrong/" + wrong), "--json", "--budget", "60s"}).json();
    };
    EXPECT_EQ(stress("exact-change", "only_ones.py")["input"], "1 2\n2\n");
    EXPECT_EQ(stress("first-bad-build", "one_by_one.cpp")["input"], "33 32\n");
    EXPECT_EQ(stress("lowest-balance", "prints.c")["input"], "1\n0\n");
    write("first.c", "#include <stdio.h>\nint main(void) { puts(\"! 1\"); }");
    const json talk = judge({"stress", "heavy-coin", "first.c", "--json", "--budget", "60s"}).json();
    EXPECT_EQ(talk["input"], "2 2\n");
    EXPECT_THAT(talk["transcript"].get<std::string>(), AllOf(HasSubstr("< 2\n"), HasSubstr("> ! 1\n")));
}

TEST_F(Kinds, AClassIsGradedOnEveryKindHereAndByAHostedGrader) {
    write("a.yaml",
          "format: 1\nproblems: [exact-change, heavy-coin, lost-ticket, quiet-queens, lowest-balance, "
          "first-bad-build]\nfeedback: {language: ko}");
    copy("exact-change/wrong/only_ones.py", "in/99990001/change.py");
    copy("heavy-coin/thirds.cpp", "in/99990001/coin.cpp");
    copy("lost-ticket/remainder.py", "in/99990001/ticket.py");
    write("in/99990001/1.out", "1 3 5 2 4");
    copy("lowest-balance/wrong/prints.c", "in/99990001/balance.c");
    copy("first-bad-build/bisect.cpp", "in/99990001/build.cpp");
    const json graded = judge({"grade", "a.yaml", "in", "--out", "out", "--json", "--no-smallest"}).json();
    EXPECT_THAT(column(graded["students"][0]["problems"], "score"),
                ElementsAre("50", "100", "100", "25", "0", "100"));
    EXPECT_THAT(read("out/feedback/99990001.html"),
                AllOf(HasSubstr("부분 점수"), HasSubstr("fewer coins would do"), HasSubstr("대화 기록")));

    ASSERT_EQ(judge({"export", "a.yaml", "--to", "classroom50", "--out", "hook"}).exit_status, 0);
    const json again =
        judge({"grade", "hook/assignment/assignment.yaml", "in", "--out", "again", "--json"}).json();
    EXPECT_EQ(column(again["students"][0]["problems"], "score"),
              column(graded["students"][0]["problems"], "score"));

    ASSERT_EQ(judge({"export", "a.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    EXPECT_THAT(run("pack/heavy-coin", "in/99990001/coin.cpp"), Gets("AC"));
    EXPECT_EQ(read("pack/quiet-queens/inputs/tests/04.in"), "12\n");
    EXPECT_FALSE(os::exists(path("pack/quiet-queens/tests/tests")));
}

}  // namespace
}  // namespace judge::test
