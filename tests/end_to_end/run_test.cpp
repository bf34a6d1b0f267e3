#include <pty.h>

#include "judge/common/os/files.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Running : public Judge {
protected:
    Running() {
        write("sum.c", sum_in_c);
        write("small.c", replace_all(sum_in_c, "a + b", "(a + b) % 100"));
        write("sum.yaml", R"(format: 1
samples: [{input: "1 2\n", output: "3\n"}]
groups:
  - {name: each, points: 30, tests: [{input: 1 1, output: 2}, {input: 700 77, output: 777, hint: large sums}, {input: 2 2, output: 4}]}
  - {name: whole, points: 50, scoring: all-or-nothing, tests: [{input: 5 5, output: 10}, {input: 90 90, output: 180}]}
  - {name: rest, tests: [{input: 0 0, output: 0}]}
)");
    }
};

TEST_F(Running, JsonHasTheKeysOfTheContractAndNothingElseIsPrinted) {
    const Reply reply = judge({"run", "sum.yaml", "sum.c", "--json"});
    EXPECT_EQ(reply.exit_status, 0);
    EXPECT_EQ(reply.errors, "");
    const json result = reply.json();
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_EQ(result["score"], 100);
    EXPECT_EQ(result["max_score"], 100);
    EXPECT_THAT(result["isolation"].get<std::string>(), testing::AnyOf("full", "restricted"));
    for (const char* key : {"name", "group", "verdict", "time_ms", "wall_ms", "memory_kib", "message"})
        EXPECT_TRUE(result["tests"][0].contains(key)) << key;
    EXPECT_THAT(result["made_by"]["compiler"].get<std::string>(), HasSubstr("gcc"));
}

TEST_F(Running, GroupsScorePerTestOrAllOrNothing) {
    const Reply reply = judge({"run", "sum.yaml", "small.c", "--json"});
    EXPECT_EQ(reply.exit_status, 1);
    EXPECT_EQ(reply.json()["score"], 40);
    EXPECT_THAT(column(reply.json()["groups"], "score"), ElementsAre("0", "20", "0", "20"));
}

TEST_F(Running, TheStudentsMessageQuotesNoHiddenTest) {
    const json test = run("sum.yaml", "small.c")["tests"][2];
    EXPECT_EQ(test["message"], "line 1: expected '777', found '77'");
    EXPECT_EQ(test["student_message"], "");
    EXPECT_EQ(test["hint"], "large sums");
    EXPECT_FALSE(test.contains("input"));
}

TEST_F(Running, TheOrderAndVerdictDoNotDependOnTheJobCount) {
    write("p.yaml",
          "format: 1\ntests: [{input: sleep 300, output: no}, {input: exit 3, output: ok}, {input: nothing "
          "0, output: ok}]");
    for (const char* jobs : {"1", "2", "16"}) {
        const json result = run("p.yaml", program("limits.c"), {"--jobs", jobs, "--no-cache"});
        EXPECT_EQ(result["verdict"], "WA");
        EXPECT_THAT(column(result["tests"], "verdict"), ElementsAre("WA", "RE", "AC"));
    }
}

TEST_F(Running, AFailedSampleIsShownWithTheDifferenceMarked) {
    write("wrong.c", replace_all(sum_in_c, "%ld\\n", "%ld \\033[2J한글\\n"));
    const std::string shown = judge({"run", "sum.yaml", "wrong.c"}).output;
    EXPECT_THAT(shown, AllOf(HasSubstr("input\n    1 2\n"), HasSubstr("expected\n    3\n"),
                             HasSubstr("0 / 100 points")));
    EXPECT_THAT(shown, HasSubstr("    found     3·\\x1b[2J한글\n                ^\n"));
    EXPECT_THAT(shown, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("700 77"))));
}

TEST_F(Running, ColourIsOnlyForTerminalsAndHonoursNoColor) {
    for (const std::string no_color : {"", "1"}) {
        int near_end = -1;
        int far_end = -1;
        ASSERT_EQ(openpty(&near_end, &far_end, nullptr, nullptr, nullptr), 0);
        const os::Fd screen(near_end);
        const os::Fd terminal(far_end);
        environment = {"NO_COLOR=" + no_color};
        os::ChildProcess::Setup setup = call({"run", "sum.yaml", "sum.c"});
        setup.output = far_end;
        ASSERT_EQ(os::ChildProcess(setup).wait(), 0);
        EXPECT_EQ(contains(screen.read(Bytes{100}), "\x1b["), no_color.empty());
    }
}

TEST_F(Running, ACompileErrorShowsTheCompilersWordsUnderTheFilesOwnName) {
    write("과제 1.c", "int main(void) { return missing; }\n");
    const Reply reply = judge({"run", "sum.yaml", "과제 1.c"});
    EXPECT_EQ(reply.exit_status, 1);
    EXPECT_THAT(reply.output, AllOf(HasSubstr("과제 1.c:1:"), HasSubstr("undeclared"),
                                    HasSubstr("CE (compile error): 0 / 100")));
    for (const auto& [name, text] :
         {std::pair("a.py", "print(1"), {"a.js", "console.log(1"}, {"A.java", "class A {"}}) {
        write(name, text);
        EXPECT_THAT(run("sum.yaml", name), Gets("CE", name));
    }
}

TEST_F(Running, FlagsOverrideTheProblem) {
    program("limits.c");
    EXPECT_THAT(run(one_test("spin 300", "ok"), "limits.c", {"--time-limit", "0.1s"}), Gets("TLE"));
    EXPECT_THAT(run(one_test("heap 40", "ok"), "limits.c", {"--memory-limit", "32 MB"}), Gets("MLE"));
    EXPECT_THAT(run(one_test("1 2", "3.0000001"), "sum.c", {"--compare", "float:1e-6"}), Gets("AC"));
    EXPECT_THAT(run(one_test("1 2", "3"), "sum.c", {"--compare", "exact"}), Gets("WA", "white space"));
    write("answer.txt", "print(3)");
    EXPECT_THAT(run("one.yaml", "answer.txt", {"--language", "Python"}), Gets("AC"));
}

TEST_F(Running, SlowerLanguagesGetTheirExtra) {
    write("a.py", "print(3)");
    const json made_by = run(one_test("", "3", "limits: {time: 1s, memory: 100MiB}"), "a.py")["made_by"];
    EXPECT_EQ(made_by["time_limit_ms"], 5000);
    EXPECT_EQ(made_by["memory_limit_kib"], 232 << 10);
}

TEST_F(Running, APlainFolderIsAProblemHoweverItsFilesWereSaved) {
    write("t/1.in", "1 2");
    write("t/1.out", "3\n");
    write("t/2.in",
          "\xEF\xBB\xBF"
          "20 1\r\n");
    write("t/2.out",
          "\xEF\xBB\xBF"
          "21\r\n");
    write("t/10.in", encoded_as("UTF-16", "5 5\r\n"));
    write("t/10.out", encoded_as("UTF-16", "10\r\n"));
    write("t/11.in", "no answer");
    const Reply reply = judge({"run", "t", "sum.c", "--json", "--compare", "exact"});
    EXPECT_THAT(reply.json(), Gets("AC"));
    EXPECT_THAT(column(reply.json()["tests"], "name"), ElementsAre("1", "2", "10"));
    EXPECT_THAT(reply.errors, HasSubstr("11.in: warning: this input has no answer"));
}

TEST_F(Running, AnyBytesInTheOutputLeaveTheJsonValid) {
    write("bytes.c", R"(#include <stdio.h>
int main(void) { fwrite("3\0\xff\x1b", 1, 4, stdout); fputs("\xfe", stderr); return 0; })");
    const json result = run("sum.yaml", "bytes.c");
    EXPECT_THAT(result, Gets("WA", R"('3\x00\xff\x1b')"));
    EXPECT_EQ(result["tests"][0]["actual"], R"(3\x00\xff\x1b)");
}

TEST_F(Running, AFloodOfSymbolsInAProblemFileIsRefusedInLittleMemory) {
    for (const auto& [unit, cause] : {std::pair<std::string, std::string>("[", "nested more than 50 deep"),
                                      {"{", "nested more than 50 deep"},
                                      {"\"\" ", "a second YAML document"}}) {
        std::string text;
        while (text.size() < 7 << 20) text += unit;
        os::ChildProcess::Setup setup = call({"verify", write("flood.yaml", text)});
        setup.arguments.insert(setup.arguments.end() - 3,
                               {"/bin/bash", "-c", R"(ulimit -d 190000 && exec "$0" "$@")"});
        EXPECT_THAT(os::capture(setup, 300s).errors, HasSubstr(cause)) << unit;
    }
}

TEST_F(Running, AWrongCallEndsWithTwoAndNamesTheCause) {
    const std::vector<std::pair<Strings, std::string>> calls{
        {{}, "no command"},
        {{"rnu"}, "did you mean 'run'"},
        {{"run", "sum.yaml"}, "SUBMISSION"},
        {{"run", "sum.yaml", "absent.c"}, "absent.c"},
        {{"run", "paper-peices", "sum.c"}, "'paper-pieces'"},
        {{"run", "sum.yaml", "sum.c", "--job", "2"}, "'--jobs'"},
        {{"run", "sum.yaml", "sum.c", "--jobs", "0"}, "--jobs"},
        {{"run", "sum.yaml", "sum.c", "--time-limit", "1000"}, "with its unit"},
        {{"run", "sum.yaml", "sum.c", "--compare", "token"}, "'tokens'"},
        {{"run", "sum.yaml", "sum.c", "--language", "pyton"}, "'python'"},
        {{"run", "sum.yaml", "sum.yaml"}, "--language"},
        {{"generate", "sum.yaml", "--out", "sum.c"}, "cannot write"},
    };
    for (auto [arguments, words] : calls) {
        const Reply reply = judge(arguments);
        EXPECT_EQ(reply.exit_status, 2) << words;
        EXPECT_EQ(reply.output, "") << words;
        EXPECT_THAT(reply.errors, HasSubstr(words));
    }
    EXPECT_EQ(judge({"run", "absent.yaml", "sum.c", "--json"}).json()["error"], "mistake");
    EXPECT_THAT(judge({"run", "--help"}).output, HasSubstr("Example: judge run"));
}

}  // namespace
}  // namespace judge::test
