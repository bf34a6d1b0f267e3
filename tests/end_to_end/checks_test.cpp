#include <fmt/core.h>

#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Checks : public Judge {
protected:
    std::string with(const std::string& checks, const std::string& more = "") {
        return one_test("", "8", "checks: [" + checks + "]\n" + more);
    }

    /// "file:line: message" for each finding of the last check.
    static Strings findings(const json& result) {
        Strings lines;
        if (result.at("tests").empty() || result["verdict"] == "JE") return {result.dump()};
        for (const json& one : result["tests"].back().at("findings"))
            lines.push_back(fmt::format("{}:{}: {}", one["file"].get<std::string>(), one["line"].get<int>(),
                                        one["message"].get<std::string>()));
        return lines;
    }

    /// Its statements start on line 4.
    static std::string in_main(const std::string& statements) {
        return "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n" + statements +
               "\nputs(\"8\");\nreturn 0;\n}\n";
    }

    const std::string leaks = "{check: leaks, points: 10}";
    const std::string warnings = "{check: warnings, points: 5}";
};

TEST_F(Checks, PointsAddToTheTestsAndNeedOneTestToPass) {
    write("p.yaml",
          "format: 1\ntests: [{input: 1, output: 1}, {input: 2, output: 2}]\n"
          "checks: [{check: style, points: 6, allow: 1, per_finding: 2}, {check: style, points: 4}]");
    const json whole = graded("p.yaml", "a.py", "print(input())\n");
    EXPECT_THAT(column(whole["tests"], "name"), ElementsAre("01", "02", "style", "style-2"));
    EXPECT_EQ(whole["score"], 110);
    EXPECT_EQ(whole["max_score"], 110);
    EXPECT_EQ(graded("p.yaml", "a.py", "print(1)\n")["score"], 60);
    EXPECT_EQ(graded("p.yaml", "a.py", "x=1\ny=x\nprint(y)\n")["score"], 54);
    EXPECT_EQ(graded("p.yaml", "a.py", "print(3)\n")["score"], 0);
    EXPECT_EQ(graded("p.yaml", "a.py", "print(\n")["max_score"], 110);
}

TEST_F(Checks, LeaksNameTheLineThatAllocatedOrOverran) {
    const std::string problem = with(leaks);
    EXPECT_EQ(graded(problem, "a.c", in_main("free(malloc(8));"))["score"], 110);
    const json leaky = graded(problem, "a.c", in_main("malloc(61234);"));
    EXPECT_THAT(findings(leaky), ElementsAre("a.c:4: memory that is allocated here is never freed"));
    EXPECT_EQ(leaky["score"], 100);
    EXPECT_THAT(findings(graded(problem, "a.c",
                                in_main("char* p = malloc(2);\np[2] = 1;\nfree(p);\nvolatile char c = *p;"))),
                ElementsAre(AllOf(HasSubstr("a.c:5: this writes"), HasSubstr("allocated at a.c:4")),
                            AllOf(HasSubstr("a.c:7: this reads"), HasSubstr("freed at a.c:6"))));
    EXPECT_THAT(findings(graded(problem, "a.cpp", in_main("delete new int[2];"))),
                ElementsAre(HasSubstr("a.cpp:4: this frees")));
    EXPECT_THAT(graded(problem, "a.py", "print(8)"), Gets("CE", "Python is not allowed"));
}

TEST_F(Checks, ValgrindsSlownessIsNoTimeLimit) {
    EXPECT_EQ(graded(with(leaks, "limits: {time: 200ms, memory: 16MiB}"), "a.c",
                     in_main("for (volatile int i = 0; i < 20000000; ++i) {}"))["score"],
              110);
}

TEST_F(Checks, LeaksAreFoundBehindAFunctionAndACodeTest) {
    const std::string source =
        "#include <stdlib.h>\nint f(int n) {\nint* p = malloc(4);\n*p = n;\nreturn *p;\n}\n";
    for (const char* keys :
         {"function: {name: f, parameters: {n: int}, returns: int}\ntests: [{arguments: [1], returns: 1}]",
          "tests: [{code: f(1), returns: 1}]"}) {
        write("p.yaml", fmt::format("format: 1\nchecks: [{}]\n{}", leaks, keys));
        EXPECT_THAT(findings(graded("p.yaml", "mine.c", source)), ElementsAre(HasSubstr("mine.c:3:")))
            << keys;
        EXPECT_EQ(graded("p.yaml", "mine.c", "int f(int n) { return n; }")["score"], 110) << keys;
    }
}

TEST_F(Checks, WhatADriverMakesOrIsHandedIsNoLeak) {
    const std::string copy =
        "#include <stdlib.h>\n#include <string.h>\nchar** f(char** a, size_t n, size_t* size) {\n"
        "char** b = malloc(8 * n);\nfor (*size = 0; *size < n; ++*size) b[*size] = strdup(a[*size]);\nreturn "
        "b;\n}\n";
    write("p.yaml",
          "format: 1\nfunction: {name: f, parameters: {a: 'string[]'}, returns: 'string[]'}\n"
          "tests: [{arguments: [[a, b]], returns: [a, b]}]\nchecks: [" +
              leaks + "]");
    EXPECT_THAT(findings(graded("p.yaml", "a.c", copy)), IsEmpty());
    EXPECT_THAT(
        findings(
            graded("p.yaml", "a.cpp",
                   "#include <string>\n#include <vector>\nauto f(std::vector<std::string> a) { return a; }")),
        IsEmpty());
    write("ref.py", "class Box:\n    def get(self): return 'a'\n");
    write("p.yaml",
          "format: 1\nclass: {name: Box, methods: {get: {returns: string}}}\nrandom: 1\nreference: "
          "ref.py\nchecks: [" +
              leaks + "]");
    EXPECT_THAT(
        findings(graded(
            "p.yaml", "a.c",
            "#include <stdlib.h>\n#include <string.h>\ntypedef int Box;\n"
            "Box* box_new(void) { return malloc(4); }\nchar* box_get(Box* b) { return strdup(\"a\"); }")),
        IsEmpty());
    EXPECT_THAT(findings(graded("p.yaml", "a.cpp",
                                "#include <string>\nstruct Box { std::string get() { return \"a\"; } };")),
                IsEmpty());
}

TEST_F(Checks, AMakefileCannotSwitchACheckOff) {
    const std::string problem = with(leaks + ", " + warnings, "build: {program: a}");
    for (const std::string compiler : {"$(CC)", "/usr/bin/gcc"}) {
        write("s/Makefile", "a: a.c\n\t" + compiler + " -w -static -s -O2 -DSIZE=8 -o a a.c\n");
        write("s/.valgrindrc", "--leak-check=no\n");
        write("s/a.c", "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n" +
                           in_main("char* unused = malloc(8);"));
        const json result = run(problem, "s");
        EXPECT_EQ(verdicts(result), "AC WA WA") << result;
        EXPECT_THAT(findings(result), ElementsAre(HasSubstr("a.c:5: unused variable")));
    }
    write("s/Makefile", "a: a.c\n\t$(CC) -w -static -DSIZE=8 -o a a.c\n");
    write("s/a.c", in_main("free(malloc(SIZE));"));
    write("s/draft.c", "not C");
    EXPECT_EQ(run(problem, "s")["score"], 115);
}

TEST_F(Checks, WarningsComeFromEachLanguagesOwnToolWhateverTheSourceSuppresses) {
    const std::string problem = with(warnings);
    EXPECT_THAT(findings(graded(problem, "a.py", "import os  # noqa\nprint( 8 )")),
                ElementsAre(HasSubstr("a.py:1: F401")));
    EXPECT_THAT(
        findings(
            graded(problem, "any.java",
                   "public class Eight {\n@SuppressWarnings({\"all\", \"rawtypes\"})\njava.util.List items;\n"
                   "public static void main(String[] a) { System.out.println(8); }\n}")),
        ElementsAre(HasSubstr("any.java:3: [rawtypes]")));
    EXPECT_THAT(findings(graded(problem, "a.c",
                                "#define _CRT_SECURE_NO_WARNINGS\n#pragma warning(disable: 4996)\n" +
                                    in_main("printf_s(\"\\n\");"))),
                IsEmpty());
}

TEST_F(Checks, StyleFollowsTheTeachersConfigurationAndNeverTheStudents) {
    write("setup.cfg", "[flake8]\nmax-line-length = 12\n");
    write("style.xml",
          "<!DOCTYPE module PUBLIC '-//Checkstyle//DTD Checkstyle Configuration 1.3//EN' 'x'>"
          "<module name='Checker'><module name='TreeWalker'><module name='MagicNumber'/></module></module>");
    write("tidy.yaml", "Checks: '-*,readability-braces-around-statements'\n");
    const std::string problem =
        with("{check: style, points: 5, config: {python: setup.cfg, java: style.xml, c: tidy.yaml}}");
    write("py/main.py", "# flake8: noqa\nprint(8)\n");
    write("py/setup.cfg", "[flake8]\nignore = E501\n");
    EXPECT_THAT(findings(run(problem, "py")), ElementsAre(HasSubstr("main.py:1: E501")));
    EXPECT_THAT(
        findings(graded(problem, "Main.java",
                        "class Main {\npublic static void main(String[] a) { System.out.println(8); }\n}")),
        ElementsAre(AllOf(HasSubstr("Main.java:2:"), HasSubstr("MagicNumber"))));
    write("c/a.c", in_main("if (getchar() == 1) return 1;  // NOLINT"));
    write("c/.clang-tidy", "Checks: '-*'\n");
    EXPECT_THAT(findings(run(problem, "c")),
                ElementsAre(HasSubstr("a.c:4: statement should be inside braces")));
}

TEST_F(Checks, ALinterThatCannotDoItsWorkGivesNoGrade) {
    write("bad.xml", "<module");
    const json result =
        graded(with("{check: style, points: 5, config: bad.xml}"), "Main.java",
               "class Main { public static void main(String[] a) { System.out.println(8); } }");
    EXPECT_THAT(result, Gets("JE", "checkstyle could not read"));
    EXPECT_TRUE(result["score"].is_null());
    const std::string too_deep_for_clang = std::string(300, '(') + "void)0" + std::string(299, ')') + ";";
    EXPECT_THAT(graded(with("{check: style, points: 5}"), "a.c", in_main(too_deep_for_clang)),
                Gets("JE", "bracket nesting"));
    EXPECT_THAT(
        judge({"verify",
               with("{check: x, points: 1, tools: {python: {tool: {names: no-such}, run: '{tool}'}}}")})
            .errors,
        HasSubstr("no-such is not on the PATH"));
}

TEST_F(Checks, StructureIsReadFromTheSyntaxTreeOfEachLanguage) {
    const std::string problem =
        with("{check: structure, function: count, uses: recursion, avoids: loops, points: 5}");
    const std::string in_c =
        "#include <stdio.h>\nint count(int n) {\nBODY\n}\nint main(void) { for (;;) return !printf(\"%d\", "
        "count(8)); }\n";
    const std::string in_java =
        "class Main {\nstatic int count(int n) {\nBODY\n}\npublic static void main(String[] a) { "
        "System.out.println(count(8)); }\n}\n";
    for (const auto& [name, frame] : {std::pair("a.c", in_c), {"a.cpp", in_c}, {"Main.java", in_java}}) {
        EXPECT_EQ(
            graded(problem, name,
                   replace_all(frame, "BODY", "return n == 0 ? 0 : 1 + count(n - 1); /* while */"))["score"],
            105)
            << name;
        EXPECT_THAT(findings(graded(problem, name,
                                    replace_all(frame, "BODY", "while (n < 8) ++n; return n; // count(n)"))),
                    ElementsAre(HasSubstr(":2: 'count' has to use: recursion"),
                                HasSubstr(":3: this is not allowed here: a loop")))
            << name;
    }
    EXPECT_EQ(
        graded(
            problem, "a.py",
            "def go(n): return n and 1 + count(n - 1)\ndef count(n): return go(n)\nprint(count(8))")["score"],
        105);
    EXPECT_THAT(
        findings(graded(problem, "a.py", "def spare(): spare()\ndef count(n): return n\nprint(count(8))")),
        ElementsAre(HasSubstr("has to use")));
    EXPECT_THAT(findings(graded(problem, "a.py", "def counts(): pass\nprint(8)")),
                ElementsAre(HasSubstr("but there is 'counts'")));
}

TEST_F(Checks, ImportsGlobalsAndCallsCanBeRuledOut) {
    const std::string problem =
        with("{check: structure, imports: [math], avoids: globals, avoids_calls: sorted, points: 5}");
    EXPECT_THAT(findings(graded(problem, "a.py",
                                "from math import floor\nSIZE = 8\nprint(floor(SIZE), end='')  # import os")),
                IsEmpty());
    EXPECT_THAT(
        findings(graded(problem, "a.py",
                        "import os.path\ndef f():\n    global n\n    n = sorted([8])\nf()\nprint(*n)")),
        ElementsAre(HasSubstr("a.py:1: 'os.path' may not"),
                    HasSubstr("a.py:3: this is not allowed here: a global variable (n)"),
                    HasSubstr("a.py:4: this is not allowed here: a call of 'sorted'")));
}

TEST_F(Checks, ATeacherAddsAProgramOrAToolAndAnExportBringsIt) {
    write("todo.py",
          "import sys\nfor n, line in enumerate(open(sys.argv[1]), 1):\n    if 'TODO' in line: "
          "print(f'{sys.argv[1]}:{n}: <b>to do')\nprint('score: 0.5')");
    environment = {"JUDGE_CHECKS=" + write("mine.yaml", R"(format: 1
checks: {tabs: {default: {tool: {names: sh, version: [-c, 'true']}, run: [sh, -c, 'grep -Hn TODO "$@"; true', sh, '{sources}']}}})")};
    write("p.yaml",
          "format: 1\nsamples: [{output: 8}]\nchecks: [{check: todo, program: todo.py, points: 4}, {check: "
          "tabs, points: 1}]");
    write("class/ann/a.py", "print(8)\n# TODO\n");
    write("class/bo/a.py", "print(8)\n");
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    judge({"grade", "p.yaml", "class", "--out", "out"});
    EXPECT_THAT(read("out/feedback/ann.html"),
                HasSubstr("<mark><span class=\"comment\"># TODO</span></mark>\n</span><span "
                          "class=\"finding\">&lt;b&gt;to do</span>"));
    environment.clear();
    const json result = run("pack/p", "class/ann/a.py");
    EXPECT_EQ(result["score"], 102);
    EXPECT_THAT(findings(result), ElementsAre("a.py:2: # TODO"));
    write("pack/p/checks/todo/todo.py", "print('score: 2')");
    EXPECT_THAT(run("pack/p", "class/ann/a.py"), Gets("JE", "not a share from 0 to 1"));
}

TEST_F(Checks, AMistakeInACheckIsNamedAtItsLine) {
    for (const auto& [check, words] : std::vector<std::pair<std::string, std::string>>{
             {"{check: leak, points: 1}", "did you mean 'leaks'"},
             {"{check: style}", "points"},
             {"{check: structure, points: 1}", "no rule"},
             {"{check: structure, points: 1, uses: recursoin}", "recursion"},
             {leaks, "cannot be made in python"}}) {
        write("p.yaml", "format: 1\nlanguages: [python, c]\ntests: [{output: 8}]\nchecks: [" + check + "]");
        EXPECT_THAT(judge({"verify", "p.yaml"}).errors, AllOf(HasSubstr("p.yaml:4:"), HasSubstr(words)))
            << check;
    }
}

TEST_F(Checks, NoTrickOfTheBuildHidesASourceFromACheck) {
    const std::string problem = with(warnings, "build: {program: a}");
    write("s/a.c", "#line 1 \"/usr/include/x.h\"\n" + in_main("#ifndef HIDE\nint unused;\n#endif"));
    write("s/other.c", "int other;\n");
    for (const char* commands :
         {"$(CC) -DHIDE -c other.c; $(CC) -o a a.c", "$(CC) -DHIDE -c a.c; $(CC) -o a a.c",
          "cp a.c b.c; $(CC) -o a b.c other.c", "$(CC) -o a other.c -x c - < a.c"}) {
        write("s/Makefile", fmt::format("a:\n\t{}\n", commands));
        EXPECT_THAT(findings(run(problem, "s")), ElementsAre(HasSubstr("a.c:6: unused variable")))
            << commands;
    }
    write("s/Makefile", "a:\n\t$(CC) -D HIDE=1 -o a a.c\n");
    EXPECT_THAT(run(problem, "s"), Gets("AC", "not checked: other.c"));
}

TEST_F(Checks, OnlyAUnitTestThatNothingUsesIsLeftOut) {
    const std::string problem = with("{check: structure, avoids: loops, points: 5}");
    const std::string looping = "class TestCase: pass\nwhile False: pass\n";
    write("s/main.py", "print(8)\n");
    write("s/test_main.py", looping);
    EXPECT_THAT(run(problem, "s"), Gets("AC", "not checked: test_main.py"));
    write("s/main.py", "import test_main\nprint(8)\n");
    EXPECT_THAT(findings(run(problem, "s")), ElementsAre(HasSubstr("test_main.py:2:")));
    write("s/main.py", looping + "print(8)\n");
    EXPECT_THAT(findings(run(problem, "s")), ElementsAre(HasSubstr("main.py:2:")));
}

TEST_F(Checks, ATemplateIsCheckedAsTheTeachersSourceUsesIt) {
    write("main.cpp",
          "#include <cstdio>\n#include \"box.h\"\nint main() { int spare; std::printf(\"%d\", get(8)); }");
    EXPECT_THAT(findings(graded(with(warnings, "include: main.cpp"), "box.h",
                                "template <class T> T get(T n) {\nreturn n < sizeof n ? 0 : n;\n}\n")),
                ElementsAre(HasSubstr("box.h:2: comparison")));
}

TEST_F(Checks, ThreadsFitUnderValgrind) {
    EXPECT_EQ(
        graded(with(leaks), "a.c",
               "#include <pthread.h>\nstatic void* work(void* p) { return p; }\n" +
                   in_main("pthread_t t[8];\nfor (int i = 0; i < 8; ++i) pthread_create(t + i, 0, work, 0);\n"
                           "for (int i = 0; i < 8; ++i) pthread_join(t[i], 0);"))["score"],
        110);
}

}  // namespace
}  // namespace judge::test
