#include <unistd.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class IcpcPackages : public Judge {
protected:
    IcpcPackages() {
        write("p/problem.yaml", "name: Sum\n");
        add_test("sample/1", 1, 2);
        add_test("secret/a/1", 2, 3);
        add_test("secret/b/10", 90, 90);
        add_test("secret/b/2", 4, 4);
        write("p/submissions/accepted/sum.c", sum_in_c);
        write("small.c", small);
    }

    void add_test(const std::string& name, int a, int b) {
        write("p/data/" + name + ".in", std::to_string(a) + " " + std::to_string(b) + "\n");
        write("p/data/" + name + ".ans", std::to_string(a + b) + "\n");
    }

    json verify(const std::string& problem = "p") {
        return judge({"verify", problem, "--json"}).json().at("problems")[0];
    }

    const std::string small = replace_all(sum_in_c, "a + b", "(a + b) % 100");
    const std::string right = "p/submissions/accepted/sum.c";
};

TEST_F(IcpcPackages, APassFailPackageStopsAtTheFirstFailureInByteOrder) {
    const json result = run("p", "small.c");
    EXPECT_THAT(column(result["tests"], "name"), ElementsAre("1", "a/1", "b/10", "b/2"));
    EXPECT_THAT(column(result["tests"], "verdict"), ElementsAre("AC", "AC", "WA", "null"));
    EXPECT_EQ(result["score"], 0);
    EXPECT_EQ(run("p/problem.yaml", right)["score"], 100);
    write("a.yaml", "format: 1\nproblems: [{problem: p, points: 30, scoring: per-test, time_limit: 1s}]");
    write("in/99990001.c", small);
    ASSERT_EQ(judge({"export", "a.yaml", "--to", "classroom50", "--out", "hook"}).exit_status, 0);
    for (const char* assignment : {"a.yaml", "hook/assignment/assignment.yaml"})
        EXPECT_EQ(judge({"grade", assignment, "in", "--out", "out", "--json"}).json()["students"][0]["score"],
                  20);
}

TEST_F(IcpcPackages, TheTimeLimitIsStatedOrDerivedAndTheSameForEveryLanguage) {
    const auto limit = [&](const std::string& submission) {
        return run("p", submission)["made_by"]["time_limit_ms"];
    };
    write("sum.py", "print(sum(map(int, input().split())))");
    write(right,
          "#include <time.h>\n" + replace_all(sum_in_c, "return 0;",
                                              "while (a == 1 && clock() < CLOCKS_PER_SEC / 4); return 0;"));
    EXPECT_EQ(limit("small.c"), 2000);
    write("p/domjudge-problem.ini", "TimeLimit = '3' ; seconds\r\n");
    EXPECT_EQ(limit("sum.py"), 3000);
    write("p/.timelimit", "1.5\n");
    EXPECT_EQ(limit("small.c"), 1500);
    EXPECT_THAT(judge({"run", "p", "small.c"}).errors, HasSubstr("this time limit differs"));
}

TEST_F(IcpcPackages, VerifyHoldsSubmissionsToTheirFoldersAndNamesWhatItLeavesOut) {
    write("p/submissions/wrong_answer/small.c", small);
    write("p/submissions/run_time_error/later.c", replace_all(small, "return 0;", "return a == 4;"));
    write("p/submissions/odd/noted.c", "// @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\n" + small);
    write("p/submissions/accepted/sum.hs", "main = return ()");
    write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1");
    write("p/submissions/accepted/older.py", "print 1");
    write("p/submissions/accepted/sum.c.bin", "\177ELF");
    write("p/input_validators/rules.ctd", "EOF");
    write("p/input_validators/old.py", "raw_input()");
    write("p/input_validators/all.c", "int main(void) { return 42; }");
    const json verified = verify();
    EXPECT_EQ(verified["ok"], true) << verified;
    EXPECT_EQ(verified["solutions"].size(), 4);
    EXPECT_THAT(verified["diagnostics"].dump(), AllOf(HasSubstr("sum.hs"), HasSubstr("Python 2"),
                                                      HasSubstr("Checktestdata"), HasSubstr("raw_input")));
    write("p/submissions/time_limit_exceeded/small.c", small);
    write("p/input_validators/all.c", "int main(void) { return 0; }");
    EXPECT_THAT(column(verify()["solutions"], "surprise"), testing::Contains("expected TLE"));
    EXPECT_THAT(verify()["diagnostics"].dump(), HasSubstr("it exited with 0, not 42"));
    EXPECT_THAT(run("p", right), Gets("AC"));
}

TEST_F(IcpcPackages, LegacyGroupsScoreByTheirFlagsAndByAGrader) {
    write("p/problem.yaml", "type: scoring");
    write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample");
    write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted");
    write("p/data/secret/a/testdata.yaml", "on_reject: break\naccept_score: 30\ngrader_flags: min");
    write("p/data/secret/b/testdata.yaml", "on_reject: break\naccept_score: 70\ngrader_flags: min");
    write("p/submissions/partially_accepted/small.c", small);
    ASSERT_EQ(symlink("../a/1.in", path("p/data/secret/b/0.in").c_str()), 0);
    ASSERT_EQ(symlink("../a/1.ans", path("p/data/secret/b/0.ans").c_str()), 0);
    EXPECT_THAT(column(run("p", "small.c")["groups"], "score"), ElementsAre("1", "30", "0"));
    EXPECT_EQ(run("p", "small.c")["score"], 30);
    EXPECT_EQ(verify()["ok"], true);
    write("p/data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 20\nrange: 0 70");
    write("p/graders/grader.py", "import sys\nprint('AC', int(sys.argv[1]) * sys.stdin.read().count('AC'))");
    EXPECT_EQ(run("p", "small.c")["score"], 70);
    write("p/graders/grader.py", "print('maybe')");
    EXPECT_THAT(run("p", "small.c"), Gets("JE", "the grader"));
}

TEST_F(IcpcPackages, The2025FormatHasGroupsDependenciesAndRulesForSubmissions) {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\nname: {en: Sum}\ntype: scoring\nlimits: {time_limit: "
          "1}\nconstants: {modulus: 100}\nmystery: 1");
    add_test("secret/c/1", 5, 5);
    write("p/data/secret/a/test_group.yaml", "max_score: 20");
    write("p/data/secret/b/test_group.yaml", "max_score: 50\nscore_aggregation: sum\nrequire_pass: sample");
    write("p/data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: secret/b");
    write("p/submissions/rejected/small.c", replace_all(small, "100", "{{modulus}}"));
    const std::string rules =
        "rejected/{small,big}.*:\n  score: [40, 45]\n  secret/a: {permitted: [AC], score: 20}\n  "
        "secret/b/1*: {required: [WA]}";
    write("p/submissions/submissions.yaml", rules);
    EXPECT_THAT(column(run("p", "small.c")["groups"], "score"), ElementsAre("0", "20", "25", "0"));
    EXPECT_THAT(judge({"verify", "p"}).errors, HasSubstr("'mystery' is not supported"));
    EXPECT_EQ(verify()["ok"], true) << verify();
    write("p/submissions/submissions.yaml", replace_all(rules, "b/1*", "b/2*"));
    EXPECT_THAT(column(verify()["solutions"], "surprise"),
                ElementsAre("", "expected WA on some of the named tests"));
}

TEST_F(IcpcPackages, SlipsThatWouldChangeGradesAreMendedOrNamed) {
    const auto said = [&] { return judge({"run", "p", "small.c"}).errors; };
    write("p/problem.yaml", "type: scoring");
    write("p/data/secret/a/test_group.yaml", "max_score: 30\non_reject: continue");
    write("p/data/secret/b/test_group.yaml", "max_score: 70");
    EXPECT_EQ(run("p", "small.c")["score"], 30);
    EXPECT_THAT(said(), HasSubstr("keys of the 2025-09 format"));
    add_test("secrets/1", 1, 1);
    EXPECT_THAT(said(), HasSubstr("tests outside data/sample and data/secret"));
    write("p/output_validators/check.hs", "");
    EXPECT_THAT(said(), HasSubstr("cannot be judged without it"));
}

TEST_F(IcpcPackages, AnExportKeepsPointsStopsAndHiddenSamples) {
    write("check.py",
          "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('10')\nsys.exit(42 if input() == "
          "open(sys.argv[2]).read().strip() else 43)");
    write("own.yaml", R"(format: 1
checker: check.py
samples: [{input: 1 1, output: 2}, {input: 6 6, output: 12, visible: false}]
groups:
  - {name: whole, points: 20, scoring: all-or-nothing, tests: [{input: 1 2, output: 3}, {input: 1 3, output: 4}]}
  - name: chain
    stop_at_failure: true
    groups: [{name: a, points: 10, tests: [{input: 90 90, output: 180}]}, {name: b, points: 10, tests: [{input: 2 3, output: 5}]}]
)");
    ASSERT_EQ(judge({"export", "own.yaml", "--to", "icpc", "--out", "own"}).exit_status, 0);
    for (const char* problem : {"own.yaml", "own"}) {
        EXPECT_EQ(run(problem, right)["score"], 40) << problem;
        EXPECT_EQ(run(problem, "small.c")["score"], 20) << problem;
    }
    EXPECT_EQ(os::expand(path("own/data/sample"), "*.in").size(), 1);
}

TEST_F(IcpcPackages, ATestHasItsOwnArgumentsFilesAndFlags) {
    write("q/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}");
    write("q/data/secret/1.in", "");
    write("q/data/secret/1.ans", "HELLO 1.0\n");
    write("q/data/secret/1.yaml", "args: [extra.txt]\noutput_validator_args: [float_tolerance, 0.1]");
    write("q/data/secret/1.files/extra.txt", "hello 1.05");
    write("cat.py", "import sys\nprint(open(sys.argv[1]).read())");
    EXPECT_THAT(run("q", "cat.py"), Gets("AC"));
    write("q/data/secret/1.yaml", "output_validator_args: [float_tolerence, 0.1]");
    EXPECT_THAT(judge({"run", "q", "cat.py"}).errors, HasSubstr("has no flags 'float_tolerence 0.1'"));
}

TEST_F(IcpcPackages, AnOutputValidatorMayHaveItsOwnScriptsButMayNotBeMissing) {
    write("p/problem.yaml", "validation: custom\nvalidator_flags: 43");
    EXPECT_THAT(judge({"run", "p", right}).errors, HasSubstr("needs its own output validator"));
    write("p/output_validators/v/build", "#!/bin/sh\r\ngcc v.c -o run\r\n");
    write("p/output_validators/v/v.c",
          "#include <stdlib.h>\nint main(int argc, char** argv) { return atoi(argv[4]); }");
    EXPECT_THAT(run("p", right), Gets("WA", "rejected it"));
}

TEST_F(IcpcPackages, AnIncludedMainRunsTheSubmissionAsAChild) {
    write("p/.timelimit", "5");
    write("p/include/python3/unique/main.py",
          "import glob, os, runpy\nif os.fork() == 0: runpy.run_path(glob.glob(os.path.dirname(__file__) + "
          "'/../*.py')[0], {'given': input()})\nelse: os.wait()");
    write("main.py", "print(sum(map(int, given.split())))");
    EXPECT_THAT(run("p", "main.py"), Gets("AC"));
}

TEST_F(IcpcPackages, AZipOpensAsItIsUnlessItLeadsOutOfItself) {
    NamedTexts files{{"sum/problem.yaml", "name: Sum\r\n"},
                     {"sum/.timelimit", "1"},
                     {"sum/data/sample/1.in",
                      "\xEF\xBB\xBF"
                      "1 2\r\n"},
                     {"sum/data/sample/1.ans", "3\r\n"},
                     {"sum/data/secret/1.in@", "../sample/1.in"},
                     {"sum/data/secret/1.ans", "3"},
                     {"__MACOSX/._sum", "x"}};
    EXPECT_EQ(run(write("sum.kpp", zip_of(files)), right)["score"], 100);
    files.emplace_back("sum/data/secret/2.in@", "../../../../outside");
    EXPECT_THAT(judge({"run", write("link.zip", zip_of(files)), right}).errors, HasSubstr("leads out of it"));
    files.back() = {"../outside", "x"};
    EXPECT_THAT(judge({"run", write("up.zip", zip_of(files)), right}).errors, HasSubstr("leads out of it"));
    write("p/data/sample/2.ans", "");
    ASSERT_EQ(symlink(path("small.c").c_str(), path("p/data/sample/2.in").c_str()), 0);
    EXPECT_THAT(judge({"run", "p", right}).errors, HasSubstr("leads out of the package"));
}

TEST_F(IcpcPackages, AnExportReadsBackToTheSameVerdictsAndScores) {
    for (const std::string id :
         {"exact-change", "heavy-coin", "lost-ticket", "first-bad-build", "largest-gap"}) {
        ASSERT_EQ(judge({"export", id, "--to", "icpc", "--out", id + ".zip"}).exit_status, 0) << id;
        EXPECT_EQ(verify(id + ".zip")["ok"], true) << verify(id + ".zip");
        for (const std::string& wrong : os::expand(source_path("reference/" + id), "wrong/*")) {
            const json own = run(id, wrong);
            const json back = run(id + ".zip", wrong);
            EXPECT_EQ(back["verdict"], own["verdict"]) << wrong;
            EXPECT_NEAR(back["score"].get<double>(), own["score"].get<double>(), 1e-4) << wrong;
        }
    }
    EXPECT_THAT(judge({"export", "lowest-balance", "--to", "icpc", "--out", "x"}).errors,
                HasSubstr("has no named input and output files"));
}

}  // namespace
}  // namespace judge::test
