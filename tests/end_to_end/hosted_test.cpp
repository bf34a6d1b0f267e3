#include "judge/common/os/paths.hpp"
#include "judge/kit/random.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class HostedGraders : public Judge {
protected:
    HostedGraders() {
        write("sum.yaml",
              "format: 1\nsamples: [{input: 1 2, output: 3}]\ntests: [{input: 61234 1, output: 61235}]");
        write("repo/sum.py", "print(sum(map(int, input().split())))");
    }

    void assign(const std::string& more) {
        write("a.yaml", "format: 1\nproblems: [{problem: sum.yaml}]\n" + more);
    }

    json graded_on(const std::string& host, const std::string& users = R"([{"sid": "ann"}])") {
        const Reply reply = judge({"hosted", host, "a.yaml", "repo", "--out", "result.json", "--feedback",
                                   "body.md", "--metadata", write("m.json", "{\"users\": " + users + "}")});
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        return json::parse(read("result.json"));
    }

    Reply export_hook() { return judge({"export", "a.yaml", "--to", "classroom50", "--out", "hook"}); }

    os::CapturedOutput shell(const std::string& command, Strings variables = {}) {
        variables.emplace_back("PATH=/usr/bin");
        return os::capture({{"/bin/sh", "-c", command}, variables, path("repo")}, 60s);
    }

    json run_hook(const Strings& variables) {
        environment = variables;
        os::ChildProcess::Setup setup = call({});
        setup.arguments.back() = path("hook/autograder.py");
        setup.folder = path("repo");
        const Reply reply{os::capture(setup, 300s)};
        EXPECT_EQ(reply.exit_status, 0) << reply.all();
        return json::parse(read("repo/result.json"));
    }
};

TEST_F(HostedGraders, Classroom50GetsTheAdjustedTotalWithinFullMarks) {
    assign(
        "adjustments: [{student: ann, problem: sum, add: 5, reason: bonus}, {student: bo, set: 0, reason: "
        "copied}, {student: cy, add: -10, reason: style}, {student: di, add: -10, reason: style}]");
    EXPECT_EQ(graded_on("classroom50")["score"], 100);
    EXPECT_THAT(read("body.md"), AllOf(HasSubstr("105 / 100"), HasSubstr("records 100 / 100")));
    const json zeroed = graded_on("classroom50", R"([{"sid": "bo"}])");
    EXPECT_EQ(zeroed["score"], 0);
    EXPECT_EQ(zeroed["tests"][0]["score"], 0);
    EXPECT_EQ(graded_on("gradescope", R"([{"sid": "cy"}, {"sid": "di"}])")["score"], 90);
}

TEST_F(HostedGraders, TheReleaseShowsAFailureAsTextAndNothingHidden) {
    assign("");
    write("repo/sum.py", "print('```\\n# @everyone', input())");
    graded_on("classroom50");
    EXPECT_THAT(read("body.md"),
                AllOf(HasSubstr("````text\n"), HasSubstr("# @everyone 1 2"), Not(HasSubstr("61234"))));
}

TEST_F(HostedGraders, ATestlibCheckersWordsAreShownOnlyWithTheTest) {
    write("check.py", "import sys\nsys.exit('no good for ' + open(sys.argv[1]).read())");
    write("sum.yaml", read("sum.yaml") + "\nchecker: {program: check.py, protocol: testlib}");
    assign("");
    EXPECT_THAT(graded_on("gradescope").dump(), AllOf(HasSubstr("no good for 1 2"), Not(HasSubstr("61234"))));
    assign("feedback: {release_tests: true}");
    EXPECT_THAT(graded_on("classroom50").dump(), HasSubstr("no good for 61234 1"));
}

TEST_F(HostedGraders, TheHookGradesTheOwnerInAnybodysCheckout) {
    assign(
        "due: 2027-03-14 23:59 UTC\nlate: {per_day: 30%}\nextensions: [{student: Ann-B, until: 2027-03-20 "
        "23:59 UTC}, {student: '99990001', until: 2027-03-20 23:59 UTC}]");
    EXPECT_THAT(export_hook().errors,
                AllOf(HasSubstr("'99990001' is a GitHub user"), Not(HasSubstr("Ann-B"))));
    EXPECT_LE(std::stol(shell("tar -czf - ../hook | wc -c").output), 10 << 20);
    write("repo/release-body.md", "Full marks!");
    EXPECT_EQ(run_hook({"OWNER=bo", "SUBMISSION_TAG=submit/2027-03-16T12-00-00Z-a1b2c3d"})["score"], 40);
    EXPECT_THAT(read("repo/release-body.md"), AllOf(HasSubstr("40 / 100"), Not(HasSubstr("Full marks!"))));
    ASSERT_EQ(
        shell("git init -q && git add sum.py && git -c user.name=x -c user.email=x@example.org commit -qm x",
              {"GIT_COMMITTER_DATE=2027-03-15T12:00:00Z"})
            .exit_status,
        0);
    const json result =
        run_hook({"OWNER=ann-b", "GITHUB_ACTOR=teacher", "GIT_TEST_ASSUME_DIFFERENT_OWNER=1"});
    EXPECT_EQ(result["score"], 100);
    EXPECT_EQ(result["datetime"], "2027-03-15T12:00:00Z");
}

TEST_F(HostedGraders, TestsThatClassroom50WouldNotFetchAreRefused) {
    kit::Random random(1);
    std::string noise(8 << 20, ' ');
    for (char& byte : noise) byte = static_cast<char>(random.between(33, 126));
    write("big.in", noise);
    write("sum.yaml", "format: 1\ntests: [{input_file: big.in, output: 1}]");
    assign("");
    const Reply reply = export_hook();
    EXPECT_EQ(reply.exit_status, 2);
    EXPECT_THAT(reply.errors, HasSubstr("Classroom 50 takes 10 MiB"));
    EXPECT_FALSE(os::exists(path("hook")));
}

}  // namespace
}  // namespace judge::test
