#include <fmt/core.h>

#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class CodeRunner : public Judge {
protected:
    static std::string test(const std::string& code, const std::string& expected,
                            const std::string& mark = "1", const std::string& more = "") {
        return fmt::format(
            "<testcase mark='{}'><testcode><text><![CDATA[{}]]></text></testcode>"
            "<expected><text>{}</text></expected>{}</testcase>",
            mark, code, expected, more);
    }
    static std::string question(const std::string& name, const std::string& type, const std::string& tests,
                                const std::string& more = "") {
        return fmt::format(
            "<question type='coderunner'><name><text>{}</text></name><defaultgrade>8</defaultgrade>\n"
            "<coderunnertype>{}</coderunnertype>{}<testcases>{}</testcases></question>\n",
            name, type, more, tests);
    }
    void quiz(const std::string& questions) {
        write("q.xml", "<?xml version='1.0'?>\n<quiz>\n" + questions + "</quiz>");
    }

    json graded(const std::string& name, const std::string& text) {
        write(name, text);
        return run("q.xml", name);
    }
};

TEST_F(CodeRunner, EachTypeJoinsAnswerAndTestAsMoodleDoes) {
    const std::string input = "<stdin><text>4</text></stdin>";
    for (const auto& [type, code, expected, name, answer] : std::vector<std::array<std::string, 5>>{
             {"python3", "print(f(4), 'def' in __student_answer__)", "8 True", "a.py",
              "def f(n): return 2 * n"},
             {"python3_w_input", "", "n? 4\n8", "a.py", "print(2 * int(input('n? ')))"},
             {"c_function", "printf(\"%d\", f(4))", "8", "a.c", "int f(int n) { return 2 * abs(n); }"},
             {"cpp_function", "cout << f({4})", "8", "a.cpp", "int f(vector<int> v) { return 2 * v[0]; }"},
             {"c_program", "ignored", "8", "a.c",
              "#include <stdio.h>\nint main() { printf(\"%d\", 2 * (getchar() - 48)); }"},
             {"java_method", "System.out.println(f(4))", "8", "a.java", "int f(int n) { return 2 * n; }"},
             {"java_class", "System.out.println(new A().n)", "8", "a.java",
              "public class A { int n = 2 * 4; }"},
             {"nodejs", "console.log(f(4))", "8", "a.js", "function f(n) { return 2 * n }"}}) {
        quiz(question("Q", type, test(code, expected, "1", input)));
        EXPECT_EQ(graded(name, answer)["score"], 8) << type;
        EXPECT_THAT(graded(name, replace_all(answer, "2 *", "3 *")), Gets("WA")) << type;
    }
}

TEST_F(CodeRunner, AnSqlQuestionRunsInTheShellOnAFreshCopyOfItsDatabase) {
    const std::string extra = "<extra><text>create table t (n); insert into t values (4);</text></extra>";
    const std::string padded = "n\n----------\n8";
    quiz(question("Q", "sql",
                  test("select n from t", padded, "1", extra) + test("select * from t;", padded, "1", extra) +
                      "<file name='e.db'/>"));
    EXPECT_EQ(graded("a.sql", "update t set n = 2 * n -- doubles")["score"], 8);
    EXPECT_THAT(graded("a.sql", "update t set n = 3 * n;"), Gets("WA"));
}

TEST_F(CodeRunner, MarksAreThoseOfMoodle) {
    const std::string tests =
        test("print(f(0))", "0", "1") + test("print(f(4))", "8", "3", "<display><text>HIDE</text></display>");
    quiz(question("Q", "python3", tests));
    EXPECT_EQ(graded("a.py", "def f(n): return n")["score"], 0);
    quiz(question("Q", "python3", tests, "<allornothing>0</allornothing>"));
    const json result = run("q.xml", "a.py");
    EXPECT_EQ(result["score"], 2);
    EXPECT_THAT(column(result["tests"], "visible"), ElementsAre("true", "false"));
    EXPECT_EQ(graded("a.py", "def f(n): return 2.0 * n")["score"], 8);
    EXPECT_EQ(graded("a.py", "import sys\nsys.stderr.write('x')\ndef f(n): return 2 * n")["score"], 0);
}

TEST_F(CodeRunner, EachGraderComparesInItsOwnWay) {
    write("a.py", "print('Hello   World  \\n')");
    for (const auto& [grader, expected, verdict] :
         std::vector<std::array<std::string, 3>>{{"EqualityGrader", "Hello   World", "AC"},
                                                 {"EqualityGrader", "Hello World", "WA"},
                                                 {"NearEqualityGrader", "hello world", "AC"},
                                                 {"NearEqualityGrader", "helloworld", "WA"},
                                                 {"RegexGrader", "^H.*d *$", "AC"},
                                                 {"RegexGrader", "^World", "WA"}}) {
        quiz(question("Q", "python3", test("", expected), "<grader>" + grader + "</grader>"));
        EXPECT_THAT(run("q.xml", "a.py"), Gets(verdict)) << grader << " " << expected;
    }
}

TEST_F(CodeRunner, AQuestionThatCannotBeGradedFaithfullyIsRefusedByName) {
    const std::string one = test("print(1)", "1");
    write("a.py", "pass");
    for (const std::string& odd : {question("Odd one", "octave_function", one),
                                   question("Odd one", "python3", one, "<template>x</template>"),
                                   question("Odd one", "python3", one, "<grader>TemplateGrader</grader>"),
                                   question("Odd one", "python3", one, "<twigall>1</twigall>"),
                                   question("Odd one", "python3", test("n = 1", "") + test("print(n)", "1")),
                                   question("Odd one", "python3", one, "<answer>print(2)</answer>")}) {
        quiz(question("Plain", "python3", one) + odd);
        const Reply reply = judge({"verify", "q.xml"});
        EXPECT_NE(reply.exit_status, 0) << odd;
        EXPECT_THAT(reply.errors, HasSubstr("Odd one")) << odd;
        EXPECT_THAT(run("q.xml#plain", "a.py"), Gets("AC"));
    }
    write("q.xml", "<quiz>\n<question type='coderunner'>\n</quiz>");
    EXPECT_THAT(judge({"verify", "q.xml"}).errors, HasSubstr("q.xml:3"));
}

TEST_F(CodeRunner, AFileThatOnlyHiddenTestsNameStaysHidden) {
    quiz(question(
        "Q", "python3",
        test("print(files())", "False") +
            test("print(open('secret.txt').read())", "abc", "1", "<display><text>HIDE</text></display>") +
            "<file name='secret.txt' encoding='base64'>YWJj</file>"));
    EXPECT_THAT(graded("a.py", "import os\ndef files(): return 'secret.txt' in os.listdir()"), Gets("AC"));
    ASSERT_EQ(judge({"export", "q.xml", "--to", "student", "--out", "pack"}).exit_status, 0);
    EXPECT_THAT(read("pack/q/question.xml"), AllOf(HasSubstr("files()"), Not(HasSubstr("YWJj"))));
}

TEST_F(CodeRunner, AQuizIsAnAssignment) {
    quiz(question("Twice", "python3", test("print(twice(4))", "8")) +
         question("Half", "python3", test("print(half(4))", "2")));
    write("class/ann/twice.py", "def twice(n): return 2 * n");
    write("class/ann/half.py", "def half(n): return n");
    const Reply reply = judge({"grade", "q.xml", "class", "--out", "out"});
    EXPECT_EQ(reply.exit_status, 0) << reply.all();
    EXPECT_THAT(read("out/grades.csv"), testing::ContainsRegex("ann,.*8,0,"));
}

}  // namespace
}  // namespace judge::test
