#include <fmt/core.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class StrongerTests : public Judge {
protected:
    /// The budget is far more than any of these needs: it is not a test of speed.
    std::string failing_input(const std::string& description, const std::string& reference,
                              const std::string& name, const std::string& source) {
        write("ref.c", reference);
        write("p.yaml", "format: 1\nreference: ref.c\ninput: " + description);
        write(name, source);
        return judge({"stress", "p.yaml", name, "--json", "--budget", "60s"}).json().value("input", "none");
    }

    static std::string unless_in_c(const std::string& condition) {
        return "#include <stdio.h>\nint main() { long long a = 0, b = 0, c = 0; scanf(\"%lld %lld %lld\", "
               "&a, &b, &c); puts(" +
               condition + " ? \"no\" : \"yes\"); }";
    }

    /// Three students find the largest, and one starts from zero.
    void write_class() {
        for (const char* student : {"a", "b", "c"})
            write(fmt::format("class/{}/a.py", student), "input()\nprint(max(map(int, input().split())))");
        write("class/c/a.py", "input()\nprint(max(map(int, input().split())), '')");
        write("class/zero/a.py", "input()\nprint(max(0, *map(int, input().split())))");
        write("class/failing/a.py", "print(0)");
        for (const auto& [name, text] :
             {std::pair("1.in", "3\r\n5 -1 4\r\n"), {"1.out", "5"}, {"2.in", "2\n7 8"}, {"2.out", "8"}})
            write(std::string("given/") + name, text);
    }

    const std::string three_numbers = "[line: {a: 1..1e9, b: 1..1e9, c: 1..1e9}]";
};

TEST_F(StrongerTests, TheSearchSolvesAComparisonInEachLanguage) {
    const std::string one_number = "[line: {n: 1..1e9}]";
    EXPECT_EQ(failing_input(one_number, unless_in_c("0"), "a.c", unless_in_c("3 * a + b + 1 == 12289")),
              "4096\n");
    EXPECT_EQ(failing_input(one_number, unless_in_c("0"), "a.cpp", unless_in_c("a * a == 1522756")),
              "1234\n");
    EXPECT_EQ(failing_input(one_number, unless_in_c("0"), "a.py",
                            "n = int(input())\nprint('no' if 3 * n + 1 == 12289 else 'yes')"),
              "4096\n");
}

TEST_F(StrongerTests, TheSearchFollowsNestedConditionsInTheSubmissionOrTheReference) {
    const std::string nested = unless_in_c("a + 7 == 5000 && b - a == 777 && c / 1000 == a + b");
    EXPECT_EQ(failing_input(three_numbers, unless_in_c("0"), "a.c", nested), "4993 5770 10763000\n");
    EXPECT_EQ(failing_input(three_numbers, nested, "a.js", "console.log('yes')"), "4993 5770 10763000\n");
    EXPECT_EQ(failing_input(three_numbers, unless_in_c("0"), "a.py",
                            "a, b, c = map(int, input().split())\nif a + 7 == 5000:\n    if 777 <= b - a < "
                            "778:\n        if not c - 2 * b:\n            exit()\nprint('yes')"),
              "4993 5770 11540\n");
}

TEST_F(StrongerTests, TheSearchUsesConstantsAndChangesSizes) {
    EXPECT_EQ(failing_input("[string: {length: 1..30}]", unless_in_c("0"), "a.py",
                            "print('no' if input().count('walrus') else 'yes')"),
              "walrus\n");
    EXPECT_THAT(failing_input("[line: {n: 1..1e5}, list: {length: n, of: 0..9}]", unless_in_c("0"), "a.c",
                              unless_in_c("a * 2 == 646")),
                testing::StartsWith("323\n"));
}

TEST_F(StrongerTests, TheSearchIsGuidedInAFunctionToo) {
    write("ref.py", "def f(n): return 0");
    write("p.yaml",
          "format: 1\nreference: ref.py\nfunction: {name: f, parameters: {n: 1..1e8}, returns: int}");
    for (const auto& [name, source] : {std::pair("a.py", "def f(n): return int(7 * n - 5 == 86410)"),
                                       {"a.c", "int f(int n) { int m = 7 * n; return m - 5 == 86410; }"}}) {
        write(name, source);
        EXPECT_EQ(judge({"stress", "p.yaml", name, "--json", "--budget", "60s"}).json()["input"], "12345\n")
            << name;
    }
}

TEST_F(StrongerTests, AProblemStartsFromAFolderOfTests) {
    write_class();
    const json made =
        judge({"new", "max", "--from", "given", "--reference", "class/a/a.py", "--json"}).json();
    EXPECT_THAT(made["inferred"].get<std::string>(), HasSubstr("list: {length: n, of: -100..100}"));
    EXPECT_EQ(judge({"verify", "max"}).exit_status, 0);
    EXPECT_THAT(judge({"run", "max", "class/a/a.py"}).errors, HasSubstr("was inferred"));
    EXPECT_THAT(judge({"harden", "given", "class", "--write"}).errors, HasSubstr("only beside a YAML file"));
    EXPECT_THAT(run("max", "class/zero/a.py"), Gets("WA"));
    EXPECT_THAT(judge({"new", "max", "--from", "given"}).errors, HasSubstr("there already"));
    write("given/3.in", "1 2 3\n4\n5 6\n7 8 9 9\n");
    write("given/3.out", "1");
    EXPECT_THAT(judge({"new", "odd", "--from", "given"}).errors,
                HasSubstr("no input description could be inferred"));
    EXPECT_EQ(run("odd", "class/a/a.py")["tests"].size(), 3);
}

TEST_F(StrongerTests, WithNoReferenceTheMajorityAnswersAndNoScoreChangesUntilItIsAdopted) {
    write_class();
    ASSERT_EQ(judge({"new", "max", "--from", "given"}).exit_status, 0);
    // A plain folder gets its description on the way.
    for (const char* problem : {"given", "max"}) {
        const json disputed =
            judge({"harden", problem, "class", "--json", "--budget", "3s"}).json()["disputed"];
        ASSERT_EQ(disputed.size(), 1) << disputed;
        EXPECT_EQ(disputed[0]["input"], "1\n-1\n");
        EXPECT_EQ(trim(disputed[0]["majority"].get<std::string>()), "-1");
        EXPECT_EQ(disputed[0]["dissenters"], json{"zero"});
    }
    EXPECT_THAT(run("max", "class/zero/a.py"), Gets("AC"));
    EXPECT_THAT(judge({"harden", "max", "class", "--write", "--budget", "3s"}).output,
                HasSubstr("zero max: 100 -> 66.67"));
    EXPECT_THAT(run("max", "class/zero/a.py"), Gets("WA", "expected '-1'"));
    EXPECT_THAT(run("max", "class/c/a.py"), Gets("AC"));
}

TEST_F(StrongerTests, ATieMakesNoTest) {
    write("class/one/a.py", "print(input())");
    write("class/other/a.py", "print(abs(int(input())))");
    write("p.yaml", "format: 1\ninput: [line: {n: -9..9}]\ntests: [{input: 1, output: 1}]");
    EXPECT_THAT(judge({"harden", "p.yaml", "class", "--write"}).output,
                HasSubstr("1 of 2 print this, which is no majority"));
    EXPECT_FALSE(os::exists(path("p.hardened")));
}

TEST_F(StrongerTests, AStudentsInputHasNoStringOfTheReference) {
    write("ref.py", "NOTE = 'use the length'\nprint(1)");
    write("p.yaml",
          "format: 1\nreference: ref.py\ninput: [line: {s: {text: 1..30}}]\nrandom: 0\ntests: [input: 'the "
          "length']");
    write("a.py", "print(int(bytes.fromhex('6c656e677468').decode() not in input()))");
    EXPECT_EQ(judge({"stress", "p.yaml", "a.py", "--json", "--budget", "60s"}).json()["found"], true);
    EXPECT_EQ(run("p.yaml", "a.py", {"--smallest", "--budget", "4s"})["smallest_input"]["found"], false);
}

}  // namespace
}  // namespace judge::test
