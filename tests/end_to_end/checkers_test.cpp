#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Checkers : public Judge {
protected:
    Checkers() { write("sum.c", sum_in_c); }

    /// Two tests of 10 points each, checked by a C program with this body.
    json check(const std::string& options, const std::string& body) {
        write("check.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int number(const char* path) { int x = -1; fscanf(fopen(path, "r"), "%d", &x); return x; }
void say(const char* name, const char* text) { fputs(text, fopen(name, "w")); }
int main(int argc, char** argv) { )" +
                             body + " }");
        write("p.yaml",
              "format: 1\nchecker: {program: check.c, " + options +
                  "}\ntests: [{input: 1 2, output: 8, points: 10}, {input: 1 3, output: 8, points: 10}]");
        return run("p.yaml", "sum.c");
    }
};

TEST_F(Checkers, EachProtocolGetsItsFilesInItsOwnOrder) {
    EXPECT_THAT(check("protocol: icpc, args: [5]",
                      "return number(argv[1]) == 1 && number(argv[2]) == 8 && atoi(argv[4]) == 5 && "
                      "getchar() == '3' ? 42 : 43;")["score"],
                10);
    EXPECT_THAT(
        check("protocol: testlib",
              "return !(number(argv[1]) == 1 && number(argv[2]) == 3 && number(argv[3]) == 8);")["score"],
        10);
    EXPECT_THAT(
        check(
            "protocol: cms",
            "printf(\"%d\", number(argv[1]) == 1 && number(argv[2]) == 8 && number(argv[3]) == 3);")["score"],
        10);
}

TEST_F(Checkers, EachProtocolGivesPartialScores) {
    EXPECT_EQ(check("", R"(say("score.txt", "2.5\n"); return 42;)")["score"], 5);
    EXPECT_EQ(check("", R"(say("score_multiplier.txt", "0.25"); return 42;)")["score"], 5);
    EXPECT_EQ(check("protocol: testlib", R"(fputs("points 0.25 nearly", stderr); return 7;)")["score"], 5);
    EXPECT_EQ(
        check("protocol: testlib, scores: points", R"(fputs("points 2.5", stderr); return 7;)")["score"], 5);
    EXPECT_EQ(
        check("protocol: testlib", R"-(fputs("partially correct (3) hm", stderr); return 3;)-")["score"],
        0.6);
    const json result = check("protocol: cms", R"(puts("0.25"); fputs("too long\nprivate", stderr);)");
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_THAT(column(result["tests"], "score"), Each("2.5"));
    EXPECT_THAT(column(result["tests"], "student_message"), Each("too long"));
}

TEST_F(Checkers, TheTeachersMessageStaysFromTheStudent) {
    const json icpc = check(
        "", R"(say("judgemessage.txt", "wanted 8\033[2J"); say("teammessage.txt", "too small"); return 43;)")
        ["tests"][0];
    EXPECT_EQ(icpc["message"], "wanted 8\\x1b[2J too small");
    EXPECT_EQ(icpc["student_message"], "too small");
    const json testlib =
        check("protocol: testlib", R"(fputs("wrong answer wanted 8", stderr); return 1;)")["tests"][0];
    EXPECT_EQ(testlib["message"], "wrong answer wanted 8");
    EXPECT_EQ(testlib["student_message"], "");
}

TEST_F(Checkers, ACheckerThatBreaksIsOneJudgeError) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "abort();"},
        {"", "return 0;"},
        {"time: 100ms", "sleep(30);"},
        {"time: 100ms", "for (volatile long i = 0; i < 9e10; ++i);"},
        {"", R"(say("score.txt", "11"); return 42;)"},
        {"", R"(say("score.txt", "nan"); return 42;)"},
        {"", R"(say("nextpass.in", "1"); return 42;)"},
        {"protocol: testlib", "return 3;"},
        {"protocol: testlib", "return 42;"},
        {"protocol: cms", "return 1;"},
        {"protocol: cms", ""},
        {"protocol: cms", "puts(\"1.5\");"}};
    for (const auto& [options, body] : faults) {
        const json result = check(options, body);
        EXPECT_THAT(result, Gets("JE", "checker check.c")) << body;
        EXPECT_THAT(column(result["tests"], "verdict"), ElementsAre("JE", "null")) << body;
        EXPECT_TRUE(result["score"].is_null());
    }
    write("check.py", "raise ValueError");
    write("p.yaml", "format: 1\ncompare: {checker: check.py, protocol: testlib}\ntests: [input: 1 2]");
    EXPECT_THAT(run("p.yaml", "sum.c"), Gets("JE", "ValueError"));
}

TEST_F(Checkers, AChangedCheckerIsAskedAgain) {
    const std::string body = "return argc > 4 ? 43 : 42;";
    EXPECT_THAT(check("", body), Gets("AC"));
    EXPECT_THAT(check("args: [strict]", body), Gets("WA"));
    EXPECT_THAT(check("", "return 43;"), Gets("WA"));
}

TEST_F(Checkers, TheKitBlamesTheOutputForItsFaultsAndTheTestForItsOwn) {
    const std::string problem = source_path("problems/exact-change.yaml");
    const auto printing = [&](const std::string& text) {
        write("s.c", "#include <stdio.h>\nint main(void) { puts(\"" + text + "\"); }");
        return run(problem, "s.c")["tests"][0];
    };
    EXPECT_EQ(printing("0 0")["student_message"], "it ends before count: the output ends too soon");
    EXPECT_THAT(printing("0 x 2")["message"].get<std::string>(), HasSubstr("no valid count"));
    EXPECT_THAT(printing("0 0 2 2")["message"].get<std::string>(), HasSubstr("goes on"));
    write("p.yaml", "format: 1\nchecker: " + source_path("generators/exact-change/checker.cpp") +
                        "\ntests: [{input: 1 6 3, output: none}]");
    EXPECT_THAT(run("p.yaml", "s.c"), Gets("JE", "in the answer"));
}

TEST_F(Checkers, AProgramThatFailsAfterItWasScoredStillFails) {
    write("talk.c", "#include <stdio.h>\nint main(void) { fputs(\"points 1\", stderr); return 7; }");
    write("p.yaml", "format: 1\ninteractor: {program: talk.c, protocol: testlib}\ntests: [input: 1]");
    write("s.c", "#include <unistd.h>\nint main(void) { usleep(200000); return 1; }");
    EXPECT_THAT(run("p.yaml", "s.c"), Gets("RE"));
}

TEST_F(Checkers, AnInteractorThatBreaksAtTheEndOfItsInputIsFlagged) {
    write("talk.py", "import sys\nprint(1, 2, flush=True)\nsys.stdin.read()\n1 // 0");
    write("p.yaml", "format: 1\ninteractor: talk.py\ntests: [input: 1]");
    write("in/99990001.c", sum_in_c);
    judge({"grade", "p.yaml", "in", "--out", "out"});
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("ZeroDivisionError"));
}

TEST_F(Checkers, ATestlibInteractorReportsToTheChecker) {
    write("talk.py",
          "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())");
    write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())");
    write("p.yaml",
          "format: 1\ninteractor: {program: talk.py, protocol: testlib}\nchecker: {program: check.py, "
          "protocol: testlib}\nreference: sum.c\ntests: [input: 1 2]");
    write("product.c", replace_all(sum_in_c, "a + b", "a * b"));
    EXPECT_THAT(run("p.yaml", "sum.c"), Gets("AC"));
    EXPECT_THAT(run("p.yaml", "product.c"), Gets("WA"));
}

}  // namespace
}  // namespace judge::test
