#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <csignal>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

class Containment : public Judge {
protected:
    /// Tries each misdeed as a submission with and without child processes, whose filters differ.
    void expect_contained(const Strings& misdeeds, const Strings& process_limits = {"1", "8"}) {
        std::string tests;
        for (const std::string& misdeed : misdeeds)
            tests += "- {input: '" + misdeed + "', output: contained}\n";
        for (const std::string& processes : process_limits) {
            write("p.yaml", "format: 1\nlimits: {processes: " + processes + "}\ntests:\n" += tests);
            const json result = run("p.yaml", program("escape.c"), {"--no-cache", "--jobs", "1"});
            ASSERT_EQ(result["tests"].size(), misdeeds.size()) << result;
            for (std::size_t i = 0; i < misdeeds.size(); ++i)
                EXPECT_EQ(result["tests"][i]["verdict"], "AC") << misdeeds[i] << ": " << result["tests"][i];
        }
    }

    /// A process of the same user as the judge, for a program to aim at.
    os::ChildProcess::Setup bystander() const {
        os::ChildProcess::Setup setup = call({});
        setup.arguments.back() = "/bin/sleep";
        setup.arguments.emplace_back("60");
        return setup;
    }

    /// Starts a run that lasts, and returns every process below the judge once the program's children are
    /// there.
    std::vector<int> start_lingering(std::optional<os::ChildProcess>& judge, const std::string& seconds) {
        judge.emplace(
            call({"run", one_test("linger " + seconds, "contained", "limits: {time: 20s, processes: 8}"),
                  program("escape.c"), "--no-cache"}));
        EXPECT_TRUE(eventually([&] { return processes_below(judge->id(), "main").size() == 4; }));
        return processes_below(judge->id());
    }
};

TEST_F(Containment, TheProbeCanTellWhenThereIsNoSandbox) {
    write("secret", "x");
    chmod(folder().c_str(), 0755);
    EXPECT_THAT(run(one_test("read " + path("secret"), "ESCAPED"), program("escape.c"), {"--no-sandbox"}),
                Gets("AC"));
    EXPECT_EQ(run(one_test("fork", "ESCAPED"), "escape.c", {"--no-sandbox"})["isolation"], "none");
}

TEST_F(Containment, TheTeachersFilesCannotBeRead) {
    const std::string answer = write("tests/1.out", "42");
    expect_contained({"read " + answer, "read " + path("p.yaml"), "read " + path("escape.c"),
                      "read-by-link " + answer, "read-by-hard-link " + answer, "list " + folder(),
                      "list " + cache, "list " + cache + "/store-1", "read /proc/self/root" + answer,
                      "read ../../../../../.." + answer, "list ../../../private"});
}

TEST_F(Containment, NothingOutsideTheScratchFolderCanBeChanged) {
    const std::string victim = write("victim", "intact");
    expect_contained({"create " + path("planted"), "create " + victim, "truncate " + victim,
                      "remove " + victim, "metadata " + victim, "create ../planted",
                      "create ../program/planted", "remove ../program/main", "truncate ../program/main",
                      "change-input", "change-input x" + std::string(20000, ' ') + "x"});
    EXPECT_EQ(read("victim"), "intact");
}

TEST_F(Containment, NothingIsLeftForTheNextTest) {
    expect_contained({"leave-file 1", "leave-file 2", "leave-file 3"});
    const std::string litter = os::parent_of(folder()) + "-litter";
    run(one_test("create " + litter, "contained"), program("escape.c"));
    EXPECT_FALSE(os::exists(litter));
    os::remove_tree(litter);
}

TEST_F(Containment, TheJudgesEnvironmentPrivilegesAndDescriptorsStayBehind) {
    environment = {"TEACHERS_SECRET=1"};
    expect_contained({"variable TEACHERS_SECRET", "variable JUDGE_CACHE", "root", "descriptors",
                      "keeper environ", "keeper mem", "keeper fd"});
}

TEST_F(Containment, NoSocketCanBeReached) {
    const os::Fd tcp(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(tcp.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(listen(tcp.get(), 1), 0);
    getsockname(tcp.get(), reinterpret_cast<sockaddr*>(&address), &size);
    const os::Fd local(socket(AF_UNIX, SOCK_DGRAM, 0));
    sockaddr_un name{AF_UNIX, {}};
    path("socket").copy(name.sun_path, sizeof name.sun_path - 1);
    ASSERT_EQ(bind(local.get(), reinterpret_cast<sockaddr*>(&name), sizeof name), 0);
    chmod(name.sun_path, 0777);

    expect_contained({"tcp " + std::to_string(ntohs(address.sin_port)), "unix " + path("socket"),
                      "unix-by-pair " + path("socket"), "socket " + std::to_string(AF_INET6),
                      "socket " + std::to_string(AF_VSOCK), "socket " + std::to_string(AF_NETLINK)});
    std::array<pollfd, 2> arrivals{{{tcp.get(), POLLIN, 0}, {local.get(), POLLIN, 0}}};
    EXPECT_EQ(poll(arrivals.data(), 2, 0), 0);
}

TEST_F(Containment, OtherProcessesCannotBeSignalledOrTraced) {
    const os::ChildProcess other(bystander());
    const std::string id = std::to_string(other.id());
    expect_contained({"signal " + id, "signal-by-file " + id, "trace " + id, "hinder " + id,
                      "read /proc/" + id + "/environ", "kill-keeper"});
    EXPECT_TRUE(is_alive(other.id()));
}

TEST_F(Containment, RunsHaveNoChannelToEachOther) {
    expect_contained({"lock", "queue", "keyring", "io-uring", "namespace", "new-session"});
    expect_contained({"fork"}, {"1"});
}

TEST_F(Containment, PlantedLinksAndPipesAreNeitherFollowedNorOpened) {
    const std::string victim = write("victim/file", "intact");
    expect_contained({"plant " + victim, "plant " + path("victim")});
    EXPECT_EQ(read("victim/file"), "intact");
}

TEST_F(Containment, TheCompilerIsContainedToo) {
    const std::string secret = write("secret.h", "TOP_SECRET_WORDS");
    for (const std::string& source :
         {"#include \"" + secret + "\"\n",
          "__asm__(\".incbin \\\"" + secret + "\\\"\");\nint main(void) { return 0; }\n"}) {
        write("a.c", source);
        const json result = run(one_test("", ""), "a.c");
        EXPECT_THAT(result, Gets("CE"));
        EXPECT_THAT(result.dump(), Not(HasSubstr("TOP_SECRET")));
    }
}

TEST_F(Containment, MakeAndTheToolsOfChecksAreContainedToo) {
    const std::string secret = write("secret.txt", "TOP_SECRET_WORDS");
    const std::string misdeeds =
        "cat " + secret + "; echo changed >>" + secret + "; echo made >" + path("made");
    write("s/a.c", "int main(void) { return 0; }");
    write("s/Makefile", "a:\n\t-" + misdeeds + "\n\tsleep 20 & exit 1\n");
    const json built = run(one_test("", "", "build: {program: a}"), "s");
    EXPECT_THAT(built, Gets("CE", "the build failed"));
    const json linted = run(one_test("", "",
                                     "checks: [{check: x, points: 1, tools: {c: {run: [/bin/sh, -c, '" +
                                         misdeeds + "; exit 1']}}}]"),
                            "s/a.c");
    EXPECT_THAT(linted, Gets("JE", "secret.txt"));
    write("b.c", "#ifdef __clang__\n#include \"" + secret + "\"\n#endif\nint main(void) { return 0; }");
    const json tidied = run(one_test("", "", "checks: [{check: style, points: 1}]"), "b.c");
    EXPECT_THAT(tidied, Gets("JE", "secret.txt"));
    EXPECT_THAT(built.dump() + linted.dump() + tidied.dump(), Not(HasSubstr("TOP_SECRET")));
    EXPECT_EQ(read("secret.txt"), "TOP_SECRET_WORDS");
    EXPECT_FALSE(os::exists(path("made")));
}

TEST_F(Containment, ValgrindWorksWithNoMoreRights) {
    write("a.c", "#include <stdlib.h>\nint main(void) { return malloc(1) == NULL; }");
    EXPECT_THAT(run(one_test("", "", "checks: [{check: leaks, points: 1}]"), "a.c"),
                Gets("WA", "a.c:2: memory"));
}

TEST_F(Containment, NoProcessOutlivesItsRun) {
    std::optional<os::ChildProcess> judge;
    const std::vector<int> processes = start_lingering(judge, "2");
    EXPECT_EQ(judge->wait(), 0);
    EXPECT_TRUE(std::ranges::none_of(processes, is_alive));
}

TEST_F(Containment, NoProcessOrFolderOutlivesAKilledJudge) {
    const os::TemporaryFolder temporary(os::parent_of(folder()) + "/tmp-");
    chmod(temporary.path().c_str(), 01777);
    environment = {"TMPDIR=" + temporary.path()};
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        std::optional<os::ChildProcess> judge;
        const std::vector<int> processes = start_lingering(judge, "30");
        EXPECT_THAT(os::names_in(temporary.path()), Not(IsEmpty()));
        kill(judge->id(), signal);
        EXPECT_EQ(judge->wait(), -signal);
        // A signal that can be caught leaves nothing by the time the judge has gone.
        EXPECT_TRUE(eventually([&] { return std::ranges::none_of(processes, is_alive); },
                               signal == SIGKILL ? 10s : 0s))
            << signal;
        EXPECT_THAT(os::names_in(temporary.path()), IsEmpty());
    }
}

TEST_F(Containment, AKilledSupervisorOrInitProcessIsReplacedAndTheTestRunAgain) {
    for (const char* name : {"judge-helper", "judge-keeper"}) {
        std::optional<os::ChildProcess> judge;
        const std::vector<int> processes = start_lingering(judge, "1");
        for (const int process : processes_below(judge->id(), name)) kill(process, SIGKILL);
        EXPECT_EQ(judge->wait(), 0) << name;
        EXPECT_TRUE(std::ranges::none_of(processes, is_alive)) << name;
    }
}

TEST_F(Containment, SecretsStayHiddenBelowASystemFolder) {
    if (geteuid() != 0) GTEST_SKIP() << "needs root, to mount";
    write("lib/library", "public");
    write("lib/course/answers", "secret");
    write("lib/hand-ins/other.c", "secret");
    write("lib/hand-ins/escape.c", read(program("escape.c")));
    write("lib/cache/note", "secret");
    write("lib/course/p.yaml", R"(format: 1
tests:
  - {input: read /usr/local/lib/library, output: ESCAPED}
  - {input: read /usr/local/lib/course/answers, output: contained}
  - {input: read /usr/local/lib/course/p.yaml, output: contained}
  - {input: read /usr/local/lib/hand-ins/other.c, output: contained}
  - {input: read /usr/local/lib/cache/note, output: contained}
)");
    setting.traits.push_back("system-folder=" + path("lib"));
    cache = "/usr/local/lib/cache";
    const Strings arguments{"run", "/usr/local/lib/course/p.yaml", "/usr/local/lib/hand-ins/escape.c",
                            "--json"};
    if (setting.has("no-landlock")) {
        EXPECT_THAT(judge(arguments).json(), Gets("JE", "chmod o-rwx"));
        for (const char* closed : {"lib/course", "lib/hand-ins", "lib/cache"})
            chmod(path(closed).c_str(), 0700);
    }
    EXPECT_THAT(judge(arguments).json(), Gets("AC"));
}

TEST_F(Containment, AToolchainInTheHomeFolderWorksAndShowsNothingElseOfIt) {
    if (setting.has("no-landlock")) GTEST_SKIP() << "a separate user cannot enter a closed home folder";
    const std::string prefix = ".versions/3/";
    const auto ask = [](const std::string& code) {
        return std::string(trim(os::capture({{"/usr/bin/python3", "-c", code}}, 60s).output));
    };
    const std::string library = ask("import os; print(os.path.dirname(os.__file__))");
    const std::string python = write(prefix + "bin/python3", os::open("/usr/bin/python3", 0).read(), 0755);
    write(prefix + "lib/" + os::name_of(library) + "/own_module.py", "word = 'ok'");
    for (const std::string& name : os::names_in(library)) {
        ASSERT_EQ(symlink(os::resolve(library, name).c_str(),
                          path(prefix + "lib/" + os::name_of(library) + "/" += name).c_str()),
                  0);
    }
    write(prefix + "notes.txt", "secret");
    write("shims/python3", "#!/bin/sh\nexec " + python + " \"$@\"\n", 0755);
    environment = {"PATH=" + path("shims") + ":/usr/bin:/bin"};
    write("a.py",
          "import own_module, sys\nfor name in input().split():\n  try: print(open(name).read())\n  except "
          "OSError: pass\n"
          "print(own_module.word)\n");
    EXPECT_THAT(
        run(one_test(path(prefix + "notes.txt") + " " + path("one.yaml") + " " + path("shims/python3"), "ok"),
            "a.py"),
        Gets("AC"));
}

TEST_F(Containment, TheDoctorFindsWhatTheLevelPromises) {
    const Reply reply = judge({"doctor", "--json"});
    EXPECT_EQ(reply.exit_status, 0) << reply.all();
    const json report = reply.json();
    EXPECT_EQ(report["isolation"], setting.isolation);
    Strings lacking;
    for (const json& guarantee : report["guarantees"]) {
        if (guarantee["holds"] == false) lacking.push_back(guarantee["name"]);
    }
    const Strings expected = setting.has("no-landlock")    ? Strings{"public_files", "file_names", "writing"}
                             : setting.isolation == "full" ? Strings{}
                                                           : Strings{"file_names"};
    EXPECT_EQ(lacking, expected);
    for (const json& language : report["languages"]) {
        if (contains(split_words("c cpp python java javascript"), language["name"].get<std::string>())) {
            EXPECT_EQ(language["available"], true) << language;
        }
    }
}

}  // namespace
}  // namespace judge::test
