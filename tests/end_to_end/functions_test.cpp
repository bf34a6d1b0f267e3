#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Functions : public Judge {
protected:
    using Programs = std::vector<std::pair<std::string, std::string>>;

    void expect(const std::string& verdict, const std::string& problem, const Programs& programs) {
        write("p.yaml", "format: 1\n" + problem);
        for (const auto& [name, text] : programs) {
            write(name, text);
            EXPECT_THAT(run("p.yaml", name), Gets(verdict)) << text;
        }
    }

    const std::string doubling =
        "function: {parameters: {n: 1..9}, returns: int}\ntests: [{arguments: [4], returns: 8}]";
};

TEST_F(Functions, PrintingAndAMainOfItsOwnDoNotAffectTheResult) {
    expect("AC", doubling,
           {
               {"a.c",
                "#include <stdio.h>\nint solution(int n) { puts(\"7\"); return 2 * n; }\nint main() { return "
                "1; }"},
               {"a.cpp",
                "#include <iostream>\n#define int long long\nint dup[9], read, shown = (std::cout << 1, "
                "std::cin.get());\n"
                "int solution(int n) { std::cout << 7; return 2 * n; }\nsigned main() { return 1; }"},
               {"a.java",
                "package p; public class Any { int solution(int n) { System.out.println(7); return 2 * n; }\n"
                "public static void main(String[] a) { System.exit(new Any().solution(1)); } }"},
               {"a.py",
                "def solution(n):\n    print(7)\n    return 2 * n\nprint(solution(1))\nif __name__ == "
                "'__main__': raise OSError"},
               {"a.py", "def solution(n): return n * 4 / 2\na, b = input().split()"},
               {"a.py", "def solution(n): return 2 * n\nprint(solution(int(input())))\nexit(0)"},
               {"a.js",
                "const solution = (n) => { console.log(7); return 2 * n; "
                "};\nconsole.log(solution(1));\nprocess.exit(1);"},
               {"a.js",
                "'use strict';\nconst fs = require('fs');\nfunction solution(n) { return 2 * n "
                "}\nmodule.exports = {solution};"},
           });
}

TEST_F(Functions, PrintingTheAnswerIsNotReturningIt) {
    expect(
        "WA", doubling,
        {
            {"a.c", "#include <stdio.h>\n#include <stdlib.h>\nint solution(int n) { puts(\"8\"); exit(0); }"},
            {"a.py", "def solution(n): print(2 * n)"},
            {"a.py", "def solution(n): return '8'"},
            {"a.py", "def solution(n): return 8.5"},
            {"a.js", "function solution(n) { console.log(2 * n) }"},
        });
}

TEST_F(Functions, AStudentWhoPrintsTheAnswerIsToldToReturnIt) {
    write("p.yaml", "format: 1\n" + doubling);
    const auto all_said = [&](const std::string& name, const std::string& text) {
        write(name, text);
        const json result = run("p.yaml", name);
        EXPECT_NE(result["verdict"], "AC") << text;
        return join(column(result["tests"], "student_message"), "") + result["message"].dump() +
               result["warnings"].dump();
    };
    for (const auto& [name, text] :
         Programs{{"a.py", "def solution(n): print(2 * n)"},
                  {"a.py", "def solution(n):\n    print(2 * n)\n    return 0"},
                  {"a.js", "function solution(n) { console.log(2 * n) }"},
                  {"a.java", "class Solution { void solution(int n) { System.out.println(2 * n); } }"},
                  {"a.c", "#include <stdio.h>\nint solution(int n) { printf(\"%d\", 2 * n); return 0; }"},
                  {"a.c", "#include <stdio.h>\nvoid solution(int n) { printf(\"%d\", 2 * n); }"},
                  {"a.cpp", "#include <iostream>\nint solution(int n) { std::cout << 2 * n; return 0; }"},
                  {"a.cpp", "#include <iostream>\nvoid solution(int n) { std::cout << 2 * n; }"}}) {
        EXPECT_THAT(all_said(name, text), HasSubstr("printed, not returned")) << text;
    }
    EXPECT_THAT(all_said("a.py", "def solution(n): n *= 2"), HasSubstr("returned no value"));
    EXPECT_THAT(all_said("a.py", "def solution(n):\n    print(n)\n    return 0"), Not(HasSubstr("printed")));
    EXPECT_THAT(all_said("a.py", "def solution(n):\n    print([n, 2 * n])\n    return 2 * n + 1"),
                Not(HasSubstr("printed")));
}

TEST_F(Functions, ATracebackHasOnlyTheStudentsFrames) {
    write("p.yaml", "format: 1\n" + replace_all(doubling, "tests:", "samples:"));
    for (const auto& [name, text] :
         Programs{{"a.py", "def deep(): return 1 // 0\ndef solution(n): return deep()"},
                  {"a.js", "function deep() { return null.x }\nfunction solution(n) { return deep() }"},
                  {"a.java",
                   "class Solution { int deep(int n) { return 1 / n; }\n"
                   "int solution(int n) { return deep(0); } }"}}) {
        write(name, text);
        EXPECT_THAT(lower_case(judge({"run", "p.yaml", name}).output),
                    AllOf(HasSubstr("deep"), HasSubstr("solution"), Not(HasSubstr("driver")),
                          Not(HasSubstr("reflect")), Not(HasSubstr("internal"))));
    }
}

TEST_F(Functions, AMissingFunctionIsACompileErrorAndAFailingOneARuntimeError) {
    expect("CE", doubling,
           {{"a.py", "def solve(n): return 8  # solution"},
            {"a.c", "int main() {}"},
            {"a.java", "class Solution {}"}});
    expect("RE", doubling,
           {{"a.py", "def solution(n): return 1 // 0"},
            {"a.js", "function solution(n) { throw 1 }"},
            {"a.java", "class Solution { int solution(int n) { return 1 / (n - 4); } }"}});
}

TEST_F(Functions, EveryKindOfArgumentArrivesInEveryLanguage) {
    expect(
        "AC", R"(function:
  parameters:
    big: 0..9e18
    x: {real: 0..9}
    flag: bool
    text: {text: 0..9, chars: 'a-z "\가'}
    list: {length: 0..9, of: -9..9}
    words: {length: 0..9, of: {word: 1..3}}
    grid: {rows: 1..3, columns: 1..3, of: 0..9}
  returns: string[]
tests: [{arguments: [9007199254740993, 2.5, true, 'a "\가', [], [ab, c], [[1, 2, 3], [4, 5, 6]]], returns: ['9007199254740994', '5', '1', 'a "\가', '0', c, '6']}]
)",
        {
            {"a.c", R"(#include <stdbool.h>
#include <stdio.h>
static char made[7][32];
static const char* all[7];
const char** solution(long long big, double x, bool flag, const char* text, int list[], size_t list_len, const char* words[],
                      size_t words_len, int** grid, size_t rows, size_t columns, size_t* length) {
    long long numbers[] = {big + 1, x * 2, flag, 0, list_len, 0, grid[rows - 1][columns - 1]};
    for (int i = 0; i < 7; i++) sprintf(made[i], "%lld", numbers[i]), all[i] = made[i];
    all[3] = text, all[5] = words[words_len - 1], *length = 7;
    return all;
})"},
            {"a.cpp", R"(#include <string>
#include <vector>
using namespace std;
vector<string> solution(long long big, double x, bool flag, string text, vector<int>& list, const vector<string>& words, vector<vector<int>> grid) {
    return {to_string(big + 1), to_string(int(x * 2)), to_string(flag), text, to_string(list.size()), words.back(), to_string(grid[1][2])};
})"},
            {"a.java",
             R"(class Solution { public String[] solution(long big, double x, boolean flag, String text, int[] list, String[] words, int[][] grid) {
    return new String[] {"" + (big + 1), "" + (int) (x * 2), flag ? "1" : "0", text, "" + list.length, words[1], "" + grid[1][2]}; } })"},
            {"a.py",
             "def solution(big, x, flag, text, xs, words, grid): return map(str, (big + 1, int(x * 2), "
             "int(flag), text, len(xs), words[1], grid[1][2]))"},
            {"a.js",
             "const solution = (big, x, flag, text, list, words, grid) => [big + 1n, x * 2, +flag, text, "
             "list.length, words[1], grid[1][2]].map(String)"},
        });
}

TEST_F(Functions, ATableOfRealsComesBackWithinATolerance) {
    expect("AC",
           "function: {parameters: {n: 1..9}, returns: 'real[][]'}\ntests: [{arguments: [3], returns: "
           "[[0.3333333, 3]]}]",
           {
               {"a.c",
                "double** solution(int n, unsigned long* rows, unsigned long* columns) { static double "
                "row[2], *all = row;\n"
                "row[0] = 1.0 / n, row[1] = n, *rows = 1, *columns = 2; return &all; }"},
               {"a.cpp",
                "#include <vector>\nstd::vector<std::vector<double>> solution(int n) { return {{1.0 / n, 1.0 "
                "* n}}; }"},
               {"a.java",
                "class Solution { double[][] solution(int n) { return new double[][] {{1.0 / n, n}}; } }"},
               {"a.py", "def solution(n): return [(1 / n, n)]"},
               {"a.js", "function solution(n) { return [[1 / n, n]] }"},
           });
}

TEST_F(Functions, ListsOfBooleansGoBothWays) {
    expect("AC",
           "function: {name: flip, parameters: {a: {length: 1..9, of: bool}}, returns: 'bool[]'}\n"
           "tests: [{arguments: [[true, false]], returns: [false, true]}]",
           {
               {"a.c",
                "_Bool* flip(_Bool a[], unsigned long n, unsigned long* length) { for (*length = 0; *length "
                "< n; ++*length) a[*length] ^= 1; return a; }"},
               {"a.cpp",
                "#include <vector>\nstd::vector<bool> flip(std::vector<bool> a) { a.flip(); return a; }"},
               {"a.java",
                "import java.util.*; class Solution { List<Boolean> flip(List<Boolean> a) { a.replaceAll(x "
                "-> !x); return a; } }"},
               {"a.py", "class Solution:\n    def flip(self, a): return [1 - x for x in a]"},
               {"a.js", "function flip(a) { return a.map((x) => !x) }"},
           });
}

TEST_F(Functions, TopLevelTestCodeLeavesNoTrace) {
    expect("AC", doubling,
           {{"a.py",
             "total = 0\ndef solution(n):\n    global total\n    total += 2 * n\n    return total\ndef "
             "main(): print(solution(4))\nmain()\nsolution = solution(1)"},
            {"a.py", "import sys\na, b = input().split()\ndef solution(n): return 2 * n\nprint(sys.argv[1])"},
            {"a.py",
             "memo = {0: 0}\ndef solution(n): return memo[n - 1] + 2\nfor i in range(1, 9): memo[i] = "
             "solution(i)"},
            {"a.js",
             "let total = 0;\nfunction solution(n) { return total += 2 * n }\nconsole.log(__dirname, "
             "solution(1)); // 2\n"},
            {"a.mjs",
             "import {max} from 'data:text/javascript,export const max = Math.max';\nexport const solution = "
             "(n) => max(n, 2 * n);"}});
    expect("RE", doubling, {{"a.py", "m = int(input())\ndef solution(n): return 2 * m"}});
}

TEST_F(Functions, AWrongSignatureIsToldTheRightOne) {
    write("a.c", "int* solution(int n) { return 0; }");
    write("p.yaml",
          "format: 1\nfunction: {parameters: {n: int}, returns: 'int[]'}\ntests: [{arguments: [1], returns: "
          "[]}]");
    EXPECT_THAT(run("p.yaml", "a.c"), Gets("CE", "should be: int* solution(int n, size_t* result_length)"));
}

}  // namespace
}  // namespace judge::test
