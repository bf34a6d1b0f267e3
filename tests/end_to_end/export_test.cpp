#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Exports : public Judge {
protected:
    Exports() {
        write("sum.c", sum_in_c);
        write("sum.md", "Add them.");
        write("sum.yaml",
              "format: 1\ninput: [line: {a: 61234..69999, b: 1..9}]\nreference: sum.c\nsamples: [{input: "
              "66666 1}]\nforbid: [goto]\n");
        write("twice.yaml",
              "format: 1\nfunction: {parameters: {a: {length: 1..3, of: 1..9}}, returns: int}\nsamples: "
              "[{arguments: [[4]], returns: 8}]\n"
              "groups: [{name: g, scoring: all-or-nothing, tests: [{arguments: [[1]], returns: 2}, "
              "{arguments: [[2]], returns: 4}]}]");
        write("a.yaml",
              "format: 1\nseed: the secret seed\ndue: 2027-03-14 23:59 Asia/Seoul\nlate: {per_day: 10%}\n"
              "problems: [{problem: sum.yaml, points: 60}, {problem: twice.yaml, points: 40}]\n");
    }

    void export_to(const std::string& target, const std::string& out) {
        const Reply reply = judge({"export", "a.yaml", "--to", target, "--out", out});
        ASSERT_EQ(reply.exit_status, 0) << reply.all();
    }

    /// Runs a script of an export where the judge would have run.
    Reply run_script(const std::string& script, const std::string& from = "") {
        os::ChildProcess::Setup setup = call({});
        setup.arguments.back() = path(script);
        setup.folder = path(from);
        return {os::capture(setup, 300s)};
    }
};

TEST_F(Exports, TheGradescopeZipGradesInAContainerAndKeepsTestsHidden) {
    export_to("gradescope", "autograder.zip");
    const os::Fd zip = os::open_user_file(path("autograder.zip"));
    for (os::ArchiveReader reader(zip); const auto entry = reader.next();)
        write("top/source/" + entry->name, *reader.contents(1_GiB), 0755);
    ASSERT_TRUE(os::exists(path("top/source/setup.sh")));
    os::make_folders(path("top/results"));
    write("top/submission/sum.py",
          encoded_as(
              "CP949",
              "# 합\nline = input()\nprint(sum(map(int, line.split())) if line != '61234 1' else line * 2)"));
    write("top/submission/twice.cpp",
          "#include <vector>\nint solution(std::vector<int> a) { return 2 * a[0]; }");
    write(
        "top/submission_metadata.json",
        R"({"created_at": "2027-03-14T08:00:00.123456-08:00", "users": [{"id": 5, "email": "a@example.org"}]})");
    environment = {"AUTOGRADER=" + path("top")};
    setting.traits = {"no-namespaces", "no-cgroups"};
    const Reply reply = run_script("top/source/run_autograder");
    ASSERT_EQ(reply.exit_status, 0) << reply.all();
    const json results = json::parse(read("top/results/results.json"));
    EXPECT_THAT(column(results["tests"], "status"), ElementsAre("failed", "passed"));
    EXPECT_THAT(column(results["tests"], "output_format"), Each("text"));
    EXPECT_EQ(results["tests"][1]["score"], 36);
    EXPECT_EQ(results["tests"][1]["extra_data"]["isolation"], "restricted");
    EXPECT_THAT(results["score"].get<double>(), AllOf(testing::Gt(70), testing::Lt(90)));
    EXPECT_THAT(results.dump(), Not(HasSubstr("61234")));

    environment.push_back("JUDGE_LANGUAGES=" +
                          write("l.yaml", "format: 1\nlanguages: {python: {tool: {names: no-such-python}}}"));
    EXPECT_EQ(run_script("top/source/run_autograder").exit_status, 3);
    EXPECT_FALSE(os::exists(path("top/results/results.json")));
}

TEST_F(Exports, TheClassroom50HookWritesItsResult) {
    export_to("classroom50", "hook");
    write("repo/sum.c", sum_in_c);
    write("repo/twice.py", "def solution(a): return 2");
    const std::string commit =
        "git init -q && git add . && git -c user.name=x -c user.email=x@example.org commit -qm work";
    ASSERT_EQ(os::capture({{"/bin/sh", "-c", commit},
                           Strings{"PATH=/usr/bin", "GIT_COMMITTER_DATE=2027-03-01T09:00:00+09:00"},
                           path("repo")},
                          60s)
                  .exit_status,
              0);
    environment = {"CLASSROOM=cs101", "ASSIGNMENT=week3", "COMMIT_URL=commit"};
    const Reply reply = run_script("hook/autograder.py", "repo");
    ASSERT_EQ(reply.exit_status, 0) << reply.all();
    json result = json::parse(read("repo/result.json"));
    EXPECT_THAT(column(result["tests"], "passed"), ElementsAre("true", "false"));
    result.erase("tests");
    EXPECT_EQ(result, (json{{"schema", "classroom50/result/v1"},
                            {"score", 60},
                            {"max-score", 100},
                            {"classroom", "cs101"},
                            {"assignment", "week3"},
                            {"submission", ""},
                            {"commit", "commit"},
                            {"release", ""},
                            {"review", "commit"},
                            {"datetime", "2027-03-01T00:00:00Z"}}));
}

TEST_F(Exports, TheStudentPackHasOnlyStatementsAndSamples) {
    export_to("classroom50", "pack");
    export_to("student", "pack");
    const Strings files = os::user_files_below(path("pack"), 1000);
    EXPECT_THAT(files, ElementsAre("README.md", "sum/problem.yaml", "sum/sum.md", "sum/tests/samples/01.ans",
                                   "sum/tests/samples/01.in", "twice/problem.yaml",
                                   "twice/tests/samples/01.ans", "twice/tests/samples/01.in"));
    for (const std::string& file : files) EXPECT_THAT(read("pack/" + file), Not(HasSubstr("secret")));
    EXPECT_THAT(run("pack/sum", "sum.c"), Gets("AC"));
    write("jumps.c", replace_all(sum_in_c, "return 0;", "goto end; end: return 0;"));
    EXPECT_THAT(run("pack/sum", "jumps.c"), Gets("CE", "forbids 'goto'"));
    write("twice.js", "const solution = (a) => 2 * a[0]");
    EXPECT_THAT(run("pack/twice", "twice.js"), Gets("AC"));
    EXPECT_EQ(judge({"export", "a.yaml", "--to", "student", "--out", "."}).exit_status, 2);
}

}  // namespace
}  // namespace judge::test
