#include <csignal>
#include <map>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class Authoring : public Judge {
protected:
    Authoring() {
        write("sum.c", sum_in_c);
        write("gen.py",
              "import random, sys\nrandom.seed(sys.argv[-1])\nprint(random.randint(1, 99), random.randint(1, "
              "99), '')");
    }

    std::map<std::string, std::string> generate(const std::string& yaml, Strings flags = {}) {
        write("p.yaml", yaml);
        flags.insert(flags.begin(), {"generate", "p.yaml", "--out", "out"});
        const Reply reply = judge(flags);
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        std::map<std::string, std::string> files;
        for (const std::string& name : os::user_files_below(path("out"), 1000))
            files[name] = read("out/" + name);
        return files;
    }

    /// What `generate` says of a problem whose author is at fault.
    std::string complaint(const std::string& more) {
        write("p.yaml", base + more);
        const Reply reply = judge({"generate", "p.yaml", "--out", "never"});
        EXPECT_EQ(reply.exit_status, 2) << reply.all();
        EXPECT_FALSE(os::exists(path("never")));
        return reply.errors;
    }

    const std::string base = "format: 1\ninput:\n  - line: {a: 1..99, b: 1..99}\nreference: sum.c\n";
};

TEST_F(Authoring, AFourLineProblemHasTestsThatReachItsBounds) {
    auto files = generate(base);
    EXPECT_EQ(files.size(), 60);
    EXPECT_EQ(files["hidden/random-01.in"], "1 1\n");
    EXPECT_EQ(files["hidden/random-02.ans"], "198\n");
    EXPECT_THAT(run("out", "sum.c"), Gets("AC"));
}

TEST_F(Authoring, TestsDependOnlyOnTheSeedAndTheirNames) {
    const std::string problem = base + "random: 12\ngenerate: [{program: gen.py, count: 3}]\n";
    const auto first = generate(problem, {"--jobs", "1"});
    cache = path("another-cache");
    EXPECT_EQ(generate(problem, {"--jobs", "2"}), first);
    EXPECT_NE(generate(problem, {"--seed", "other"}), first);
    EXPECT_EQ(generate(problem + "seed: other"), generate(problem, {"--seed", "other"}));
    const auto more = generate(base +
                               "random: 13\ntests: [{input: 1 1}]\ngenerate: [{program: gen.py, args: [x]}, "
                               "{program: gen.py, count: 4}]\n");
    EXPECT_THAT(more, testing::IsSupersetOf(first));
    EXPECT_THAT(first.at("hidden/gen-01.in"), testing::MatchesRegex("[0-9]+ [0-9]+\n"));
}

TEST_F(Authoring, GeneratingAgainRemovesItsOwnStaleTestsAndNothingElse) {
    generate(base + "random: 3");
    write("out/hidden/mine.in", "keep");
    EXPECT_THAT(generate(base + "random: 1"),
                ElementsAre(testing::Key("hidden/mine.in"), testing::Key("hidden/random-01.ans"),
                            testing::Key("hidden/random-01.in")));
}

TEST_F(Authoring, GeneratingNeverOverwritesSomebodyElsesTest) {
    write("p.yaml", base + "random: 2");
    write("out/hidden/random-02.ans", "mine");
    const Reply reply = judge({"generate", "p.yaml", "--out", "out"});
    EXPECT_EQ(reply.exit_status, 2);
    EXPECT_THAT(reply.errors, HasSubstr("random-02.ans: error: the judge did not write this"));
    EXPECT_EQ(read("out/hidden/random-02.ans"), "mine");
    EXPECT_FALSE(os::exists(path("out/hidden/random-01.in")));
}

TEST_F(Authoring, AFaultyGeneratorIsNamedWithItsTest) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"raise ValueError('no luck')", "no luck"},
        {"import time; print(int(time.time()) % 90 + 1, 1)", "different bytes"},
        {"import random; print(random.randint(1, 99), random.randint(1, 99))", "different bytes"},
        {"print(1, 100)", "line 1, column 3: b is 100, but should be 1..99"},
        {"print(1 +", "does not compile"},
    };
    for (const auto& [source, words] : faults) {
        write("bad.py", source);
        const std::string said = complaint("generate: [{program: bad.py, count: 3}]");
        EXPECT_THAT(said, AllOf(HasSubstr("p.yaml:5:"), HasSubstr("bad.py"), HasSubstr(words)));
        if (words != "does not compile") {
            EXPECT_THAT(said, HasSubstr("hidden/bad-0"));
        }
    }
}

TEST_F(Authoring, AFaultyReferenceIsNamedWithItsTest) {
    EXPECT_THAT(complaint("samples: [{input: 1 2, output: 4}]"),
                AllOf(HasSubstr("sum.c contradicts"), HasSubstr("samples/01"), HasSubstr("'4'")));
    write("sum.c", replace_all(sum_in_c, "a + b", "a / (b - 99)"));
    EXPECT_THAT(complaint(""), AllOf(HasSubstr("hidden/random-02"), HasSubstr("sum.c crashed")));
}

TEST_F(Authoring, AHangingGeneratorAndReferenceAreBothNamed) {
    write("sum.c", "#include <unistd.h>\nint main(void) { return sleep(100); }");
    write("hang.c", read("sum.c"));
    EXPECT_THAT(complaint("tests: [{input: 1 1}]\ngenerate: [{program: hang.c, count: 20}]"),
                AllOf(HasSubstr("tests/01, the reference sum.c did not finish"),
                      HasSubstr("hidden/hang-01, the generator hang.c did not finish")));
}

TEST_F(Authoring, ValidatorsAndGroupBoundsAreObeyed) {
    write("differ.py", "import rule\na, b = input().split()\nassert a != b, rule.words");
    write("rule.py", "words = 'they must differ'");
    EXPECT_THAT(complaint("validator: differ.py\ntests: [{input: 1 2}, {input: 5 5}]\nrandom: 0"),
                AllOf(HasSubstr("tests/02"), HasSubstr("they must differ")));
    EXPECT_THAT(complaint("groups: [{name: small, where: {a: 1..5}, tests: [{input: 6 1}]}]"),
                HasSubstr("a is 6, but should be 1..5"));
}

TEST_F(Authoring, AnImpossibleDescriptionGetsADiagnostic) {
    write("p.yaml",
          "format: 1\nreference: sum.c\ninput:\n  - line: {a: 1..9, b: 1..9}\n  - require: a + b > 18\n");
    const Reply reply = judge({"run", "p.yaml", "sum.c"});
    EXPECT_EQ(reply.exit_status, 2);
    EXPECT_THAT(reply.errors, HasSubstr("p.yaml:3:1: error: no input that fits"));
}

TEST_F(Authoring, VerifyFailsWhenASolutionMissesItsVerdict) {
    write("wrong.c", replace_all(sum_in_c, "a + b", "(a + b) % 100"));
    write("p.yaml", base + "solutions: [{source: wrong.c, expect: [RE, WA]}, sum.c]");
    EXPECT_EQ(judge({"verify", "p.yaml"}).exit_status, 0);
    write("p.yaml", base + "solutions: [wrong.c, {source: sum.c, expect: TLE}]");
    const Reply reply = judge({"verify", "p.yaml", "--json"});
    EXPECT_EQ(reply.exit_status, 1);
    EXPECT_EQ(reply.json()["ok"], false);
    const json solutions = reply.json()["problems"][0]["solutions"];
    EXPECT_THAT(column(solutions, "verdict"), ElementsAre("AC", "WA", "AC"));
    EXPECT_THAT(column(solutions, "expected"), ElementsAre("AC", "AC", "TLE"));
    EXPECT_THAT(column(solutions, "ok"), ElementsAre("true", "false", "false"));
    write("p.yaml", base + "tests: [{input: 0 0}]");
    EXPECT_EQ(judge({"verify", "p.yaml"}).exit_status, 1);
}

TEST_F(Authoring, AnInterruptedGenerateLeavesOnlyWholePairs) {
    write("p.yaml",
          "format: 1\nreference: sum.c\nrandom: 12\ninput: [{list: {length: 300000, of: 1e8..9e8}}]");
    os::ChildProcess generating(call({"generate", "p.yaml", "--out", "out"}));
    ASSERT_TRUE(eventually([&] { return !os::names_in(path("out/hidden")).empty(); }));
    kill(generating.id(), SIGINT);
    generating.wait();
    for (const std::string& name : os::names_in(path("out/hidden"))) {
        EXPECT_EQ(read("out/hidden/" + os::stem_of(name) + ".in").size(), 3'000'000) << name;
        EXPECT_THAT(read("out/hidden/" + os::stem_of(name) + ".ans"), testing::EndsWith("\n"));
    }
}

TEST_F(Authoring, VerifyWarnsOfWhatAWordProcessorPutIntoTests) {
    const auto said = [&](const std::string& yaml) {
        const Reply reply = judge({"verify", write("p.yaml", "format: 1\n" + yaml)});
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        return reply.all();
    };
    EXPECT_THAT(
        said("tests: [{input: a, output: “a”}, {input: b, output: −4}, {input: c, output: 1\u00a02}]"),
        AllOf(HasSubstr("curly quote"), HasSubstr("typographic minus"), HasSubstr("typographic space")));
    EXPECT_THAT(said("tests: [{input: “a”, output: “A”}, {input: b, output: 합은 3}]"),
                Not(HasSubstr("word processor")));
    write("length.py", "print(len(input()))");
    EXPECT_THAT(said("reference: length.py\ntests: [{input: −5 2}]"), HasSubstr("the input of test"));
    write("quote.py", "print('“a”')");
    EXPECT_THAT(said("reference: quote.py\ntests: [{input: a, output: “a”}]"),
                Not(HasSubstr("word processor")));
}

TEST_F(Authoring, VerifyFailsWhenAStatementsPictureIsMissing) {
    write("p.yaml", "format: 1\ntests: [{input: 1 2, output: 3}]");
    write("p.md", "Add them.");
    write("p.ko.md", "![그림](sum.png)");
    const Reply reply = judge({"verify", "p.yaml"});
    EXPECT_NE(reply.exit_status, 0);
    EXPECT_THAT(reply.all(), HasSubstr("p.ko.md: error: the picture 'sum.png' is missing"));
    write("sum.png", "picture");
    EXPECT_EQ(judge({"verify", "p.yaml"}).exit_status, 0);
}

TEST_F(Authoring, WhatAKilledRunUnpackedIsRemovedByTheNext) {
    os::make_folders(path("tmp"));
    environment = {"TMPDIR=" + path("tmp")};
    write("p.zip", zip_of({{"1.in", "1 2\n"}, {"1.out", "3\n"}}));
    write("slow.py", "import time; time.sleep(20)");
    const auto unpacked = [&] { return os::expand(path("tmp"), "judge-unpacked*/1.in"); };
    {
        const os::ChildProcess killed(call({"run", "p.zip", "slow.py"}));
        ASSERT_TRUE(eventually([&] { return !unpacked().empty(); }));
    }
    ASSERT_EQ(unpacked().size(), 1);
    EXPECT_THAT(run(one_test("1 2", "3"), "sum.c"), Gets("AC"));
    EXPECT_THAT(unpacked(), IsEmpty());
}

}  // namespace
}  // namespace judge::test
