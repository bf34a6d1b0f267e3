#include <fmt/core.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Timeouts : public Judge {
protected:
    /// Six tests, whose answers are their inputs, 1 to 6.
    void write_problem(const std::string& more) {
        std::string problem = "format: 1\n" + more + "\ntests:\n";
        for (int test = 1; test <= 6; ++test) problem += fmt::format("- {{input: {0}, output: {0}}}\n", test);
        write("p.yaml", problem);
    }

    /// Echoes its number, after using so many milliseconds of CPU time.
    static std::string taking(const std::string& milliseconds) {
        return "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n);"
               "while (clock() < (" +
               milliseconds + ") * 1000); printf(\"%d\", n); }";
    }

    Reply grade(Strings flags = {}) {
        flags.insert(flags.begin(), {"grade", "p.yaml", "in", "--out", "out", "--json"});
        return judge(flags);
    }

    static int limit_in(const json& result) { return result["made_by"]["time_limit_ms"]; }
};

TEST_F(Timeouts, TestsAfterTheLastAllowedTimeoutAreSkippedAndSaySo) {
    write_problem("limits: {time: 50ms, max_timeouts: 2}");
    write("slow.c", taking("n % 2 ? 0 : 5000"));
    for (const char* jobs : {"1", "2"}) {
        const json result = run("p.yaml", "slow.c", {"--jobs", jobs, "--no-cache"});
        EXPECT_EQ(verdicts(result), "AC TLE AC TLE null null");
        EXPECT_NEAR(result["score"], 33.33, 0.01);
        EXPECT_THAT(result["tests"][4]["student_message"], HasSubstr("stopped at timeout number 2"));
    }
    EXPECT_EQ(verdicts(run("p.yaml", "slow.c", {"--max-timeouts", "1"})), "AC TLE null null null null");
    write("in/ann/slow.c", read("slow.c"));
    const std::string page = grade({"--feedback-language", "ko"}).json()["students"][0]["feedback"];
    EXPECT_THAT(read("out/" + page), HasSubstr("시간 초과가 2번"));

    write_problem("limits: {time: 50ms}");
    EXPECT_EQ(verdicts(run("p.yaml", "slow.c")), "AC TLE AC TLE AC TLE");
}

TEST_F(Timeouts, AnAutomaticLimitComesFromTheReferenceForEachLanguage) {
    write("quick.c", taking("0"));
    write("slow.c", taking("n == 6 ? 205 : 0"));
    write("main.py", "print(input())");
    write_problem("limits: {time: auto}\nreference: quick.c");
    EXPECT_EQ(limit_in(run("p.yaml", "quick.c")), 500);
    EXPECT_EQ(limit_in(run("p.yaml", "main.py")), 3500);
    // What students may not do, the reference may.
    write_problem("limits: {time: auto}\nreference: slow.c\nlanguages: [python]\nforbid: [printf]");
    EXPECT_THAT((limit_in(run("p.yaml", "main.py")) - 2000) / 3, AllOf(testing::Ge(1100), testing::Lt(2000)));

    write("large.py", "x = b'x' * 99_000_000\nprint(input())");
    write_problem("limits: {time: auto, memory: 16MiB}\nreference: large.py");
    EXPECT_THAT(judge({"run", "p.yaml", "quick.c"}).errors, HasSubstr("'time: auto' gives no limit"));
    write_problem("limits: {time: auto}");
    EXPECT_THAT(judge({"run", "p.yaml", "quick.c"}).errors,
                HasSubstr("needs a reference, so the limit is 2 s"));
    EXPECT_THAT(judge({"run", "p.yaml", "quick.c", "--time-limit", "auto"}).errors,
                HasSubstr("has no reference"));
}

TEST_F(Timeouts, ASuitesVisibleTestsCountForAnAutomaticLimit) {
    write("test_work.py",
          "import unittest, work\nclass T(unittest.TestCase):\n    def test_long(self): work.spin(0.7)\n    "
          "def test_short(self): work.spin(0)\n");
    const std::string source =
        "import time\ndef spin(seconds):\n    end = time.process_time() + seconds\n    while "
        "time.process_time() < end: pass\n";
    write("own/work.py", source);
    write("p.yaml",
          "format: 1\nlimits: {time: auto}\nsuite: test_work.py\nreference: own/work.py\nmarks: [{tests: "
          "'*long*', visible: true}]");
    EXPECT_GE(limit_in(graded("p.yaml", "in/work.py", source)), 5000);
}

TEST_F(Timeouts, ARegradeKeepsTheRecordedLimitUnlessTheReferenceHasOutgrownIt) {
    write_problem("limits: {time: auto}\nreference: own.c");
    write("in/ann/main.c", taking("0"));
    const auto limit_with = [&](const std::string& milliseconds, const Strings& flags = {}) {
        write("own.c", taking("n == 6 ? " + milliseconds + " : 0"));
        cache = path("cache" + milliseconds);
        return limit_in(grade(flags).json()["students"][0]["problems"][0]["result"]);
    };
    const int first = limit_with("125");
    EXPECT_GE(first, 700);
    EXPECT_EQ(json::parse(read("out/results.json"))["problems"][0]["automatic_time_ms"], first);
    EXPECT_EQ(limit_with("0"), first);
    EXPECT_EQ(limit_with("180"), first);
    EXPECT_EQ(limit_with("600", {"--student", "ann"}), first);
    EXPECT_GT(limit_with("600"), 3000);
    EXPECT_THAT(read("out/results.json"), HasSubstr("the reference now takes much longer"));
}

TEST_F(Timeouts, TheTeacherIsToldWhatToSetWhenTimeoutsTookMostOfTheTime) {
    write_problem("limits: {time: 100ms}");
    write("in/ann/main.c", taking("0"));
    EXPECT_THAT(grade().errors, Not(HasSubstr("timeouts")));
    write("in/bo/main.c", taking("5000"));
    EXPECT_THAT(grade().errors,
                AllOf(HasSubstr("6 timeouts took most"), HasSubstr("limits: {max_timeouts: 3}")));
    EXPECT_THAT(grade({"--max-timeouts", "5"}).errors, Not(HasSubstr("timeouts")));
}

TEST_F(Timeouts, ANewProblemHasBothKeysAndAnExportKeepsWhatTheyCameTo) {
    judge({"new", "sum"});
    EXPECT_THAT(read("sum/problem.yaml"), AllOf(HasSubstr("time: auto"), HasSubstr("max_timeouts: 3")));
    write("own.c", taking("0"));
    write_problem(
        "limits: {time: auto, max_timeouts: 3}\nreference: own.c\nsamples: [{input: 7, output: 7}]");
    const Reply reply = judge({"export", "--to", "student", "p.yaml", "--out", "pack"});
    ASSERT_EQ(reply.exit_status, 0) << reply.all();
    EXPECT_THAT(read("pack/p/problem.yaml"), AllOf(HasSubstr("time: 500ms"), HasSubstr("max_timeouts: 3")));
}

}  // namespace
}  // namespace judge::test
