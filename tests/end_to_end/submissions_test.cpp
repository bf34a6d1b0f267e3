#include <fcntl.h>

#include "judge/common/os/files.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Submissions : public Judge {
protected:
    json submit_code(const std::string& name, const std::string& text, const std::string& expected = "3") {
        write(name, text);
        return run(one_test("1 2\n", expected), name);
    }
    json hand_in_folder(const std::string& name) { return run(one_test("1 2\n", "3"), name); }

    static std::string java(const std::string& head, const std::string& printed = "3") {
        return head + " { public static void main(String[] a) { System.out.println(" + printed + "); } }\n";
    }
};

TEST_F(Submissions, SourceIsJudgedTheSameHoweverItWasSaved) {
    const std::vector<std::pair<std::string, std::string>> programs{
        {"a.c", "#include <stdio.h>\n// 표 \nint main(void) { puts(\"합은 3\"); return 0; }\n"},
        {"a.py", "# -*- coding: cp949 -*-\nprint('합은 3')\n"},
        {"a.js", "console.log('합은 3')\n"},
        {"Main.java", java("public class Main", "\"합은 3\"")},
    };
    for (const auto& [name, text] : programs) {
        for (const std::string& saved :
             {text, "\xEF\xBB\xBF" + with_crlf(text), encoded_as("CP949", with_crlf(text)),
              encoded_as("UTF-16", text), encoded_as("UTF-16BE", text)}) {
            EXPECT_THAT(submit_code(name, saved, "합은 3"), Gets("AC")) << name;
        }
    }
}

TEST_F(Submissions, TheFilesNameDoesNotMatter) {
    for (const char* name : {"과제 1 (최종).CPP", "-o.cc", "a.cxx", "$(touch x); 'a'.cpp", "hw.cpp.txt"}) {
        EXPECT_THAT(submit_code(name, "#include <cstdio>\nint main() { std::puts(\"3\"); }"), Gets("AC"))
            << name;
    }
    EXPECT_THAT(submit_code("random.py", "import random\nprint(random.randint(3, 3))"), Gets("AC"));
    EXPECT_THAT(submit_code("homework", "#!/usr/bin/env python3\nprint(3)"), Gets("AC"));
}

TEST_F(Submissions, JavaMayHaveAnyPackageAndClassName) {
    EXPECT_THAT(submit_code("Main-1.java",
                            java("package kr.school.week3;\n// public class Decoy\npublic final class 과제")),
                Gets("AC"));
    EXPECT_THAT(
        submit_code("x.java", "class Helper { static String s = \"void main(\"; }\n" + java("class Other")),
        Gets("AC"));
    EXPECT_THAT(submit_code("x.java", "public class Outer { " + java("static class Inner") + "}"),
                Gets("AC"));
    EXPECT_THAT(submit_code("x.java", "class A {}"), Gets("CE", "static void main"));
}

TEST_F(Submissions, AFolderOfSourcesIsOneProgram) {
    write("c/main.c",
          "#include <stdio.h>\n#include \"lib/add.h\"\n#include \"inline.c\"\nint main(void) { "
          "printf(\"%d\", add(1, two())); return 0; }");
    write("c/lib/add.h", "int add(int, int);");
    write("c/lib/add.c", "int add(int a, int b) { return a + b; }");
    write("c/inline.c", "int two(void) { return 2; }");
    for (const char* clutter :
         {"c/report.pdf", "c/.vscode/x.c", "c/__MACOSX/._main.c", "c/cmake-build-debug/id.c"})
        write(clutter, "%PDF-");
    write("py/week3.py", "from tools import add\nprint(add(1, 2))");
    write("py/tools.py", "def add(a, b): return a + b");
    write("js/app.js", "console.log(require('./add')(1, 2))");
    write("js/add.js", "module.exports = (a, b) => a + b");
    write("java/src/App.java", java("package p; public class App", "Add.of(1, 2)"));
    write("java/src/Add-1.java",
          "package p; public class Add { static int of(int a, int b) { return a + b; } }");
    for (const char* name : {"c", "py", "js", "java"}) EXPECT_THAT(hand_in_folder(name), Gets("AC")) << name;
}

TEST_F(Submissions, AFolderIsNeverGuessedAtAndLeadsNowhereElse) {
    write("two/a.py", "print(3)");
    write("two/b.py", "print(4)");
    EXPECT_THAT(hand_in_folder("two"), Gets("CE", "main.py"));
    write("two/c.c", sum_in_c);
    EXPECT_THAT(judge({"run", "one.yaml", "two"}).errors, HasSubstr("several languages"));
    write("linked/notes.txt", "");
    ASSERT_EQ(symlink(path("two/c.c").c_str(), path("linked/main.c").c_str()), 0);
    EXPECT_THAT(hand_in_folder("linked"), Gets("CE", "link"));
}

TEST_F(Submissions, ReadyExecutablesAndScriptsRun) {
    EXPECT_THAT(submit_code("a.out", os::open("/bin/cat", O_RDONLY).read(), "1 2"), Gets("AC"));
    EXPECT_THAT(submit_code("run.sh", "#!/bin/sh\r\nread a b\r\nexpr $a + $b\r\n"), Gets("AC"));
    EXPECT_THAT(submit_code("run", "#!/no/such/interpreter\n"), Gets("RE", "interpreter"));
}

TEST_F(Submissions, WhatIsNoProgramIsCalledWhatItIs) {
    EXPECT_THAT(submit_code("a.cpp", " \r\n"), Gets("CE", "is empty"));
    EXPECT_THAT(submit_code("a.py", ""), Gets("CE", "is empty"));
    EXPECT_THAT(submit_code("report.pdf", "%PDF-1.7"), Gets("CE", "PDF"));
    EXPECT_THAT(submit_code("report.c", "%PDF-1.7"), Gets("CE", "PDF"));
    EXPECT_THAT(submit_code("a.exe", std::string("MZ\x90\0\3\0", 6)), Gets("CE", "Windows executable"));
}

TEST_F(Submissions, HangulPrintedInCp949MatchesItsUtf8Answer) {
    EXPECT_THAT(
        submit_code("a.py", "import sys; sys.stdout.buffer.write('합은 3'.encode('cp949'))", "합은 3"),
        Gets("AC"));
}

TEST_F(Submissions, NodeLosesNoOutputWhenItExitsAtOnce) {
    EXPECT_THAT(submit_code("a.js", "console.log(' '.repeat(5e6) + 3); process.exit(0)"), Gets("AC"));
}

TEST_F(Submissions, DeepRecursionWorksInEveryRuntime) {
    EXPECT_THAT(submit_code("a.js", "const f = (n) => n ? f(n - 1) + 1 : 0; console.log(f(1e6) - 999997)"),
                Gets("AC"));
    EXPECT_THAT(submit_code("a.py",
                            "import sys\nsys.setrecursionlimit(10**7)\nf = lambda n: n and f(n - 1) + "
                            "1\nprint(f(10**6) - 999997)"),
                Gets("AC"));
    EXPECT_THAT(
        submit_code("A.java", "class F { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } }" +
                                  java("class A", "F.f(1000000) - 999997")),
        Gets("AC"));
}

TEST_F(Submissions, GarbageIsCollectedBeforeItCountsAsMemory) {
    const std::string small = one_test("", "3", "limits: {time: 5s, memory: 32MiB}");
    write("A.java",
          "class A { static int[] kept; public static void main(String[] a) { for (int i = 0; i < 5000; i++) "
          "kept = new int[100000]; System.out.println(3); } }");
    write("a.js",
          "let kept; for (let i = 0; i < 20000; i++) kept = new Array(10000).fill(i); console.log(3)");
    for (const char* name : {"A.java", "a.js"}) EXPECT_THAT(run(small, name), Gets("AC")) << name;
}

TEST_F(Submissions, ATeacherCanAddALanguageAndChangeFlags) {
    environment = {"JUDGE_LANGUAGES=" + write("languages.yaml", R"(format: 1
languages:
  c: {flags: -ansi -pedantic -Werror}
  bash: {extensions: .bash, interpreted: true, tool: {names: bash, version: --version}, run: '{tool} {entry}'}
)")};
    EXPECT_THAT(submit_code("a.bash", "read a b; echo $((a + b))"), Gets("AC"));
    EXPECT_THAT(submit_code("a.c", "// a C99 comment\n" + sum_in_c), Gets("CE", "comments"));
}

TEST_F(Submissions, HangulSurvivesBytesThatLookLikeAnotherEncoding) {
    EXPECT_THAT(submit_code("a.py", encoded_as("CP949", "print('홀', '짝')"), "홀 짝"), Gets("AC"));
    EXPECT_THAT(submit_code("a.py", "# caf\xE9\nprint('안녕')", "안녕"), Gets("AC"));
    EXPECT_THAT(submit_code("a.py", "print('café 20°')", "café 20°"), Gets("AC"));
}

TEST_F(Submissions, AFailureThatLeavesTheExitCodeMisleadingIsExplained) {
    const std::string in_thread = "import threading\nthreading.Thread(target=lambda: %).start()";
    EXPECT_THAT(submit_code("a.py", replace_all(in_thread, "%", "[0] * 10**15")), Gets("MLE"));
    EXPECT_THAT(submit_code("a.py", replace_all(in_thread, "%", "1 / 0")), Gets("RE", "ZeroDivisionError"));
    EXPECT_THAT(submit_code("a.c", "#include <stdio.h>\nvoid main() { printf(\"%d\", 3); }"),
                Gets("RE", "main has to return 0"));
}

TEST_F(Submissions, UnusualJavaIsStillJava) {
    EXPECT_THAT(submit_code("x.java", replace_all(java("class A"), "public",
                                                  "@SuppressWarnings(value = \"x\") public")),
                Gets("AC"));
    EXPECT_THAT(submit_code("x.java", java("public class " + std::string(300, 'A'))),
                Gets("CE", "240 bytes"));
}

}  // namespace
}  // namespace judge::test
