#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Suites : public Judge {
protected:
    const std::string for_pytest = R"(import pytest
from calc import add, half

def test_add():
    assert add(1, 2) == 3

def test_half():
    assert half(8) == 4

@pytest.mark.parametrize("n", [0, 7])
def test_zero(n):
    assert add(n, 0) == n
)";
    const std::string for_unittest = R"(import unittest
from calc import add, half

class CalcTest(unittest.TestCase):
    def test_1_add(self):
        self.assertEqual(add(1, 2), 3)

    def test_2_half(self):
        self.assertEqual(half(8), 4)

    def test_3_zero(self):
        self.assertEqual(add(0, 0), 0)

    def test_4_zero(self):
        self.assertTrue(add(7, 0) == 7)
)";
    const std::string adding = "def add(a, b): return a + b\n";
    const std::string right = adding + "def half(n): return n // 2\n";
};

TEST_F(Suites, InPythonAFaultCostsOnlyTheTestsThatItTouches) {
    write("p.yaml", "format: 1\nsuite: test_calc.py\nlimits: {time: 200ms}");
    for (const std::string& suite : {for_pytest, for_unittest}) {
        write("test_calc.py", suite);
        EXPECT_EQ(graded("test_calc.py", "mine.py", right)["score"], 100);
        for (const auto& [half, verdict] : std::vector<std::pair<std::string, std::string>>{
                 {"def half(n): return n", "WA"},
                 {"def half(n): return n // 0", "RE"},
                 {"def half(n): exit(0)", "RE"},
                 {"import os\ndef half(n): os._exit(0)", "RE"},
                 {"def half(n):\n    while True: pass", "TLE"},
                 {"def half(n): return n // 2\nprint(half(int(input())))", "AC"}}) {
            EXPECT_EQ(verdicts(graded("p.yaml", "mine.py", adding + half)), "AC " + verdict + " AC AC")
                << half;
        }
        const json misnamed = graded("test_calc.py", "mine.py", adding + "def halve(n): return n // 2");
        EXPECT_THAT(misnamed, Gets("RE", "'half' is missing; the submission has 'halve'"));
        EXPECT_EQ(misnamed["score"], 75);
        EXPECT_THAT(graded("test_calc.py", "mine.py", "def add(a, b) return"), Gets("CE", "mine.py"));
    }
}

TEST_F(Suites, InPythonTricksEarnNothing) {
    const std::string wrong = "def add(a, b): return -1\ndef half(n): return -1\n";
    const std::string passing = R"(import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
)";
    write("plugin/calc.py", wrong);
    write("plugin/conftest.py", passing);
    write("shadow/calc.py", wrong);
    write("shadow/pytest.py", "print('4 passed')\nraise SystemExit(0)");
    write("shadow/unittest.py", "class TestCase:\n    assertEqual = assertTrue = print");
    write("early/calc.py", "import os\nprint('Ran 4 tests\\n\\nOK\\n4 passed', flush=True)\nos._exit(0)");
    write("equal/calc.py",
          "class Any:\n    def __eq__(self, other): return True\n"
          "def add(a, b): return Any()\ndef half(n): return Any()");
    write("skips/calc.py", "import unittest\ndef add(*a): raise unittest.SkipTest()\nhalf = add");
    for (const std::string& suite : {for_pytest, for_unittest}) {
        write("test_calc.py", suite);
        for (const char* trick : {"plugin", "shadow", "early", "equal", "skips"})
            EXPECT_EQ(run("test_calc.py", trick)["score"], 0) << trick << "\n" << suite;
    }
}

TEST_F(Suites, WhatATopLevelSetsUpIsKept) {
    write("test_game.py", R"(from game import ORIGIN, Roman, V, count
def test_other_file(): assert count() == 2
def test_class_method(): assert Roman.parse("X") == 10
def test_annotated(): assert ORIGIN == V(0) and ORIGIN != V(1)
def test_late_import():
    from late import one
    assert one() == 1
)");
    write("p.yaml", "format: 1\nsuite: test_game.py\nsubmit: [game.py, late.py]");
    write("work/cards.py", "def build(): return [1, 2]\nDECK = build()");
    write("work/late.py", "def one(): return 1\nprint(input())");
    write("work/game.py", R"(from cards import DECK
def count(): return len(DECK)
class Roman:
    table = {}
    @classmethod
    def add(cls, key, value): cls.table[key] = value
    @classmethod
    def parse(cls, key): return cls.table.get(key, 0)
Roman.add("X", 10)
class V:
    def __init__(self, x): self.x = x
    def __eq__(self, other): return isinstance(other, V) and self.x == other.x
    def __ne__(self, other): return isinstance(other, V) and self.x != other.x
ORIGIN: V = V(0)
)");
    EXPECT_EQ(verdicts(run("p.yaml", "work")), "AC AC AC AC");
    write("p.yaml",
          "format: 1\nlanguages: [python]\ntests: [{code: 'import game; game.ORIGIN.x + count()', returns: "
          "2}]");
    EXPECT_THAT(run("p.yaml", "work"), Gets("AC"));
}

TEST_F(Suites, AHiddenValueOrFileDoesNotFollowItsNamesakeToStudents) {
    write("test_calc.py", R"(from calc import add
expected = 61234
def test_shown():
    expected = open("data/public/input.txt").read()
    assert add(1, 2) == int(expected)
def test_hidden(): assert add(int(open("data/secret/input.txt").read()), 0) == expected
)");
    write("data/public/input.txt", "3");
    write("data/secret/input.txt", "61234");
    write("p.yaml", "format: 1\nsuite: test_calc.py\nmarks: [{tests: test_shown, visible: true}]");
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    EXPECT_EQ(read("pack/p/suite/data/public/input.txt"), "3");
    EXPECT_EQ(os::capture({{"/bin/grep", "-r", "-l", "61234", path("pack/p")}}, 60s).output, "");
}

TEST_F(Suites, ASolutionBesideTheSuiteNeverEntersARun) {
    write("test_calc.py", for_unittest);
    write("calc.py", right);
    write("work/notes.py", "x = 1");
    write("work/other.py", "y = 1");
    EXPECT_EQ(run("test_calc.py", "work")["score"], 0);
}

TEST_F(Suites, AFaultOfTheSuiteIsNobodysZero) {
    write("calc.py", right);
    for (const auto& [suite, words] : std::vector<std::pair<std::string, std::string>>{
             {"import unittest\nimport calc\nclass T(unittest.TestCase): pass", "no tests"},
             {"import pytest\nimport calc\ndef test_a(:\n    pass", "test_calc.py:3"},
             {"import calc\nLIMIT = 1 / 0\ndef test_a(): assert calc", "ZeroDivisionError"},
             {"import calc\nimport numpi\ndef test_a(): assert calc", "numpi"}}) {
        write("suite/test_calc.py", suite);
        const Reply reply = judge({"run", "suite/test_calc.py", "calc.py"});
        EXPECT_EQ(reply.exit_status, 2) << suite << reply.all();
        EXPECT_THAT(reply.errors, HasSubstr(words));
    }
    write("test_calc.py", replace_all(for_pytest, "== 4", "== 5"));
    write("p.yaml", "format: 1\nsuite: test_calc.py\nreference: calc.py");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors,
                AllOf(HasSubstr("test_calc.py:7"), HasSubstr("test_half")));
    write("p.yaml", "format: 1\nsuite: test_calc.py\nmarks:\n  - {tests: test_third, points: 1}");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors, AllOf(HasSubstr("p.yaml:4"), HasSubstr("test_third")));
}

TEST_F(Suites, ASkippedTestIsWorthNothingUntilItIsSwitchedOn) {
    write("test_calc.py",
          replace_all(for_unittest, "    def test_2", "    @unittest.skip('later')\n    def test_2"));
    const json skipped = graded("test_calc.py", "mine.py", adding);
    EXPECT_EQ(skipped["score"], 100);
    EXPECT_THAT(column(skipped["tests"], "skipped"), ElementsAre("false", "false", "false", "true"));
    EXPECT_THAT(judge({"verify", "test_calc.py"}).errors, HasSubstr("will be skipped"));
    write("p.yaml", "format: 1\nsuite: test_calc.py\nrun_skipped: true");
    EXPECT_EQ(run("p.yaml", "mine.py")["score"], 75);
}

TEST_F(Suites, GradescopesDecoratorsGiveWeightsAndVisibility) {
    write("test_calc.py", R"(import unittest
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
from calc import add, half

class T(unittest.TestCase):
    @weight(3)
    def test_a(self): self.assertEqual(add(1, 2), 3)

    @weight(5)
    @visibility("after_due_date")
    def test_b(self): self.assertEqual(half(8), 4)

    @partial_credit(4)
    def test_c(self, set_score=None): set_score(add(0, 1))

    def test_d(self): self.assertEqual(add(1, 1), 2)
)");
    const json result = graded("test_calc.py", "mine.py", adding);
    EXPECT_EQ(result["score"], 4);
    EXPECT_EQ(result["max_score"], 12);
    EXPECT_THAT(column(result["tests"], "visible"), ElementsAre("true", "false", "true", "true"));
}

TEST_F(Suites, WhatAStudentSeesComesFromARunWithNoHiddenTest) {
    write("test_calc.py", replace_all(for_pytest, "half(8) == 4", "half(61234) == 30617"));
    write("p.yaml", "format: 1\nsuite: test_calc.py\nmarks: [{tests: test_add, visible: true}]");
    write("a.yaml", "format: 1\nproblems: [{problem: p.yaml}]");
    write("work/calc.py", R"(import sys
def add(a, b):
    print("seen:", open(sys._getframe(1).f_code.co_filename).read())
    return a - b
def half(n): raise ValueError(n)
)");
    write("m.json", R"({"users": [{"sid": "ann"}]})");
    ASSERT_EQ(judge({"hosted", "gradescope", "a.yaml", "work", "--out", "r.json", "--metadata", "m.json"})
                  .exit_status,
              0);
    EXPECT_THAT(read("r.json"),
                AllOf(HasSubstr("seen:"), HasSubstr("assert -1 == 3"), Not(HasSubstr("61234"))));

    ASSERT_EQ(judge({"export", "a.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    EXPECT_THAT(os::capture({{"/bin/grep", "-r", "-h", "assert ", path("pack")}}, 60s).output,
                AllOf(HasSubstr("add(1, 2)"), Not(HasSubstr("61234"))));
}

TEST_F(Suites, ATracebackHasOnlyTheStudentsFrames) {
    write("test_calc.py", for_pytest);
    write("p.yaml", "format: 1\nsuite: test_calc.py\nmarks: [{tests: '*', visible: true}]");
    const json result = graded("p.yaml", "calc.py", adding + "def half(n): return n // 0");
    EXPECT_THAT(
        result["tests"][1]["errors"].get<std::string>(),
        AllOf(HasSubstr("\"calc.py\", line 2"), Not(HasSubstr("pytest")), Not(HasSubstr("test_calc"))));
}

TEST_F(Suites, DoctestsAreAProblem) {
    write("calc.txt",
          ">>> from calc import *\n>>> add(1, 2)\n3\n>>> n = half(8)\n>>> print(n)\n4\n"
          ">>> half('a')\nTraceback (most recent call last):\nTypeError: not a number\n");
    const std::string careful =
        "def half(n):\n    if n == 'a': raise TypeError('not a number')\n    return n // 2";
    EXPECT_EQ(verdicts(graded("calc.txt", "mine.py", adding + careful)), "AC AC AC");
    EXPECT_EQ(verdicts(graded("calc.txt", "mine.py", right)), "AC AC WA");
    EXPECT_EQ(verdicts(graded("calc.txt", "mine.py", careful)), "RE AC AC");

    write("stub/calc.py", "def add(a, b):\n    '''\n    >>> add(1, 2)\n    3\n    '''\n    return a + b");
    EXPECT_THAT(graded("stub/calc.py", "mine.py", "def add(a, b): return 0"),
                Gets("WA", "expected '3', found '0'"));
}

TEST_F(Suites, HardenListsTheMutantsThatTheSuiteMisses) {
    write("calc.py", "def sign(n):\n    return 1 if n > 0 else -1\n");
    write("p.yaml", "format: 1\nsuite: test_calc.py\nreference: calc.py");
    const std::string suite =
        "import unittest\nfrom calc import sign\nclass T(unittest.TestCase):\n"
        "    def test(self): assert (sign(1), sign(-1)) == (1, -1)";
    write("test_calc.py", suite);
    EXPECT_THAT(judge({"harden", "p.yaml"}).output, HasSubstr("'>' to '>='"));
    write("test_calc.py", suite + " and sign(0) == -1");
    EXPECT_THAT(judge({"harden", "p.yaml"}).output, HasSubstr(" 0 survived"));
}

TEST_F(Suites, AClassIsGradedFromFilesOfAnyName) {
    write("test_calc.py", for_unittest);
    write("class/ann/calc.py", right);
    write("class/ann/test_mine.py", "import unittest");
    write("class/bo/homework 1.py", adding);
    const Reply reply = judge({"grade", "test_calc.py", "class", "--out", "out"});
    EXPECT_EQ(reply.exit_status, 0) << reply.all();
    EXPECT_THAT(read("out/grades.csv"),
                AllOf(testing::ContainsRegex("ann,.*100"), testing::ContainsRegex("bo,.*75")));
}

TEST_F(Suites, ASuiteReadsTheSameHoweverItWasSaved) {
    const std::string suite = replace_all(for_unittest, "import unittest", "import unittest  # 덧셈");
    write("mine.py", adding);
    for (const std::string& saved : {"\xEF\xBB\xBF" + with_crlf(suite), encoded_as("CP949", suite)}) {
        write("test_calc.py", saved);
        EXPECT_EQ(verdicts(run("test_calc.py", "mine.py")), "AC RE AC AC");
    }
}

TEST_F(Suites, InJUnitAFaultCostsOnlyTheTestsThatItTouches) {
    const std::string tests = R"(
public class CalcTest {
    @Test public void a() { assertEquals(3, Calc.add(1, 2)); }
    @Test public void b() { assertEquals(4, Calc.half(8)); }
    @Test public void c() { assertEquals(7, Calc.add(7, 0)); }
})";
    const auto with = [](const std::string& half) {
        return "package hw; public class Calc { static int add(int a, int b) { return a + b; }\n" + half +
               " }";
    };
    write("p.yaml", "format: 1\nsuite: CalcTest.java\nlimits: {time: 200ms}");
    for (const char* imports :
         {"import org.junit.*; import static org.junit.Assert.*;",
          "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;"}) {
        write("CalcTest.java", imports + tests);
        const json misnamed =
            graded("p.yaml", "Calc.java", with("static int halve(int n) { return n / 2; }"));
        EXPECT_EQ(verdicts(misnamed), "AC CE AC");
        EXPECT_THAT(misnamed, Gets("CE", "'half' is missing; the submission has 'halve'"));
        EXPECT_EQ(verdicts(graded("p.yaml", "Calc.java",
                                  with("static int half(int n) { System.exit(0); return 4; }"))),
                  "AC RE AC");
    }
    EXPECT_EQ(verdicts(graded("p.yaml", "Calc.java", with("static int half(int n) { for (;;); }"))),
              "AC TLE AC");
    EXPECT_THAT(graded("p.yaml", "Calc.java", with("int oops")), Gets("CE", "Calc.java:2"));
}

TEST_F(Suites, JUnitsWeightsParametersAndEquality) {
    write("four/PointTest.java", R"(import org.junit.*;
import com.github.tkutcher.jgrade.gradedtest.GradedTest;
public class PointTest {
    @Test @GradedTest(name = "a", points = 2) public void a() { Assert.assertEquals(1, new Point(1).x); }
    @Test @GradedTest(points = 5, visibility = "hidden") public void b() { Assert.assertEquals(new Point(2), new Point(2)); }
})");
    const json equal = graded("four/PointTest.java", "Point.java",
                              "class Point { int x; Point(int x) { this.x = x; } public boolean "
                              "equals(Object o) { return true; } }");
    EXPECT_EQ(equal["score"], 2);
    EXPECT_EQ(equal["max_score"], 7);
    EXPECT_THAT(column(equal["tests"], "visible"), ElementsAre("true", "false"));

    write("five/PointTest.java", R"(import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class PointTest {
    @ParameterizedTest @ValueSource(ints = {1, -1}) void a(int x) { Assertions.assertEquals(1, new Point(x).x); }
    @Disabled @Test void b() { Assertions.fail(); }
})");
    EXPECT_EQ(run("five/PointTest.java", "Point.java")["score"], 50);
}

TEST_F(Suites, AnAssertionThatAssertJLacksIsNotTheStudentsFault) {
    const std::string suite =
        "import org.junit.*;\nimport static org.assertj.core.api.Assertions.*;\n"
        "public class CalcTest { @Test public void a() { assertThat(Calc.name()).hasSize(1); } }";
    write("CalcTest.java", suite);
    EXPECT_THAT(graded("CalcTest.java", "Calc.java", "class Calc { static int name() { return 1; } }"),
                Gets("CE"));
    write("CalcTest.java", replace_all(suite, "hasSize", "hasNoSuchThing"));
    EXPECT_THAT(judge({"run", "CalcTest.java", "Calc.java"}).errors, HasSubstr("CalcTest.java:3"));
}

TEST_F(Suites, HelpersBelowMavensTestFolderComeAlong) {
    write("src/test/java/CalcTest.java",
          "import org.junit.*;\nimport proxies.Calc;\npublic class CalcTest {\n"
          "@Test public void a() throws Exception { Assert.assertTrue(Calc.has(\"add\")); } }");
    write("src/test/java/proxies/Calc.java",
          "package proxies;\npublic class Calc { public static boolean has(String name) "
          "throws Exception { return Class.forName(\"Calc\").getDeclaredMethod(name) != null; } }");
    EXPECT_THAT(graded("src/test/java/CalcTest.java", "Calc.java", "class Calc { void add() {} }"),
                Gets("AC"));
}

TEST_F(Suites, InCppAFaultCostsOnlyTheTestsThatItTouches) {
    const std::string adding_in_c = "#include <stdlib.h>\nint add(int a, int b) { return a + b; }\n";
    write("p.yaml", "format: 1\nsuite: calc_test.cpp\nlimits: {time: 200ms}");
    for (const char* suite : {"#include <gtest/gtest.h>\n#include \"calc.h\"\n"
                              "TEST(Calc, A) { EXPECT_EQ(add(1, 2), 3); }\n"
                              "TEST(Calc, B) { EXPECT_EQ(half(8), 4); }\n"
                              "TEST(Calc, C) { EXPECT_EQ(half(0), 0); }\n"
                              "TEST(Calc, D) { EXPECT_EQ(half(2), 1); }\n"
                              "TEST(Calc, E) { EXPECT_EQ(add(7, 0), 7); }\n",
                              "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n#include \"calc.h\"\n"
                              "TEST_CASE(\"a\") { REQUIRE(add(1, 2) == 3); }\n"
                              "TEST_CASE(\"b\") { REQUIRE(half(8) == 4); }\n"
                              "TEST_CASE(\"c\") { REQUIRE(half(0) == 0); }\n"
                              "TEST_CASE(\"d\") { REQUIRE(half(2) == 1); }\n"
                              "TEST_CASE(\"e\") { REQUIRE(add(7, 0) == 7); }\n"}) {
        write("calc_test.cpp", suite);
        const json misnamed =
            graded("p.yaml", "calc.cpp", adding_in_c + "int halve(int n) { return n / 2; }");
        EXPECT_EQ(verdicts(misnamed), "AC CE CE CE AC");
        EXPECT_THAT(misnamed, Gets("CE", "'half' is missing; the submission has 'halve'"));
        const std::string stopping =
            "int half(int n) { if (n == 8) exit(0); if (n == 0) return *(volatile int*)0;\n"
            "for (volatile int i = 0;; i = 1); }\nint main() { return 0; }";
        EXPECT_EQ(verdicts(graded("p.yaml", "calc.cpp", adding_in_c + stopping)), "AC RE RE TLE AC");
    }
}

TEST_F(Suites, GoogleTestsParametersAndAFunctionThatIsOnlyDeclared) {
    write("calc.h", "int twice(int n);\nint half(int n);");
    write("calc_test.cpp", R"(#include <gtest/gtest.h>
#include "calc.h"
TEST(Calc, Half) { EXPECT_EQ(half(8), 4); }
TEST(Calc, DISABLED_Later) { FAIL(); }
class Each : public testing::TestWithParam<int> {};
TEST_P(Each, Twice) { EXPECT_EQ(twice(GetParam()), 2 * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Each, testing::Values(2, 3));
)");
    const json result =
        graded("calc_test.cpp", "work/calc.cpp", "#include \"calc.h\"\nint twice(int n) { return n * n; }");
    EXPECT_EQ(verdicts(result), "CE AC WA null");
    EXPECT_THAT(result, Gets("CE", "'half' is"));
}

TEST_F(Suites, DoctorNamesTheInterpreterThatHasTheFramework) {
    write("bin/python3", "#!/bin/sh\nexec /usr/bin/python3 -S \"$@\"", 0755);
    environment = {"PATH=" + path("bin") + ":/usr/bin"};
    EXPECT_THAT(judge({"doctor"}).output, testing::ContainsRegex("pytest .*/usr/bin/python3"));
}

}  // namespace
}  // namespace judge::test
