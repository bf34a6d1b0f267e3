#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

/// Source that works with another compiler, on another system, or in an IDE.
class Dialects : public Judge {
protected:
    json submit_code(const std::string& name, const std::string& text, const std::string& input = "1 2\n",
                     const std::string& expected = "3", const std::string& more = "") {
        write(name, text);
        return run(one_test(input, expected, more), name);
    }
    json hand_in_folder(const std::string& name) { return run(one_test("1 2\n", "3"), name); }
};

TEST_F(Dialects, VisualStudiosSafeFunctionsWork) {
    const std::string source = R"(#include <stdio.h>
#include <string.h>
int main(void) {
    char word[8], line[16], all[40], sign, *rest;
    int a, b;
    gets_s(line, sizeof line);
    if (scanf_s("%s %d %c %d", word, (unsigned)sizeof word, &a, &sign, 1, &b) != 4) return 1;
    sprintf_s(all, sizeof all, "%c%d", sign, a + b);
    strcat_s(all, _countof(all), strtok_s(line, " ", &rest));
    strcpy_s(line, sizeof line, _strrev(word));
    printf_s("%s %s\n", all, line);
})";
    for (const char* name : {"a.c", "a.cpp"})
        EXPECT_THAT(submit_code(name, source, "x y\nabc 1 + 2\n", "+3x cba"), Gets("AC")) << name;
    EXPECT_THAT(submit_code("a.cpp",
                            "#include <iostream>\nint main() { char s[2]; strcpy_s(s, \"3\"); "
                            "std::cout << s; }"),
                Gets("AC"));
    EXPECT_THAT(submit_code("a.c", "#include <stdio.h>\nint main(void) { char s[3]; gets_s(s, 3); }"),
                Gets("RE", "gets_s: the buffer is too small"));
}

TEST_F(Dialects, ForTheRestOfThemTheStudentIsToldWhatToWrite) {
    for (const char* name : {"a.c", "a.cpp"}) {
        EXPECT_THAT(submit_code(name, "#include <stdlib.h>\nint main(void) { qsort_s(0, 0, 0, 0, 0); }"),
                    Gets("CE", "qsort_s is only for Visual Studio; write qsort"));
    }
    EXPECT_THAT(submit_code("a.c", replace_all(sum_in_c, "scanf", "scanf_s"), "1 2", "3",
                            "languages: {c: {flags: -Werror}}"),
                Gets("CE", "write scanf"));
    EXPECT_THAT(submit_code("a.c", "#include <Windows.h>\nint main(void) { HANDLE console; }"),
                Gets("CE", "only for Windows"));
}

TEST_F(Dialects, AStudentsOwnFunctionKeepsItsName) {
    EXPECT_THAT(submit_code("a.c",
                            "#include <stdio.h>\nint itoa(int x) { return x + 2; }\n"
                            "int main(void) { int a; scanf_s(\"%d\", &a); printf(\"%d\", itoa(a)); }"),
                Gets("AC"));
}

TEST_F(Dialects, WhatOtherCompilersTakeIsTaken) {
    for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.c", "main() { printf(\"%d\", abs(-3)); }"},
             {"a.c", "#include <stdio.h>\nint main() { bool is = true; printf(\"%d\", is + 2); }"},
             {"a.c", "#include \"stdafx.h\"\n#include <Windows.h>\nint main() { Sleep(9); puts(\"3\"); }"},
             {"a.cpp", "#include <cstdio>\nvoid main() { std::puts(\"3\"); }"},
             {"a.cpp", "#include <iostream>\nint main() { std::cout << sqrt(9) * strlen(\"a\"); }"},
             {"a.cpp",
              "#include <iostream>\nusing namespace std;\nint size = 3;\nint main() { cout << size; }"},
             {"a.cpp", "#include <cstdio>\nint show() { std::puts(\"3\"); }\nint main() { show(); }"},
             {"a.py", "print(len(str(10**9000)) - 8998)"},
             {"a.js", "import fs from 'fs';\nconsole.log(fs.readFileSync(0, 'utf8').length - 1)"}}) {
        EXPECT_THAT(submit_code(name, text), Gets("AC")) << text;
    }
}

TEST_F(Dialects, HangulMayTakeTwoBytesASyllable) {
    const std::string source = R"(#include <stdio.h>
#include <string.h>
int main(void) { char words[2][SIZE] = {"사과", "포도"}, asked[20]; scanf("%s", asked);
    printf("%s", words[strcmp(asked, words[0]) == 0]); })";
    for (const char* name : {"a.c", "a.cpp"}) {
        for (const char* size : {"5", "6", "7"}) {
            const json result =
                submit_code(name, encoded_as("CP949", replace_all(source, "SIZE", size)), "사과", "포도");
            EXPECT_THAT(result, Gets("AC")) << name << size;
            EXPECT_EQ(contains(result["warnings"].get<std::string>(), "CP949"), *size != '7') << name << size;
        }
    }
}

TEST_F(Dialects, ALibraryInTheFlagsIsLinked) {
    const std::string source =
        "#include <resolv.h>\n#include <stdio.h>\n"
        "int main(void) { unsigned char s[9]; printf(\"%d\", b64_pton(\"YWJj\", s, 9)); }";
    EXPECT_THAT(submit_code("a.c", source), Gets("CE", "undefined reference"));
    for (const std::string flags : {"-lresolv -O2", "-l resolv", "-Wl,-lresolv"})
        EXPECT_THAT(submit_code("a.c", source, "", "3", "languages: {c: {flags: '" + flags + "'}}"),
                    Gets("AC"));
}

TEST_F(Dialects, AHeaderIsFoundInAnyFolder) {
    write("c/include/calc/add.h", "#include \"types.h\"\nnumber add(number, number);");
    write("c/common/types.h", "typedef int number;");
    write("c/src/add.c", "#include <calc/add.h>\nnumber add(number a, number b) { return a + b; }");
    for (const std::string header :
         {"\"add.h\"", "<add.h>", "\"calc/add.h\"", R"("..\include\calc\Add.H")"}) {
        write("c/src/main.c",
              "#include <stdio.h>\n#include " + header + "\nint main(void) { printf(\"%d\", add(1, 2)); }");
        EXPECT_THAT(hand_in_folder("c"), Gets("AC")) << header;
    }
    write("c/old/types.h", "typedef char* number;");
    EXPECT_THAT(hand_in_folder("c"), Gets("CE", "cannot tell whether 'types.h' is"));
}

TEST_F(Dialects, OwnModulesAreFoundHoweverTheyAreImported) {
    write("py/tools/add.py", "def add(a, b): return a + b");
    write("py/short.py", "from tools.add import add");
    write("py/my env/pyvenv.cfg", "home = /usr/bin");
    write("py/my env/bin/activate_this.py", "print(4)");
    for (const std::string text :
         {"import sys, short\nprint(short.add(1, 2))", "if True: from short import (\nadd)\nprint(add(1, 2))",
          "import importlib\nprint(importlib.import_module('short').add(1, 2))"}) {
        write("py/week3.py", text);
        EXPECT_THAT(hand_in_folder("py"), Gets("AC")) << text;
    }
    write("ide/src/main.py", "from lib.one import ONE\nfrom .two import TWO\nprint(ONE + TWO)");
    write("ide/src/two.py", "TWO = 2");
    write("ide/lib/one.py", "ONE = 1");
    EXPECT_THAT(hand_in_folder("ide"), Gets("AC"));
}

TEST_F(Dialects, ANewFormOfJavasMainRunsOrIsExplained) {
    EXPECT_THAT(submit_code("a.java", "void main() { System.out.println(3); }"),
                testing::AnyOf(Gets("AC"), Gets("CE", "needs Java 21 or later")));
}

TEST_F(Dialects, ACommonCrashIsExplained) {
    const json result = submit_code("a.py", "input()\nprint(3)\ninput('Press Enter')");
    EXPECT_THAT(column(result["tests"], "student_message"),
                ElementsAre(HasSubstr("more input than there is")));
}

}  // namespace
}  // namespace judge::test
