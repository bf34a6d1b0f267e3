#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

/// The interactor sends numbers counting down to 1, and wants each of them back.
class Interaction : public Judge {
protected:
    Interaction() {
        write("echo.c", interactor);
        problem("3");
    }

    void problem(const std::string& rounds, int tests = 1, const std::string& time = "1s") {
        std::string yaml =
            "format: 1\ninteractor: {program: echo.c, time: 5s}\nlimits: {time: " + time + "}\ntests:\n";
        for (int test = 0; test < tests; ++test)
            yaml += "- input: " + rounds + " " + std::to_string(test) + "\n";
        write("p.yaml", yaml);
    }

    json play(const std::string& body) {
        write("s.c",
              "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) { int x = 0; " +
                  body + " }");
        return run("p.yaml", "s.c");
    }

    const std::string right =
        R"(while (x != 1 && scanf("%d", &x) == 1) { printf("%d\n", x); fflush(stdout); })";
    const std::string interactor = R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char** argv) {
    int left, got;
    if (fscanf(fopen(argv[1], "r"), "%d", &left) != 1) return 1;
    for (; left > 0; --left) {
        printf("%d\n", left); fflush(stdout);
        if (scanf("%d", &got) != 1) return /* at the end of its input */ 43;
        if (got != left) { puts("-1"); fflush(stdout); usleep(2000); return 43; }
    }
    return 42;
})";
};

TEST_F(Interaction, ARejectedProgramThatThenCrashesIsAlwaysWrong) {
    problem("3", 200);
    const json result = play(R"(scanf("%d", &x); puts("99"); fflush(stdout); scanf("%d", &x); abort();)");
    EXPECT_THAT(column(result["tests"], "verdict"), AllOf(testing::SizeIs(200), Each("WA")));
}

TEST_F(Interaction, ForgettingToFlushGetsAHint) {
    problem("3", 1, "100ms");
    EXPECT_THAT(play(replace_all(right, "fflush(stdout);", "")), Gets("TLE", "flush"));
}

TEST_F(Interaction, AProgramThatLeavesOrNeverListensFailsByItself) {
    problem("3", 1, "300ms");
    for (const char* at_the_end : {"43", "1", "abort(), 0"}) {
        write("echo.c", replace_all(interactor, "/* at the end of its input */ 43", at_the_end));
        EXPECT_THAT(play(""), Gets("WA")) << at_the_end;
        EXPECT_THAT(play("abort();"), Gets("RE", "abort")) << at_the_end;
        EXPECT_THAT(play("for (long i = 0; i < 2e9; ++i) puts(\"7\");"), Gets("WA")) << at_the_end;
    }
    EXPECT_THAT(play(right + "for (int i = 0; i < 1e6; ++i) printf(\"%999d\", i);"), Gets("OLE"));
    EXPECT_THAT(play(right + "return 3;"), Gets("RE", "code 3"));
    EXPECT_THAT(play(right + "for (volatile long i = 0; i < 9e10; ++i);"), Gets("TLE", "CPU"));
}

TEST_F(Interaction, AnInteractorThatBreaksIsAJudgeError) {
    for (const char* instead : {"return 0;", "abort();", "usleep(50000); return 1;"}) {
        write("echo.c", replace_all(interactor, "return 42;", instead));
        EXPECT_THAT(play(right), Gets("JE", "the interactor echo.c")) << instead;
    }
    write("echo.c", "int main(void) { return 1; }");
    EXPECT_THAT(play("if (scanf(\"%d\", &x) != 1) abort();"), Gets("JE", "exited with code 1"));
}

TEST_F(Interaction, ManyRoundTripsAndMuchDataPass) {
    problem("100000", 1, "10s");
    EXPECT_THAT(play(right), Gets("AC"));
    write("echo.c", replace_all(interactor, R"(printf("%d\n", left))", R"(printf("%999999d\n", left))"));
    write("p.yaml",
          "format: 1\ninteractor: echo.c\nlimits: {time: 10s}\nsamples: [input: 10]\ntests: [input: 10]");
    EXPECT_THAT(play(replace_all(right, R"(printf("%d)", R"(printf("%999999d)")), Gets("AC"));
}

TEST_F(Interaction, WaitingForASlowInteractorCostsTheProgramNothing) {
    problem("1", 1, "100ms");
    write("echo.c",
          "#include <time.h>\n" + replace_all(interactor, "int left, got;",
                                              "int left, got; while (clock() < 1.5 * CLOCKS_PER_SEC);"));
    EXPECT_THAT(play(right), Gets("AC"));
}

TEST_F(Interaction, AskingWithoutEndIsTheProgramsTimeout) {
    problem("1", 1, "200ms");
    for (const std::string computation :
         {"usleep(10000);", "for (clock_t t = clock(); clock() < t + 10000;);"}) {
        write("echo.c",
              "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) { "
              "for (int x; scanf(\"%d\", &x) == 1; fflush(stdout)) { " +
                  computation + " puts(\"0\"); } return 43; }");
        // The lines are long, so that one who never listens fills the pipe well within its CPU time.
        for (const std::string listen : {"scanf(\"%d\", &x);", ""}) {
            EXPECT_THAT(play("for (int i = 0; i < 1e6; ++i) { printf(\"%99d\\n\", 1); fflush(stdout); " +
                             listen + " }"),
                        Gets("TLE", "without end"))
                << computation << listen;
        }
    }
}

TEST_F(Interaction, AnInteractorEndsTheProgramsInputByClosingItsOutput) {
    write("echo.c", R"(#include <stdio.h>
int main(void) { int x; puts("1 2 3"); fclose(stdout); return scanf("%d", &x) == 1 && x == 6 ? 42 : 43; })");
    const std::string add = R"(for (int y; scanf("%d", &y) == 1;) x += y; printf("%d\n", x);)";
    EXPECT_THAT(play(add), Gets("AC"));
    EXPECT_THAT(play("x = 1;" + add), Gets("WA"));
    EXPECT_THAT(play(add + "abort();"), Gets("RE"));
    write("p.yaml", "format: 1\ninteractor: echo.c\nsamples: [input: 1]");
    EXPECT_THAT(play(add), Gets("AC"));
}

TEST_F(Interaction, OnlySamplesHaveATranscriptAndTheProgramCannotReadTheTest) {
    write("p.yaml", "format: 1\ninteractor: echo.c\nsamples: [input: 2]\ntests: [input: 3]");
    const json result =
        play("if (fopen(\"../test/input\", \"r\")) return 9; freopen(\"/dev/stdin\", \"r\", stdin);" + right);
    EXPECT_THAT(result, Gets("AC"));
    EXPECT_EQ(result["tests"][0]["transcript"], "< 2\n> 2\n< 1\n> 1\n");
    EXPECT_FALSE(result["tests"][1].contains("transcript"));
}

TEST_F(Interaction, NamedFilesAreGivenAndTakenAndNoLinkIsFollowed) {
    write("p.yaml", "format: 1\nfiles: {input: in.txt, output: out.txt}\ntests: [{input: 7, output: 7}]");
    EXPECT_THAT(play(R"(fscanf(fopen("in.txt", "r+"), "%d", &x); fprintf(fopen("out.txt", "w"), "%d", x);)"),
                Gets("AC"));
    EXPECT_THAT(play(R"(int creat(const char*, int); write(creat("out.txt", 0), "7", 1);)"), Gets("AC"));
    EXPECT_THAT(play(R"(symlink("in.txt", "out.txt");)"), Gets("WA", "'out.txt' is a link"));
    EXPECT_THAT(play(""), Gets("WA", "wrote no file named 'out.txt'"));
    EXPECT_THAT(play(R"(puts("7");)"), Gets("WA", "printed its output"));
}

}  // namespace
}  // namespace judge::test
