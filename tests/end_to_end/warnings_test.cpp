#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Warnings : public Judge {
protected:
    const std::string careless =
        "#include <stdio.h>\nint main(void) {\n    int days = 0;\n"
        "    if (days = 2) printf(\"%d\", days);\n}\n";
};

TEST_F(Warnings, TheyAreShownBesideAFailureAndNotBesideASuccess) {
    write("in/99990001/mine.c", careless);
    for (const bool fails : {true, false}) {
        const std::string problem = one_test("", fails ? "3" : "2");
        EXPECT_THAT(run(problem, "in/99990001/mine.c")["warnings"].get<std::string>(),
                    AllOf(HasSubstr("mine.c:4:9: warning"), Not(HasSubstr("../source"))));
        EXPECT_EQ(contains(judge({"run", problem, "in/99990001/mine.c"}).output, "mine.c:4:9"), fails);
        const std::string out = fails ? "wrong" : "right";
        judge({"grade", problem, "in", "--out", out, "--feedback-language", "ko"});
        const std::string page = read(out + "/feedback/99990001.html");
        EXPECT_EQ(contains(page, "경고") && contains(page, "4 |     if (days = 2)"), fails);
    }
}

TEST_F(Warnings, TheProblemsOwnFilesAreNeverQuoted) {
    write("grader.c", "int work(void);\nint main(void) { int secret = 0; if (secret = 7) return work(); }");
    write("p.yaml", "format: 1\ninclude: grader.c\ntests: [output: 1]");
    write("s.c", "int work(void) { int own = 1; if (own = 0) return 1; return 0; }");
    EXPECT_THAT(run("p.yaml", "s.c")["warnings"].get<std::string>(),
                AllOf(HasSubstr("own = 0"), Not(HasSubstr("secret"))));
    write("s.c", "int work(void) { return }");
    EXPECT_THAT(run("p.yaml", "s.c"), AllOf(Gets("CE", "expected"), Not(Gets("CE", "secret"))));
}

TEST_F(Warnings, AHabitThatOnlyWorksOnWindowsIsNamed) {
    write("a.c", "#include <stdio.h>\nint main(void) { getchar(); fflush(stdin); }");
    EXPECT_THAT(run(one_test("", "3"), "a.c")["warnings"].get<std::string>(),
                HasSubstr("fflush(stdin) does not throw away"));
    write("a.c", "// fflush(stdin);\n" + sum_in_c);
    EXPECT_EQ(run(one_test("", "3"), "a.c")["warnings"], "");
}

}  // namespace
}  // namespace judge::test
