#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class CommandLines : public Judge {
protected:
    const std::string upper = R"(import sys
try:
    text = open(sys.argv[1]).read()
except OSError:
    print("cannot open", sys.argv[1], file=sys.stderr)
    sys.exit(3)
open(sys.argv[2], "w").write(text.upper())
print(len(text))
)";
    const std::string tests = R"(tests:
  - {args: [in/a b.txt, out.txt], given_files: {in/a b.txt: {text: "secret61234\n"}}}
  - {args: [none.txt, out.txt]}
)";
};

TEST_F(CommandLines, TheReferenceGivesTheOutputTheExitCodeAndTheFiles) {
    write("ref.py", upper);
    write("p.yaml", "format: 1\nreference: ref.py\n" + tests);
    for (int run = 0; run < 2; ++run) {  // the second time from the cache
        EXPECT_EQ(verdicts(graded("p.yaml", "a.py", replace_all(upper, "cannot open", "no"))), "AC AC");
        EXPECT_EQ(verdicts(graded("p.yaml", "a.py", replace_all(upper, "upper", "lower"))), "WA AC");
        EXPECT_EQ(verdicts(graded("p.yaml", "a.py", replace_all(upper, "exit(3)", "exit(1)"))), "AC WA");
    }
    const json result = graded("p.yaml", "a.py", replace_all(upper, "sys.argv[2]", "'other'"));
    EXPECT_THAT(result, Gets("WA", "'out.txt' was not written"));
    EXPECT_EQ(result["tests"][0]["student_message"], "a file that it has to write was not written");
}

TEST_F(CommandLines, WithNoReferenceOnlyWhatIsStatedCountsAndAnExitCodeOfZero) {
    write("p.yaml", R"(format: 1
tests:
  - {args: [a], exit_code: nonzero}
  - {args: [b], stderr: {contains: no b}}
  - {args: [c], stderr: {matches: '^no \w$'}, exit_code: any}
  - {args: [d], stderr: ""}
  - {args: [e]}
)");
    const std::string noisy = "import sys\nprint('x')\nprint('no', sys.argv[1], file=sys.stderr)\n";
    EXPECT_EQ(verdicts(graded("p.yaml", "a.py", noisy)), "WA AC AC WA AC");
    EXPECT_EQ(verdicts(graded("p.yaml", "a.py", noisy + "exit(2)")), "AC RE AC RE RE");
}

TEST_F(CommandLines, ACrashIsNoExitCode) {
    write("p.yaml", "format: 1\ntests: [{args: [none.txt], exit_code: 1}]");
    EXPECT_THAT(graded("p.yaml", "a.py", "open('none.txt')"), Gets("RE", "FileNotFoundError"));
    EXPECT_THAT(graded("p.yaml", "a.js", "null.x"), Gets("RE"));
    EXPECT_THAT(graded("p.yaml", "a.py", "exit('no such file')"), Gets("AC"));
    write("p.yaml", "format: 1\nreference: ref.py\ntests: [{args: [none.txt]}]");
    write("ref.py", "open('none.txt')");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors, HasSubstr("the reference ref.py crashed"));
}

TEST_F(CommandLines, AFileThatIsNoPlainFileOrTooLargeIsAWrongAnswerWithThatCause) {
    write("p.yaml", R"(format: 1
limits: {output: 1KiB, time: 100ms}
tests: [{given_files: {in: {text: "x"}}, expected_files: {d/out: {text: "x"}}}]
)");
    for (const auto& [code, cause] : std::vector<std::pair<std::string, std::string>>{
             {"pass", "was not written"},
             {"os.symlink('../in', 'd/out')", "is a link"},
             {"os.rename('d', 'e'); os.symlink('e', 'd'); open('e/out', 'w').write('x')", "is a link"},
             {"os.mkfifo('d/out')", "is a pipe"},
             {"os.mkdir('d/out')", "is a folder"},
             {"open('d/out', 'w').write('x' + ' ' * 2000)", "past the output limit of 1 KiB"},
             {"f = open('d/out', 'w')\nfor _ in range(200): f.write('x' * 2**20)", "past the output limit"}})
        EXPECT_THAT(graded("p.yaml", "a.py", "import os\nos.mkdir('d')\n" + code), Gets("WA", cause)) << code;
}

TEST_F(CommandLines, GivenFilesKeepTheirBytesAndExpectedTextIsReadAsItWasSaved) {
    write("data.bin", std::string("\0\xff\r\n", 4));
    write("want.txt", encoded_as("CP949", with_crlf("크기 4\n")));
    write("p.yaml",
          "format: 1\ncompare: exact\ntests: [{given_files: data.bin, expected_files: {a: want.txt, b: "
          "data.bin}}]");
    const std::string copy =
        "d = open('data.bin', 'rb').read()\nprint('크기', len(d), file=open('a', 'w'))\nopen('b', "
        "'wb').write(d)";
    EXPECT_THAT(graded("p.yaml", "a.py", copy), Gets("AC"));
    EXPECT_THAT(graded("p.yaml", "a.py", replace_all(copy, "write(d)", "write(d[:3])")),
                Gets("WA", "its bytes differ"));
}

TEST_F(CommandLines, WhatTheReferenceOfAnOlderProblemLeavesDoesNotStartToCount) {
    write("ref.py", "open('debug.log', 'w').write('x')\nprint(1)");
    write("p.yaml", "format: 1\nreference: ref.py\ntests: [{args: [-v]}]");
    EXPECT_THAT(graded("p.yaml", "a.py", "print(1)"), Gets("AC"));
}

TEST_F(CommandLines, AFaultOfTheProblemIsNamed) {
    write("ref.py", upper);
    for (const auto& [test, words] : std::vector<std::pair<std::string, std::string>>{
             {"{given_files: {../x: {text: a}}}", "cannot name a file"},
             {"{given_files: {a: {text: a}, a/b: {text: a}}}", "as a file and as a folder"},
             {"{exit_code: 256}", "from 0 to 255"},
             {"{args: [none], exit_code: 1}", "exited with 3, and should have exited with 1"},
             {"{args: [none], stderr: other}", "standard error should be 'other'"},
             {"{args: [none], expected_files: [out]}", "wrote no file named 'out'"},
             {"{transcript: no marks}", "nothing is marked as typed"}}) {
        write("p.yaml", "format: 1\nreference: ref.py\ntests: [" + test + "]");
        const Reply reply = judge({"verify", "p.yaml"});
        EXPECT_THAT(reply.errors, HasSubstr(words)) << test;
        EXPECT_NE(reply.exit_status, 0) << test;
    }
}

TEST_F(CommandLines, AnExportGradesTheSameAndStudentsSeeOnlyVisibleFiles) {
    write("ref.py", upper);
    write("p.yaml",
          "format: 1\nreference: ref.py\nsamples: [{args: [.s, o], given_files: {.s: {text: open}}}]\n" +
              tests);
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "classroom50", "--out", "hook"}).exit_status, 0);
    EXPECT_EQ(verdicts(graded("hook/assignment/p", "a.py", upper)), "AC AC AC");
    write("class/ann/a.py", replace_all(replace_all(upper, "upper", "title"), "(3)", "(4)"));
    EXPECT_EQ(verdicts(run("hook/assignment/p", "class/ann/a.py")), "WA WA WA");
    write("class/bo/a.py", upper);
    write("a.yaml", "format: 1\nproblems: [{problem: p.yaml}]\nfeedback: {language: ko}");
    judge({"grade", "a.yaml", "class", "--out", "out"});
    EXPECT_THAT(read("out/feedback/ann.html"),
                AllOf(HasSubstr("명령줄 인자"), HasSubstr("OPEN"), HasSubstr("Open"),
                      HasSubstr("종료 코드가 다릅니다"), Not(HasSubstr("61234")), Not(HasSubstr("out.txt"))));
}

TEST_F(CommandLines, TheSmallestInputIsSoughtInTheFilesThatAreWritten) {
    const std::string doubles = "print(2 * int(input()), file=open('out', 'w'))";
    write("ref.py", doubles);
    write("p.yaml",
          "format: 1\nreference: ref.py\ninput: [{line: {n: 0..99}}]\nrandom: 0\n"
          "tests: [{input: '1', expected_files: {out: {text: '2'}}}]");
    write("a.py", replace_all(doubles, "int(input())", "min(int(input()), 9)"));
    EXPECT_EQ(judge({"stress", "p.yaml", "a.py", "--json"}).json()["input"], "10\n");
}

TEST_F(CommandLines, ATranscriptGivesInputAndOutputAndShowsTheRunInItsForm) {
    const std::string session = "Name: <<Ana>>\nAge?\n<<7>>\nAna is 7\n";
    write("t.txt", with_crlf(session));
    write("p.yaml", "format: 1\nsamples: [{transcript_file: t.txt}]");
    const std::string asks = "n = input('Name: ')\na = input('Age?\\n')\nprint(n, 'is', a)";
    EXPECT_EQ(graded("p.yaml", "a.py", asks)["tests"][0]["actual"], session);
    EXPECT_THAT(graded("p.yaml", "a.py", replace_all(asks, ": ", ":")), Gets("AC"));
    const json wrong = graded("p.yaml", "a.py", replace_all(asks, "Name", "Your name"));
    EXPECT_THAT(wrong, Gets("WA", "line 1"));
    EXPECT_EQ(wrong["tests"][0]["expected"], session);
    EXPECT_EQ(wrong["tests"][0]["actual"], replace_all(session, "Name", "Your name"));
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    EXPECT_EQ(run("pack/p", "a.py")["tests"][0]["actual"], wrong["tests"][0]["actual"]);
}

TEST_F(CommandLines, AnyPromptsPassInATranscriptThatIgnoresThem) {
    write("p.yaml",
          "format: 1\ncompare: {ignore_prompts: true}\n"
          "tests: [{transcript: \"Name: <<Ana>>\\nToo high. Age: <<7>>\\nAna is 7\\n\"}]");
    const std::string asks =
        "n = input('Who are you? ')\nprint('Too high.')\na = input('Years: ')\nprint(n, 'is', a)";
    EXPECT_THAT(graded("p.yaml", "a.py", asks), Gets("AC"));
    EXPECT_THAT(graded("p.yaml", "a.py", replace_all(asks, "high", "low")), Gets("WA"));
}

TEST_F(CommandLines, ATracebackThatIsLoggedIsNoCrashAndAnUncaughtOneAlwaysIs) {
    write("p.yaml", "format: 1\ntests: [{args: [x], exit_code: 1}]");
    EXPECT_THAT(graded("p.yaml", "a.py",
                       "import logging, sys\ntry: 1 / 0\nexcept Exception:\n"
                       "    logging.exception('no')\n    sys.exit(1)"),
                Gets("AC"));
    for (const char* crash : {"raise ValueError('one\\ntwo')", "import sys\nsys.stderr.write('part')\n1 / 0"})
        EXPECT_THAT(graded("p.yaml", "a.py", crash), Gets("RE", "a crash does not count")) << crash;
}

TEST_F(CommandLines, AnExpectedFileIsTextOnlyIfItIsPlainText) {
    const auto verdict = [&](const std::string& wanted, const std::string& written, const std::string& mode) {
        write("wanted", wanted);
        write("p.yaml", "format: 1\ncompare: " + mode + "\ntests: [{expected_files: {out: wanted}}]");
        return graded("p.yaml", "a.py", "open('out', 'wb').write(b'" + written + "')")["verdict"];
    };
    EXPECT_EQ(verdict("a\r\nb\r\n", "a\\nb", "tokens"), "AC");
    EXPECT_EQ(verdict("caf\xE9\n", "caf\\xe9", "tokens"), "AC");
    EXPECT_EQ(verdict("\x01\t\x02", "\\x01 \\x02", "tokens"), "WA");
    write("ref.py", "open('out', 'wb').write(b'a\\r\\n')");
    EXPECT_EQ(verdict("a\r\n", "a\\n", "exact\nreference: ref.py"), "WA");
    EXPECT_EQ(verdict("\xFF\xFE" + encoded_as("UTF-16LE", "ab"), "ab", "tokens"), "WA");
    EXPECT_THAT(judge({"verify", "p.yaml"}).all(), HasSubstr("is in UTF-16"));
    write("wanted", "b\n");
    EXPECT_THAT(graded("p.yaml", "a.py", "open('out', 'w').write('a b')").dump(), Not(HasSubstr("prompt")));
}

TEST_F(CommandLines, AFileThatOnlyTheReferenceNamesIsPointedOutAndAnOddOneIsNotExported) {
    write("ref.py", "open('a\\tb.tmp', 'w').write('x')");
    write("p.yaml", "format: 1\nreference: ref.py\nsamples: [{args: [x], exit_code: 0}]");
    EXPECT_THAT(judge({"verify", "p.yaml"}).all(), HasSubstr("which its test does not name"));
    EXPECT_THAT(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).errors,
                HasSubstr("cannot be exported: it has a file named"));
}

}  // namespace
}  // namespace judge::test
