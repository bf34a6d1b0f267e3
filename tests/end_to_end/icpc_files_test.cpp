#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

// Which files and arguments of an ICPC package reach which program, and which reach students.

namespace judge::test {
namespace {

class IcpcFiles : public Judge {
protected:
    IcpcFiles() {
        write("p/problem.yaml", head);
        write("p/data/secret/1.in", "5\n");
        write("p/data/secret/1.ans", "15\n");
        write("zero.py", "print(0)");
    }

    /// All the text of the pack for students.
    std::string student_pack() {
        const Reply reply = judge({"export", "p", "--to", "student", "--out", "pack"});
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        std::string all;
        for (const std::string& name : os::user_files_below(path("pack"), 100)) all += read("pack/" + name);
        return all;
    }

    /// The page of a student who prints 0.
    std::string feedback_page() {
        write("class/99990001/a.py", "print(0)");
        const Reply reply = judge({"grade", "p", "class", "--out", "graded"});
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        return read("graded/feedback/99990001.html");
    }

    /// What a student who prints 0 reads on Gradescope.
    std::string hosted_feedback() {
        write("in/a.py", "print(0)");
        const Reply reply = judge({"hosted", "gradescope", "p", "in", "--metadata", write("m.json", "{}"),
                                   "--out", "results.json"});
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        return json::parse(read("results.json"))["tests"][0]["output"];
    }

    const std::string head = "problem_format_version: 2025-09\nname: Thrice\nlimits: {time_limit: 5}\n";
    /// It tells the teacher what both files hold.
    const std::string telling_validator =
        "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write(open(sys.argv[1]).read() + "
        "open(sys.argv[2]).read())\nsys.exit(43)";
};

TEST_F(IcpcFiles, IncludedFilesLieWhereTheSubmissionRunsUnderThoseOfTheTest) {
    write("p/problem.yaml", head + "constants: {factor: 3}");
    write("p/include/default/data/factor.txt", "{{factor}}");
    write("a.py", "print(int(open('data/factor.txt').read()) * int(input()))");
    write("a.c", R"(#include <stdio.h>
int main(void) { int f, n; fscanf(fopen("data/factor.txt", "r"), "%d", &f); scanf("%d", &n); printf("%d", f * n); })");
    EXPECT_THAT(run("p", "a.py"), Gets("AC"));
    EXPECT_THAT(run("p", "a.c"), Gets("AC"));
    write("p/include/python3/data/factor.txt", "4");
    EXPECT_THAT(run("p", "a.py"), Gets("WA"));
    write("p/data/secret/1.files/data/factor.txt", "3");
    EXPECT_THAT(run("p", "a.py"), Gets("AC"));
}

TEST_F(IcpcFiles, AnInputValidatorRunsAmongItsOwnFilesAndThoseOfTheTest) {
    write("p/input_validators/v/__init__.py", "");
    write("p/input_validators/v/__main__.py",
          "import sys\nsys.exit(42 if int(open('least').read()) <= int(input()) <= "
          "int(open('most.txt').read()) else 43)");
    write("p/input_validators/v/least", "5");
    write("p/data/secret/1.files/most.txt", "5");
    EXPECT_EQ(judge({"verify", "p"}).exit_status, 0);
    write("p/data/secret/1.files/most.txt", "4");
    EXPECT_THAT(judge({"verify", "p"}).all(), HasSubstr("secret/1"));
    write("p/data/secret/1.files/most.txt", "5");
    write("p/input_validators/v/least", "6");
    EXPECT_THAT(judge({"verify", "p"}).all(), HasSubstr("secret/1"));
}

TEST_F(IcpcFiles, LegacyFlagsGoToTheValidatorThatTheyName) {
    write("p/problem.yaml", "validation: custom\nvalidator_flags: all");
    write("p/.timelimit", "5");
    write("p/output_validators/kind.py",
          "import sys\nsys.exit(42 if sys.argv[4:] == ['all', 'a', 'b'] else 43)");
    write("p/output_validators/stern.py", "exit(43)");
    write("p/data/secret/testdata.yaml", "output_validator_flags: {name: kind, flags: a b}");
    EXPECT_THAT(run("p", "zero.py"), Gets("AC"));
    write("p/data/secret/testdata.yaml", "output_validator_flags: a b");
    EXPECT_THAT(run("p", "zero.py"), Gets("WA"));
    write("p/data/secret/testdata.yaml", "output_validator_flags: {name: knid, flags: a b}");
    EXPECT_THAT(judge({"run", "p", "zero.py"}).errors, HasSubstr("is named 'knid'"));

    write("p/input_validators/one.py", "import sys\nsys.exit(42 if sys.argv[1:] == ['x'] else 43)");
    write("p/input_validators/other.py", "import sys\nsys.exit(43 if sys.argv[1:] else 42)");
    write("p/data/secret/testdata.yaml", "input_validator_flags: {name: one, flags: x}");
    EXPECT_EQ(judge({"verify", "p"}).exit_status, 0);
}

TEST_F(IcpcFiles, ConstantsReachStatementsAndAGroupsArguments) {
    write("p/problem.yaml", head + "constants: {slack: 20}");
    write("p/statement/problem.en.md", "Be within {{slack}}.");
    write("p/data/secret/test_group.yaml", "output_validator_args:\n- float_absolute_tolerance\n- {{slack}}");
    write("p/data/sample/1.in", "1\n");
    write("p/data/sample/1.ans", "0\n");
    EXPECT_THAT(run("p", "zero.py"), Gets("AC"));
    EXPECT_THAT(student_pack(), HasSubstr("Be within 20."));
}

TEST_F(IcpcFiles, StudentsSeeWhatStandsInForASamplesFiles) {
    write("p/output_validator/v.py", telling_validator);
    write("p/data/sample/1.in", "2 PRIVATE\n");
    write("p/data/sample/1.ans", "6 PRIVATE\n");
    write("p/data/sample/1.in.statement", "two\r\n");
    write("p/data/sample/1.out", "six\n");
    write("p/attachments/tool.py", "a testing tool");
    for (const std::string& feedback : {hosted_feedback(), feedback_page()})
        EXPECT_THAT(feedback, AllOf(HasSubstr("two"), HasSubstr("six"), Not(HasSubstr("PRIVATE"))));
    EXPECT_THAT(student_pack(),
                AllOf(HasSubstr("six"), HasSubstr("a testing tool"), Not(HasSubstr("PRIVATE"))));
}

TEST_F(IcpcFiles, ALegacyInteractiveSampleShowsOnlyItsDialogue) {
    write("p/problem.yaml", "validation: custom interactive");
    write("p/.timelimit", "5");
    write("p/output_validators/v.py", "print('guess', flush=True)\ninput()\n" + telling_validator);
    write("p/data/sample/1.in", "PRIVATE\n");
    write("p/data/sample/1.ans", "PRIVATE\n");
    write("p/data/sample/1.interaction", "<guess\n>42\n");
    for (const std::string& feedback : {hosted_feedback(), feedback_page()})
        EXPECT_THAT(feedback, AllOf(HasSubstr("guess"), Not(HasSubstr("PRIVATE"))));
    EXPECT_THAT(student_pack(), AllOf(HasSubstr(">42"), Not(HasSubstr("PRIVATE"))));
}

TEST_F(IcpcFiles, AFullFeedbackTestIsShownOnlyToThoseWhoFailIt) {
    write("p/data/sample/1.in", "0\n");
    write("p/data/sample/1.ans", "0\n");
    write("p/data/secret/1.in", "41234\n");
    write("p/data/secret/1.ans", "123702\n");
    write("p/data/secret/1.yaml", "full_feedback: true");
    EXPECT_THAT(hosted_feedback(), HasSubstr("41234"));
    EXPECT_THAT(student_pack(), Not(HasSubstr("41234")));
    EXPECT_THAT(column(run("p", write("a.py", "print(3 * int(input()))"))["tests"], "visible"),
                ElementsAre("true", "false"));
}

}  // namespace
}  // namespace judge::test
