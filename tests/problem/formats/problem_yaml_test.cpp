#include <fmt/core.h>

#include "judge/engine/task_types/registry.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class ProblemFiles : public testing::Test, public Workspace {
protected:
    Problem load(const std::string& yaml) { return task_types::load_problem(write("p.yaml", yaml)); }

    std::string faults(const std::string& yaml) {
        try {
            load(yaml);
        } catch (const UserError& user_error) {
            return replace_all(user_error.what(), folder() + "/", "");
        }
        return "none";
    }

    const std::string minimal = "format: 1\ntests: [{input: a, output: b}]\n";
};

TEST_F(ProblemFiles, EveryFaultIsReportedAtOnceWithItsLineAndRemedy) {
    write("ref.cpp", "");
    EXPECT_EQ(faults(R"(format: 1
titel: Sum
limits: {time: fast, memroy: 1GiB}
input:
  - line: {n: 9..1, k: 0..m}
reference: ref.cp
title: a
title: b
)"),
              R"(p.yaml:2:1: error: unknown key 'titel'
  did you mean 'title'?
p.yaml:3:16: error: 'time' should be a time from 1 ms to an hour, but is 'fast'
  write it with its unit, like 2s or 1500ms
p.yaml:3:22: error: unknown key 'memroy'
  did you mean 'memory'?
p.yaml:5:15: error: the range '9..1' is empty
  put the lower bound first
p.yaml:5:24: error: cannot read '0..m': 'm' is not an earlier name; did you mean 'n'?
  write a range like 1..100 or 0..n-1, using only names that come earlier
p.yaml:6:12: error: there is no file 'ref.cp'
  did you mean 'ref.cpp'?
p.yaml:8:1: error: 'title' is given twice; the first is on line 7
  keep one of them)");
}

TEST_F(ProblemFiles, EachKindOfMistakeIsNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "p.yaml:1: error: this file should hold keys"},
        {"tests: []", "'format' is missing"},
        {"format: 2\nnew_key: 1", "reads up to format 1"},
        {"format: 1", "has no tests"},
        {"format: 1\ntests:\n- output: Case #1: 3\n", "ends at the #"},
        {"format: 1\ntests:\n- output: #1 3\n", "has no value"},
        {minimal + "input: [{line: {n: 1-100}}]\n", "not a range"},
        {minimal + "input: [{line: {n: [1..100]}}]\n", "not a range"},
        {minimal + "input: [{string: {length: 3, chars: lowercase}}]\n", "the characters themselves"},
        {"format: 1\ntests: [{input: a}]", "no reference"},
        {"format: 1\ninput: [{line: {n: 1..9}}]", "no reference"},
        {minimal + "title: \"unclosed\nlimits: {time: 1s}\n",
         "p.yaml:3:8: error: this quote is never closed"},
        {minimal + "limits: {time: 1s\ntitle: a\n", "p.yaml:3:9:"},
        {minimal + "limits:\n\ttime: 1s\n", "indented with a tab"},
        {minimal + "---\nformat: 1\n", "second YAML document"},
        {minimal + "title: &a [*a]\n", "refers to what contains it"},
        {minimal + "title: " + std::string(600, '['), "error:"},
        {minimal + "title:\nseed: x\n", "p.yaml:3:1: error: 'title' should be text, but is empty"},
        {minimal + "limits: {time:1s}\n", "put a space after the colon"},
        {minimal + "compare: token\n", "did you mean 'tokens'"},
        {minimal + "draw: 99\n", "'draw'"},
        {minimal + "solutions: [{source: p.yaml, expect: WRONG}]\n", "should be a verdict"},
        {minimal + "groups: [{name: ../up, tests: [{output: x}]}]\n", "cannot be a name"},
        {minimal + "groups: [{name: tests, tests: [{output: x}]}]\n", "already a group"},
        {minimal + "groups: [{name: g, points: -1, tests: [{output: x}]}]\n", "'points'"},
        {minimal + "groups: [{name: g}]\n", "has no tests"},
        {minimal + "input: [{line: {n: 1..100,000}}]\n", "100_000"},
        {minimal + "input: [{line: {n: 1..9}}]\ngroups: [{name: g, where: {n: 20..30}}]\n",
         "nothing in common"},
        {minimal + "input: [{line: {n: 1..9}}]\ngroups: [{name: g, where: {m: 1..2}}]\n",
         "no range named 'm'"},
        {std::string("\0\1\2\3\0\0", 6), "not a text file"},
    };
    for (const auto& [yaml, words] : cases) EXPECT_THAT(faults(yaml), HasSubstr(words)) << yaml;
}

TEST_F(ProblemFiles, AnAliasBombIsRefused) {
    std::string yaml = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 12; ++i)
        yaml +=
            fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    EXPECT_THAT(faults(yaml), HasSubstr("too much data"));
}

TEST_F(ProblemFiles, AnyNumberOfBracketsMayStandInAValue) {
    const std::string brackets(450'000, '[');
    for (const std::string& value : {"'" + brackets + "'", "|-\n      " + brackets}) {
        const Problem problem = load("format: 1\ntests:\n  - output: b\n    input: " + value + "\n");
        EXPECT_EQ(trim(std::get<InlineText>(problem.tests.at(0).input).text), brackets);
    }
}

TEST_F(ProblemFiles, HowTheFileWasSavedDoesNotMatter) {
    const std::string yaml =
        "format: 1\ntitle: 두 수의 합\nlimits: {time: 2000 ms, memory: 128 MB}\ntests:\n  - input: |\n      "
        "1\n      2\n    output: \"셋\"\n";
    for (const std::string& saved : {yaml, "\xEF\xBB\xBF" + with_crlf(yaml),
                                     encoded_as("CP949", with_crlf(yaml)), encoded_as("UTF-16", yaml)}) {
        const Problem problem = load(saved);
        EXPECT_EQ(problem.title, "두 수의 합");
        EXPECT_EQ(problem.limits.time, 2s);
        EXPECT_EQ(problem.limits.memory, 128_MiB);
        EXPECT_EQ(std::get<InlineText>(problem.tests[0].input).text, "1\n2\n");
    }
}

TEST_F(ProblemFiles, ScalarsStayAsTheyWereWritten) {
    const Problem problem = load(
        "format: 1\ntests:\n- &a {input: 010, output: NULL, hint: no}\n- {<<: *a, input: ''}\n- output: "
        "1.50\n");
    Strings texts;
    for (const TestSpec& test : problem.tests)
        texts.push_back(std::get<InlineText>(test.input).text + "|" + std::get<InlineText>(test.answer).text +
                        "|" + test.hint);
    EXPECT_THAT(texts, ElementsAre("010|NULL|no", "|NULL|no", "|1.50|"));
}

TEST_F(ProblemFiles, PlainFoldersArePairedInEveryCommonNaming) {
    const std::vector<std::pair<std::string, std::string>> namings{{"7.in", "7.out"},
                                                                   {"7.IN", "7.ans"},
                                                                   {"input7.txt", "output7.txt"},
                                                                   {"input/7.txt", "output/7.txt"},
                                                                   {"7", "7.a"},
                                                                   {"7_in.txt", "7_out.txt"},
                                                                   {"input/input7.txt", "output/output7.txt"},
                                                                   {"7/input.txt", "7/expected.txt"},
                                                                   {"입력7.txt", "출력7.txt"},
                                                                   {"7.in.txt", "7.out.txt"}};
    for (const auto& [input, answer] : namings) {
        const Workspace tests;
        for (const std::string& name :
             Strings{input, answer, "README.md", "main.c", "input_maker.py", ".DS_Store"})
            tests.write(name, "");
        const Problem problem = task_types::load_problem(tests.folder());
        ASSERT_EQ(problem.tests.size(), 1) << input;
        EXPECT_EQ(problem.tests[0].name, "7");
        EXPECT_EQ(std::get<TextFile>(problem.tests[0].answer).path, tests.path(answer));
        EXPECT_THAT(problem.warnings, IsEmpty()) << input;
    }
}

TEST_F(ProblemFiles, AnAmbiguousPairIsNeverGuessed) {
    for (const char* name : {"t/1.in", "t/1.out", "t/1.ans"}) write(name, "");
    EXPECT_EQ(std::get<TextFile>(task_types::load_problem(path("t")).tests[0].answer).path, path("t/1.ans"));
    write("t/input1.txt", "");
    EXPECT_THROW(task_types::load_problem(path("t")), UserError);
}

TEST_F(ProblemFiles, AGroupsNarrowerRangesDoNotChangeAFunctionsSignature) {
    write("f.py", "def solution(n, x): return x");
    const Problem problem = load(
        "format: 1\nfunction: {parameters: {n: 1..1e12, x: 1..n}, returns: long}\nreference: f.py\ngroups: "
        "[{name: large}, {name: small, where: {n: 1..9}}]");
    EXPECT_EQ(to_string(std::any_cast<Signature>(problem.type_settings).parameters.at(1)), "long");
}

}  // namespace
}  // namespace judge::test
