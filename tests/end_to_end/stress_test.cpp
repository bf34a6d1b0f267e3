#include <fcntl.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Stressing : public Judge {
protected:
    Stressing() {
        write("max.c", largest);
        write("zero.c", replace_all(largest, "-2e9", "0"));
        write("p.yaml",
              "format: 1 # mine\ninput: [line: {n: 1..1000}, list: {length: n, of: -1e9..1e9}]\nreference: "
              "max.c\n");
    }

    /// The budget is far more than any of these needs: it is not a test of speed.
    json stress(const std::string& problem, const std::string& submission) {
        const Reply reply = judge({"stress", problem, submission, "--json", "--budget", "60s"});
        EXPECT_EQ(reply.exit_status, 1) << reply.all();
        return reply.json();
    }

    const std::string largest = R"(#include <stdio.h>
int main(void) { long n, x, best = -2e9; scanf("%ld", &n); while (n-- > 0 && scanf("%ld", &x)) if (x > best) best = x; printf("%ld\n", best); })";
};

TEST_F(Stressing, ASearchThatHadNoTimeSaysSo) {
    write("a.yaml", "format: 1\nproblems: [q.yaml]\nfeedback: {budget: 50ms}");
    write("q.yaml",
          "format: 1\ninput: [line: {n: 1..1000000}]\nreference: echo.py\ntests: [input: 777777]\nrandom: 0");
    write("echo.py", "print(input())");
    write("in/99990001/q.py", "import time\ntime.sleep(0.1)\nprint(input().replace('777777', ''))");
    const auto search = [&] {
        return judge({"grade", "a.yaml", "in", "--out", "out", "--json"})
            .json()["students"][0]["problems"][0]["smallest_input"];
    };
    EXPECT_THAT(search()["message"], HasSubstr("ran out of time"));
    EXPECT_THAT(read("out/feedback/99990001.html"),
                AllOf(HasSubstr("ran out of time"), Not(HasSubstr("We found no"))));
}

TEST_F(Stressing, AWrongStartValueShrinksToAListOfOne) {
    const json found = stress("p.yaml", "zero.c");
    EXPECT_EQ(found["verdict"], "WA");
    EXPECT_EQ(found["input"], "1\n-1\n");
    EXPECT_EQ(found["expected"], "-1\n");
    EXPECT_EQ(found["actual"], "0\n");
    const Reply right = judge({"stress", "p.yaml", "max.c", "--json", "--budget", "300ms"});
    EXPECT_EQ(right.exit_status, 0);
    EXPECT_EQ(right.json()["found"], false);
}

TEST_F(Stressing, RowsOrColumnsShrinksFromTheDescriptionAlone) {
    write(
        "paper.yaml",
        "format: 1\ninput: [line: {n: 1..4, m: 1..4}, grid: {rows: n, columns: m, chars: 0-9}]\nreference: " +
            source_path("reference/paper-pieces/masks.cpp"));
    const std::string input =
        stress("paper.yaml", source_path("reference/paper-pieces/wrong/rows_or_columns.py"))["input"];
    const std::string cells = replace_all(input.substr(4), "\n", "");
    EXPECT_LE(cells.size(), 12) << input;
    EXPECT_EQ(replace_all(cells, "0", "").size(), 2) << input;
}

TEST_F(Stressing, ShrinkingObeysTheValidator) {
    write("three.c", "#include <stdio.h>\nint main(void) { int n; return scanf(\"%d\", &n) < 1 || n < 3; }");
    write("p.yaml", read("p.yaml") + "validator: three.c\n");
    EXPECT_EQ(stress("p.yaml", "zero.c")["input"], "3\n-1 -1 -1\n");
}

TEST_F(Stressing, AKitGeneratorShrinksWithNoDescription) {
    ASSERT_EQ(judge({"new", "g", "--kind", "generator"}).exit_status, 0);
    write("p.yaml", "format: 1\nreference: max.c\ngenerate: [{program: g/generator.cpp}]\n");
    EXPECT_EQ(stress("p.yaml", "zero.c")["input"], "1\n-1\n");
}

TEST_F(Stressing, StudentsGetTheSameSmallestInputUnderAnySeedUnlessItIsTurnedOff) {
    write("in/ann.c", read("zero.c"));
    const auto smallest = [&](const std::string& problem, const Strings& flags) {
        Strings arguments{"grade", problem, "in", "--out", "out", "--json"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return judge(arguments).json()["students"][0]["problems"][0]["smallest_input"];
    };
    const json first = smallest("p.yaml", {"--seed", "a"});
    EXPECT_EQ(first["input"], "1\n-1\n");
    EXPECT_EQ(smallest("p.yaml", {"--seed", "b"}), first);
    EXPECT_THAT(read("out/feedback/ann.html"),
                HasSubstr("The smallest input we found on which your program fails"));
    EXPECT_TRUE(smallest("p.yaml", {"--no-smallest"}).is_null());
    EXPECT_THAT(smallest(one_test("1 -5", "-5"), {}).dump(), HasSubstr("no reference"));
    EXPECT_EQ(run("p.yaml", "zero.c", {"--smallest"})["smallest_input"]["input"], "1\n-1\n");
    EXPECT_EQ(judge({"stress", "one.yaml", "zero.c"}).exit_status, 2);
}

TEST_F(Stressing, EachStudentCanHaveTheirOwnTests) {
    for (const char* name : {"in/ann.c", "in/bo.c"}) write(name, largest);
    write("a.yaml", "format: 1\ntests_per_student: true\nproblems: [p.yaml]\n");
    const json students = judge({"grade", "a.yaml", "in", "--out", "out", "--json"}).json()["students"];
    EXPECT_THAT(column(students, "score"), Each("100"));
    EXPECT_NE(students[0]["problems"][0]["result"]["made_by"]["tests_digest"],
              students[1]["problems"][0]["result"]["made_by"]["tests_digest"]);
    EXPECT_THAT(
        judge({"grade", "a.yaml", "in", "--out", "out", "--student", "bo", "--json"}).json()["differences"],
        IsEmpty());
}

TEST_F(Stressing, HardenAddsTheTestsThatAreMissingAndLeavesTheYamlAlone) {
    const std::string yaml = read("p.yaml") + "random: 0\ntests: [{input: \"2\\n5 1\\n\"}]\n";
    write("p.yaml", yaml);
    write("in/ann.c", read("zero.c"));
    write("in/bo.c", largest);
    const Reply dry = judge({"harden", "p.yaml", "in", "--json", "--budget", "1s"});
    EXPECT_EQ(dry.exit_status, 1);
    EXPECT_THAT(column(dry.json()["newly_caught"], "name"),
                testing::IsSupersetOf({"ann", "max.c:2:73: '0' to '1'"}));
    EXPECT_THAT(column(dry.json()["changed"], "id"), ElementsAre("ann"));
    EXPECT_LT(dry.json()["tests"].size(), dry.json()["newly_caught"].size());
    EXPECT_THAT(run("p.yaml", "zero.c"), Gets("AC"));
    EXPECT_EQ(judge({"harden", "p.yaml", "in", "--write", "--budget", "1s"}).exit_status, 0);
    EXPECT_EQ(read("p.yaml"), yaml);
    EXPECT_THAT(run("p.yaml", "zero.c"), Gets("WA"));
    EXPECT_THAT(run("p.yaml", "max.c"), Gets("AC"));
}

TEST_F(Stressing, VerifyWarnsOfWeakTestsAndProposesALimit) {
    write("p.yaml", read("p.yaml") + "random: 0\ntests: [&a {input: \"1\\n5\"}, *a, *a, *a, *a]\n");
    const Reply reply = judge({"verify", "p.yaml"});
    EXPECT_EQ(reply.exit_status, 0);
    EXPECT_THAT(reply.errors,
                AllOf(HasSubstr("duplicate inputs, in 4 tests"), HasSubstr("upper bound of n, 1000"),
                      HasSubstr("5 of 5 hidden tests have the same answer")));
    EXPECT_THAT(reply.output, AllOf(HasSubstr("proposed time limit: "),
                                    testing::ContainsRegex("tests\n  max.c  AC   AC [0-9]+ ms")));
}

TEST_F(Stressing, EveryKindOfNewProblemVerifiesAndFitsTheSchemaAsTheBundledOnesDo) {
    Strings check{"/usr/bin/python3", "-c",
                  "import sys, json, yaml, jsonschema\nfor path in sys.argv[2:]: "
                  "jsonschema.validate(yaml.safe_load(open(path)), json.load(open(sys.argv[1])))",
                  source_path("docs/problem.schema.json")};
    for (const std::string kind : {"standard", "function", "generator", "written", "checker", "interactive",
                                   "multi-pass", "output-only", "files", "library", "sql", "project"}) {
        ASSERT_EQ(judge({"new", kind, "--kind", kind}).exit_status, 0);
        const Reply verified = judge({"verify", kind});
        EXPECT_EQ(verified.exit_status, 0) << verified.all();
        EXPECT_EQ(judge({"new", kind}).exit_status, 2);
        check.push_back(path(kind + "/problem.yaml"));
    }
    for (const std::string& problem : os::expand(source_path("problems"), "*.yaml")) check.push_back(problem);
    EXPECT_EQ(os::capture({check}, 120s).errors, "");
    check.push_back(write("bad.yaml", "format: 1\nlimits: {tiem: 1s}"));
    EXPECT_THAT(os::capture({check}, 120s).errors, HasSubstr("tiem"));
}

class StressingWithData : public Judge {
protected:
    StressingWithData() {
        write("open/factor.txt", "3");
        write("closed/factor.txt", "7777");
        write("times.py", times);
        write("small.py", replace_all(times, "int(input())", "min(int(input()), 5)"));
    }

    const std::string times = "import sys\nprint(int(open(sys.argv[1]).read()) * int(input()))";
    const std::string head = "format: 1\ninput: [line: {n: 1..9}]\nreference: times.py\nrandom: 0\n";
    const std::string hidden = "tests: [{input: 2, args: [factor.txt], given_files: closed}]\n";
};

TEST_F(StressingWithData, TheReferenceAndNewInputsGetATestsArgumentsAndFiles) {
    write("p.yaml", head + hidden);
    ASSERT_EQ(judge({"generate", "p.yaml", "--out", "out"}).exit_status, 0);
    EXPECT_EQ(read("out/tests/01.ans"), "15554\n");
    const json found = judge({"stress", "p.yaml", "small.py", "--json", "--budget", "60s"}).json();
    EXPECT_EQ(found["input"], "6\n");
    EXPECT_EQ(found["expected"], "46662\n");
    write("closed/factor.txt", "5");
    ASSERT_EQ(judge({"generate", "p.yaml", "--out", "out"}).exit_status, 0);
    EXPECT_EQ(read("out/tests/01.ans"), "10\n");
}

TEST_F(StressingWithData, HardenedTestsKeepThem) {
    write("p.yaml", head + hidden + "solutions: [{source: small.py, expect: WA}]");
    ASSERT_EQ(judge({"harden", "p.yaml", "--write", "--budget", "20s"}).exit_status, 0);
    EXPECT_THAT(run("p.yaml", "small.py"), Gets("WA"));
    EXPECT_THAT(run("p.yaml", "times.py"), Gets("AC"));
}

TEST_F(StressingWithData, AStudentsSmallestInputNeverUsesThoseOfAHiddenTest) {
    const std::string failing = replace_all(hidden, "input: 2", "input: 9");
    write("p.yaml", head + failing);
    EXPECT_THAT(run("p.yaml", "small.py", {"--smallest"})["smallest_input"].dump(),
                HasSubstr("a hidden test"));
    write("p.yaml", head + failing + "samples: [{input: 8, args: [factor.txt], given_files: open}]");
    const json found = run("p.yaml", "small.py", {"--smallest"})["smallest_input"];
    EXPECT_EQ(found["expected"], "18\n") << found;
}

}  // namespace
}  // namespace judge::test
