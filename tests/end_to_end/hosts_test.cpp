#include <fcntl.h>

#include <csignal>
#include <deque>
#include <thread>

#include "judge/common/os/files.hpp"
#include "judge/common/os/host.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/ordinary_user.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

class Hosts : public Judge {
protected:
    json add_up(const Strings& flags = {}) {
        write("sum.c", sum_in_c);
        return run(one_test("1 2", "3"), "sum.c", flags);
    }
};

/// A cgroup below the test's own, and a way to start the judge inside it.
class OwnCgroup {
public:
    explicit OwnCgroup(const char* controller) {
        const auto place = os::own_cgroup(controller);
        if (!place || geteuid() != 0) return;
        path = place->folder + "/judge-test-" + std::to_string(getpid());
        if (mkdir(path.c_str(), 0755) != 0) path.clear();
    }
    OwnCgroup(const OwnCgroup&) = delete;
    OwnCgroup& operator=(const OwnCgroup&) = delete;
    ~OwnCgroup() {
        if (!path.empty()) eventually([&] { return rmdir(path.c_str()) == 0; }, 5s);
    }

    Reply judge(os::ChildProcess::Setup setup) const {
        setup.arguments.insert(setup.arguments.begin(),
                               {"/bin/sh", "-c", R"(echo $$ > "$0/cgroup.procs" && exec "$@")", path});
        return {os::capture(setup, 300s)};
    }

    std::string path;
};

TEST_F(Hosts, ARefusalAfterTheNamespacesAreMadeFallsBackToRestricted) {
    setting.traits = {"no-mounts"};
    EXPECT_EQ(add_up()["isolation"], "restricted");
    if (geteuid() != 0) return;
    setting.traits = {"no-id-map"};
    const json result = add_up();
    EXPECT_THAT(result, Gets("AC"));
    EXPECT_EQ(result["isolation"], "restricted");
}

TEST_F(Hosts, WithNoLevelToBeHadItRefusesAndOffersNoSandbox) {
    const Workspace bare({{"user", "no-namespaces", "no-landlock"}});
    bare.write("sum.c", sum_in_c);
    const Reply refused = bare.judge({"run", bare.one_test("1 2", "3"), "sum.c"});
    EXPECT_EQ(refused.exit_status, 3);
    EXPECT_THAT(refused.errors,
                AllOf(HasSubstr("--no-sandbox"), HasSubstr("Landlock"), HasSubstr("namespaces")));
    const json trusted = bare.run("one.yaml", "sum.c", {"--no-sandbox"});
    EXPECT_THAT(trusted, Gets("AC"));
    EXPECT_EQ(trusted["isolation"], "none");
    const Reply doctor = bare.judge({"doctor", "--json"});
    EXPECT_EQ(doctor.exit_status, 1);
    EXPECT_EQ(doctor.json()["isolation"], "none");
    EXPECT_THAT(column(doctor.json()["guarantees"], "holds"),
                testing::Contains("false").Times(testing::Ge(6)));
}

TEST_F(Hosts, LimitsHoldWithNoSandbox) {
    for (const auto& [how, verdict] :
         {std::pair("heap 800", "MLE"), {"spin 9000", "TLE"}, {"print 4000", "OLE"}}) {
        EXPECT_THAT(run(one_test(how, "ok", "limits: {time: 1s, memory: 64MiB}"), program("limits.c"),
                        {"--no-sandbox"}),
                    Gets(verdict));
    }
}

TEST_F(Hosts, TheJobCountRespectsAffinity) {
    setting.traits = {"one-core"};
    EXPECT_EQ(judge({"doctor", "--json", "--jobs", "8"}).json()["jobs"], 1);
}

TEST_F(Hosts, AProgramStarvedOfItsCoreIsNotTimedOut) {
    setting.traits = {"one-core"};
    // Twelve rivals on the judge's one core stretch 150 ms of work past the wall-clock limit of 1.6 s.
    os::ChildProcess::Setup setup = call({"run", one_test("spin 150", "ok", "limits: {time: 300ms}"),
                                          program("limits.c"), "--json", "--no-cache"});
    ASSERT_EQ(os::capture(setup, 60s).exit_status, 0);
    os::ChildProcess judge(setup);
    std::deque<os::ChildProcess> rivals;
    cpu_set_t core{};
    ASSERT_TRUE(eventually(
        [&] { return sched_getaffinity(judge.id(), sizeof core, &core) == 0 && CPU_COUNT(&core) == 1; }));
    for (int i = 0; i < 12; ++i) {
        rivals.emplace_back(
            os::ChildProcess::Setup{{"/bin/bash", "-c", "while ((SECONDS < 60)); do :; done"}});
        sched_setaffinity(rivals.back().id(), sizeof core, &core);
    }
    EXPECT_EQ(judge.wait(), 0);
}

TEST_F(Hosts, AMachineThatStandsStillInMidRunChangesNoVerdict) {
    os::ChildProcess judge(call(
        {"run", one_test("spin 400", "ok", "limits: {time: 600ms}"), program("limits.c"), "--no-cache"}));
    ASSERT_TRUE(eventually([&] { return !processes_below(judge.id(), "main").empty(); }));
    const std::vector<int> all = processes_below(judge.id());
    for (const int process : all) kill(process, SIGSTOP);
    std::this_thread::sleep_for(3s);  // past the wall-clock limit of 2.2 s
    for (const int process : all) kill(process, SIGCONT);
    EXPECT_EQ(judge.wait(), 0);
}

TEST_F(Hosts, AProgramKilledFromOutsideIsRunAgain) {
    os::ChildProcess judge(call({"run", one_test("sleep 700", "ok"), program("limits.c"), "--no-cache"}));
    std::vector<int> program;
    ASSERT_TRUE(eventually([&] { return !(program = processes_below(judge.id(), "main")).empty(); }));
    kill(program[0], SIGKILL);
    EXPECT_EQ(judge.wait(), 0);
}

TEST_F(Hosts, AFullDiskIsAJudgeErrorAndIsNotCached) {
    if (geteuid() != 0) GTEST_SKIP() << "needs root, to mount";
    const os::TemporaryFolder small(os::parent_of(folder()) + "/small-");
    write("big.c", "char big[8 << 20] = {1};\nint main(int n, char** v) { return big[n]; }\n");
    for (const char* level : {"no-cgroups", "no-namespaces"}) {
        setting.traits = {level, "small-disk=" + small.path()};
        environment = {"TMPDIR=" + small.path()};
        EXPECT_THAT(run(one_test("", ""), "big.c"), Gets("JE")) << level;
    }
    EXPECT_THAT(run(one_test("files 1", "ok"), program("limits.c")), Gets("JE", "disk"));
    environment = {"JUDGE_CACHE=" + small.path()};
    EXPECT_THAT(run(one_test("", ""), "big.c"), Gets("JE", "No space left"));
    environment.clear();
    EXPECT_THAT(run(one_test("", ""), "big.c"), Gets("AC"));
    EXPECT_THAT(run(one_test("files 1", "ok"), "limits.c"), Gets("AC"));
}

TEST_F(Hosts, AHostOutOfMemoryIsAJudgeErrorAndIsNotCached) {
    const OwnCgroup small("memory");
    if (small.path.empty() || !os::try_write(small.path + "/memory.limit_in_bytes", "200M"))
        GTEST_SKIP() << "needs a v1 memory cgroup";
    const std::string problem = one_test("heap 400", "ok", "limits: {time: 9s, memory: 512MiB}");
    for (const Strings& traits : {Strings{}, Strings{"no-cgroups"}}) {
        setting.traits = traits;
        const json result = small.judge(call({"run", problem, program("limits.c"), "--json"})).json();
        EXPECT_THAT(result, Gets("JE", "ran out of memory"));
        EXPECT_TRUE(result["score"].is_null());
        EXPECT_THAT(run(problem, "limits.c"), Gets("AC"));
    }
}

TEST_F(Hosts, AnotherRunsKillForMemoryCostsThisOneNothing) {
    const OwnCgroup small("memory");
    if (small.path.empty() || !os::try_write(small.path + "/memory.limit_in_bytes", "200M"))
        GTEST_SKIP() << "needs a v1 memory cgroup";
    const Workspace other;
    const auto hog =
        other.call({"run", other.one_test("heap 400", "ok", "limits: {time: 9s, memory: 512MiB}"),
                    other.program("limits.c")});
    const std::jthread kills([&](const std::stop_token& stop) {
        for (int round = 0; round < 100 && !stop.stop_requested(); ++round) small.judge(hog);
    });
    EXPECT_THAT(run(one_test("sleep 1500", "ok", "limits: {processes: 2}"), program("limits.c")), Gets("AC"));
}

TEST_F(Hosts, ADelegatedCgroupIsUsedAndLeftAsItWas) {
    const OwnCgroup delegated("");
    if (delegated.path.empty()) GTEST_SKIP() << "needs root and cgroup v2";
    const Workspace user(Setting::named("user"));
    const Strings arguments{"run", user.one_test("ignored-children 20", "ok", "limits: {processes: 4}"),
                            user.program("limits.c"), "--json"};
    EXPECT_EQ(delegated.judge(user.call(arguments)).json()["accounting"], "sampling");
    for (const char* part : {"", "/cgroup.procs"})
        ASSERT_EQ(chown((delegated.path + part).c_str(), ordinary_user, ordinary_user), 0);
    const json result = delegated.judge(user.call(arguments)).json();
    EXPECT_EQ(result["accounting"], "cgroup-cpu");
    EXPECT_GE(result["tests"][0]["time_ms"], 12 * 20);
    EXPECT_THAT(os::expand(delegated.path, "*/"), IsEmpty());
}

TEST_F(Hosts, ALanguageThatIsNotInstalledIsAJudgeErrorThatNamesThePackage) {
    environment = {"PATH=" + folder()};
    write("A.java", "class A {}");
    const Reply reply = judge({"run", one_test("", ""), "A.java", "--json"});
    EXPECT_EQ(reply.exit_status, 3);
    EXPECT_THAT(reply.json(), Gets("JE", "default-jdk-headless"));
    EXPECT_TRUE(reply.json()["score"].is_null());
}

TEST_F(Hosts, ACompilerThatNeverFinishesIsACompileErrorThatNamesTheLimit) {
    write("slow.cpp", R"(
constexpr long spin(long seed) { for (int i = 0; i < 1000; ++i) for (int j = 0; j < 100; ++j) seed += i ^ j; return seed; }
#define A static_assert(spin(__COUNTER__));
#define B A A A A A A A A A A
#define C B B B B B B B B B B
#define D C C C C C C C C C C
D D D D D D D D D D
int main() {})");
    EXPECT_THAT(run(one_test("", ""), "slow.cpp"), Gets("CE", "time limit of 30 s"));
}

TEST_F(Hosts, ALimitInheritedFromTheShellIsNotChargedToTheStudent) {
    const Workspace user(Setting::named("user"));
    user.write("big.cpp",
               "#include <regex>\nint main() { return std::regex_match(\"a\", std::regex(\"b\")); }");
    for (const auto& [limit, source, input] :
         {std::tuple("-s 8192", "limits.c", "recurse 1000000"), {"-v 150000", "big.cpp", ""}}) {
        user.program("limits.c");
        os::ChildProcess::Setup setup =
            user.call({"run", user.one_test(input, *input != 0 ? "ok" : ""), source, "--json"});
        setup.arguments.insert(setup.arguments.end() - 5,
                               {"/bin/bash", "-c", std::string("ulimit ") + limit + R"( && exec "$0" "$@")"});
        EXPECT_THAT(Reply{os::capture(setup, 300s)}.json(), Gets("JE", "ulimit")) << limit;
        EXPECT_THAT(user.run("one.yaml", source), Gets("AC")) << limit;
    }
}

TEST_F(Hosts, OnlyACompilerThatIsReallyBrokenIsAJudgeError) {
    write("liar.cpp", R"(static_assert(false, "\ngcc: fatal error: Killed signal terminated program");)");
    EXPECT_THAT(run(one_test("", ""), "liar.cpp"), Gets("CE"));
    environment = {
        "JUDGE_LANGUAGES=" +
        write("l.yaml", "format: 1\nlanguages: {c: {compile: '{tool} {sources} -o main -lmissing'}}")};
    EXPECT_THAT(add_up(), Gets("JE", "even a trivial program"));
}

}  // namespace
}  // namespace judge::test
