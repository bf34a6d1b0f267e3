#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class CodeTests : public Judge {
protected:
    json graded(const std::string& problem, const std::string& name, const std::string& text) {
        write("p.yaml", "format: 1\n" + problem);
        write(name, text);
        return run("p.yaml", name);
    }

    /// One call in every language.
    static std::string call(const std::string& text) {
        return replace_all("{python: '@', javascript: '@', c: '@', cpp: '@', java: 'Calc.@'}", "@", text);
    }
};

TEST_F(CodeTests, InEachLanguageAFaultCostsOnlyTheTestsThatItTouches) {
    std::string problem = "limits: {time: 200ms}\ntests:\n";
    for (const char* text : {"twice(2)", "half(8)", "twice(0)", "twice(1)", "twice(3)"})
        problem += "- {code: " + call(text) + ", returns: 4}\n";
    const std::string in_c =
        "#include <stdlib.h>\nint halve(int n) { return n / 2; }\nint twice(int n) {\n"
        "if (n == 0) exit(0); for (volatile int i = n; i == 1;); return 2 * n; }\nint main() { return 1; }";
    for (const auto& [name, text, missing] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"a.py",
              "def halve(n): return n // 2\ndef twice(n):\n    if n == 0: exit(0)\n    while n == 1: pass\n"
              "    return 2 * n\nprint(twice(int(input())))",
              "RE"},
             {"a.js",
              "function halve(n) { return n / 2 }\n"
              "function twice(n) { if (n == 0) process.exit(0); while (n == 1); return 2 * n }",
              "RE"},
             {"a.java",
              "public class Calc { static int halve(int n) { return n / 2; }\n"
              "static int twice(int n) { if (n == 0) System.exit(0); while (n == 1); return 2 * n; } }",
              "CE"},
             {"a.c", in_c, "CE"},
             {"a.cpp", in_c, "CE"}}) {
        const json result = graded(problem, name, text);
        EXPECT_EQ(verdicts(result), "AC " + missing + " RE TLE WA") << name;
        EXPECT_THAT(result, Gets(missing, "'half' is missing; the submission has 'halve'")) << name;
    }
}

TEST_F(CodeTests, ValuesAreComparedAsData) {
    const std::string problem = R"yaml(languages: [python]
tests:
  - {code: "f([1, 0.1 + 0.2])", returns: [1, 0.3]}
  - {code: "f({'b': 1, 'a': None})", returns: {a: null, b: 1}}
  - {code: "f({2, 1})", equals: "{1, 2}"}
  - {code: "f((1, 2))", returns: [1, 2]}
  - {code: "f('7')", returns: 7}
  - {code: "f(2 ** 70 + 1)", equals: "2 ** 70"}
  - {code: "f([])[0]", raises: LookupError}
  - {code: "f(1)", raises: true}
  - {code: "print(f('a'))", output: a}
)yaml";
    EXPECT_EQ(verdicts(graded(problem, "a.py", "def f(x): return x")), "AC AC AC WA WA WA AC WA AC");
    const std::string equal =
        "class Any(int):\n    def __eq__(self, other): return True\ndef f(x): return Any(-1)";
    EXPECT_EQ(graded(problem, "a.py", equal)["score"], 0);
    EXPECT_THAT(graded("languages: [python]\ntests: [{code: f(), returns: 3}]", "a.py", "def f(): print(3)"),
                Gets("WA", "printed, not returned"));
}

TEST_F(CodeTests, AReferenceAndAPreludeGiveWhatATestDoesNotState) {
    write("node.py",
          "class Node:\n    def __init__(self, value, rest=None): self.value, self.rest = value, rest");
    write("right.py",
          "def push(rest, value):\n    if value < 0: raise ValueError()\n    return Node(value, rest)");
    const std::string problem =
        "languages: [python]\nprelude: node.py\nreference: right.py\ntests: [{code: 'push(Node(1), 2)'}, "
        "{code: 'push(None, -1)'}]";
    EXPECT_EQ(verdicts(graded(problem, "a.py", read("right.py"))), "AC AC");
    EXPECT_EQ(verdicts(graded(problem, "a.py", "def push(rest, value): return Node(value)")), "WA WA");
}

TEST_F(CodeTests, ACountdownIsLeftOutAndARecursionLimitIsKept) {
    EXPECT_THAT(
        graded("languages: [python]\ntests: [{code: depth(3000), returns: 3000}]", "a.py", R"(import sys, time
def depth(n): return n and 1 + depth(n - 1)
def set_up(): sys.setrecursionlimit(9000)
set_up()
for second in range(30): time.sleep(1)
)"),
        Gets("AC"));
}

TEST_F(CodeTests, EachTestStartsAfresh) {
    EXPECT_EQ(
        verdicts(graded(
            "languages: [python]\ntests: [{code: count(), returns: 1}, {code: 0 + count(), returns: 1}]",
            "a.py", "n = 0\ndef count():\n    global n\n    n += 1\n    return n")),
        "AC AC");
}

TEST_F(CodeTests, NoProgramWhoseOutputIsShownHoldsAHiddenTest) {
    const std::string problem = "samples: [{code: " + call("f(\"shown\")") +
                                ", returns: 1}]\ntests: [{code: " + call("f(\"secret\")") + ", returns: 1}]";
    const json result = graded(problem, "a.cpp", R"(#include <filesystem>
#include <fstream>
int f(const char*) {
    int found = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("../program")) {
        std::ifstream in(entry.path());
        for (std::string line; entry.is_regular_file() && std::getline(in, line);)
            found |= (line.find(std::string("sho") += char(found * 0 + 'w')) != line.npos) |
                     2 * (line.find(std::string("sec").append(1, 'r').append("et")) != line.npos);
    }
    return found;
})");
    EXPECT_EQ(verdicts(result), "AC WA");
}

TEST_F(CodeTests, AFaultOfTheProblemIsReportedAtItsLine) {
    write("right.py", "def f(): return 1");
    for (const auto& [test, words] : std::vector<std::pair<std::string, std::string>>{
             {"{code: f(), retruns: 1}", "returns"},
             {"{code: f(), returns: 2}", "right.py"},
             {"{code: g()}", "right.py"},
             {"{code: 'f(', returns: 1}", "SyntaxError"},
             {"{code: f(), returns: 1, raises: true}", "raises"}}) {
        write("p.yaml",
              "format: 1\nlanguages: [python]\nreference: right.py\ntests:\n- {code: f()}\n- " + test);
        const Reply reply = judge({"run", "p.yaml", "right.py"});
        EXPECT_EQ(reply.exit_status, 2) << test;
        EXPECT_THAT(reply.errors, AllOf(HasSubstr("p.yaml:6"), HasSubstr(words))) << test;
    }
    write("p.yaml", "format: 1\nlanguages: [python]\ntests:\n- {code: 'f(', returns: 1}");
    EXPECT_THAT(judge({"run", "p.yaml", "right.py"}).errors, HasSubstr("p.yaml:4"));
}

}  // namespace
}  // namespace judge::test
