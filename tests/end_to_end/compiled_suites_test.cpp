#include "judge/common/os/files.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class CompiledSuites : public Judge {
protected:
    /// All the text of the pack for students.
    std::string pack_of(const std::string& problem) {
        EXPECT_EQ(judge({"export", problem, "--to", "student", "--out", "pack"}).exit_status, 0);
        std::string text;
        for (const std::string& name : os::user_files_below(path("pack"), 100)) text += read("pack/" + name);
        return text;
    }

    const std::string junit5 =
        "import org.junit.jupiter.api.*;\nimport static org.junit.jupiter.api.Assertions.*;\n";
};

TEST_F(CompiledSuites, UnityRunsEachTestByItselfAndFindsLeaks) {
    for (const std::string name : {"unity.c", "unity.h", "unity_internals.h"})
        write("vendor/" + name, os::read_user_file(source_path("tests/programs/unity/" + name), 1_MiB));
    const std::string tests = R"(#include "vendor/unity.h"
#include "calc.h"
static void test_add(void) { TEST_ASSERT(add(1, 2) == 3); }
static void test_half(void) { TEST_ASSERT(half(61234) == 30617); }
static void test_later(void) { TEST_IGNORE(); TEST_ASSERT(add(2, 2) == 4); }
)";
    write("test_calc.c", tests);
    write("calc.h", "int add(int, int);\nint half(int);\n");
    const std::string add = "#include <stdlib.h>\nint add(int a, int b) { return a + b; }\n";
    EXPECT_EQ(verdicts(graded("test_calc.c", "a.c", add + "int half(int n) { return n / 2; }")),
              "AC AC null");
    write("test_calc.c",
          tests + "int main(void) {\nRUN_TEST(test_half);\nRUN_TEST(test_add);\nRUN_TEST(test_later);\n}\n");
    write("p.yaml",
          "format: 1\nsuite: test_calc.c\nrun_skipped: true\nmarks: [{tests: test_add, visible: "
          "true}]\nchecks: [{check: leaks, points: 5}]");
    EXPECT_EQ(verdicts(graded("p.yaml", "a.c", add)), "CE AC AC AC");
    EXPECT_EQ(verdicts(graded("p.yaml", "a.c", add + "int half(int n) { exit(0); }")), "RE AC AC AC");
    EXPECT_THAT(graded("p.yaml", "a.c", add + "int half(int n) { return n; }"), Gets("WA", "not so"));
    EXPECT_THAT(graded("p.yaml", "a.c", add + "int half(int n) { malloc(1); return n / 2; }"),
                Gets("WA", "a.c:3: memory"));
    EXPECT_THAT(pack_of("p.yaml"), AllOf(Not(HasSubstr("61234")), Not(HasSubstr("test_half"))));
    EXPECT_EQ(verdicts(run("pack/p", "a.c")), "AC AC");
}

TEST_F(CompiledSuites, GoogleTestCapturesOutputAndAMissingVirtualMethodCostsOnlyItsTest) {
    write("shape_test.cpp", R"(#include <gtest/gtest.h>
#include "shape.h"
class Fixture : public testing::TestWithParam<int> {
protected:
    int hidden_side() { return 61234; }
    Square square;
};
TEST_P(Fixture, Prints) { testing::internal::CaptureStdout(); square.print(); EXPECT_EQ(testing::internal::GetCapturedStdout(), "x"); }
INSTANTIATE_TEST_SUITE_P(One, Fixture, testing::Values(1));
class Other : public Fixture {};
TEST_F(Other, Area) { EXPECT_EQ(square.area(), hidden_side()); }
)");
    const std::string square =
        "#include <cstdio>\nstruct Square { virtual int area(); virtual void print() { std::putchar('x'); } "
        "};\n";
    write("ref/shape.h", square + "inline int Square::area() { return 61234; }\n");
    write("p.yaml",
          "format: 1\nsuite: shape_test.cpp\nreference: ref\nmarks: [{tests: '*Prints*', visible: true}]");
    const json result = graded("p.yaml", "s/shape.h", square);
    EXPECT_EQ(verdicts(result), "AC CE");
    EXPECT_THAT(result, Gets("CE", "'area'"));
    EXPECT_THAT(pack_of("p.yaml"), AllOf(HasSubstr("INSTANTIATE_"), Not(HasSubstr("61234"))));
}

TEST_F(CompiledSuites, ACatch2SuitesOwnMainRuns) {
    write("calc_test.cpp",
          "#define CATCH_CONFIG_RUNNER\n#include <catch2/catch.hpp>\n#include \"calc.h\"\nint base;\n"
          "TEST_CASE(\"a\") { REQUIRE(twice(base) == 8); }\n"
          "int main(int argc, char* argv[]) { base = 4; return Catch::Session().run(argc, argv); }\n");
    EXPECT_THAT(graded("calc_test.cpp", "calc.h", "inline int twice(int n) { return 2 * n; }"), Gets("AC"));
}

TEST_F(CompiledSuites, TheLibrarysNamesakeEarnsNothing) {
    write("StackTest.java", junit5 +
                                "import java.util.*;\nclass StackTest { @Test void a() { assertTrue(new "
                                "Stack<Integer>().isEmpty()); } }");
    EXPECT_THAT(graded("StackTest.java", "a.java", "class MyStack {}"), Gets("CE", "'Stack' is missing"));
    write("p.yaml", "format: 1\ntests: [{code: 'abs(-2)', returns: 2}]");
    EXPECT_THAT(graded("p.yaml", "a.py", "def f(): pass"), Gets("WA", "library's own"));
    EXPECT_THAT(graded("p.yaml", "a.c", "int abs(int n) { return n; }"), Gets("WA", "returned -2"));
}

TEST_F(CompiledSuites, AJavaSubmissionKeepsWorkingInTheSuitesPackage) {
    write("data.txt", "8");
    write("CartTest.java", junit5 + R"(class CartTest {
    static java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
    @BeforeAll static void capture() { System.setOut(new java.io.PrintStream(out)); }
    @Test void a() { Cart.show(); assertEquals("FOOD", out.toString()); }
    @Test void b() throws Exception { assertEquals('8', getClass().getResourceAsStream("/data.txt").read()); }
})");
    write("s/Cart.java",
          "package shop;\nimport shop.Item.Kind;\npublic class Cart { static void show() { "
          "System.out.print(Kind.FOOD); Test.run(); } }\n"
          "class Item { enum Kind { FOOD } }\nclass Test { static void run() {} }");
    write("s/Main.java", "class Main { shop.Cart cart; }");
    EXPECT_THAT(run("CartTest.java", "s"), Gets("AC"));
    write("CartTest.java", replace_all(read("CartTest.java"), "static void capture", "void capture"));
    EXPECT_THAT(judge({"run", "CartTest.java", "s"}).errors, HasSubstr("must be static"));
}

TEST_F(CompiledSuites, AThreadThatJUnitGaveUpOnDoesNotOutliveItsTestAndAHiddenFactoryStaysHidden) {
    write("CalcTest.java", R"(import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class CalcTest {
    static int spin() { return 61234; }
    @Test(timeout = 200) public void a() { Calc.spin(); }
    @Test public void b() throws Exception { Calc.n = spin(); Thread.sleep(100); Assert.assertEquals(spin(), Calc.n); }
})");
    write("p.yaml", "format: 1\nsuite: CalcTest.java\nmarks: [{tests: a, visible: true}]");
    EXPECT_EQ(
        verdicts(graded("p.yaml", "Calc.java",
                        "class Calc { static volatile int n; static void spin() { while (true) n = 0; } }")),
        "RE AC");
    EXPECT_THAT(pack_of("p.yaml"), Not(HasSubstr("61234")));
}

}  // namespace
}  // namespace judge::test
