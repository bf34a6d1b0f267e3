#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <deque>
#include <thread>

#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/toolchain.hpp"
#include "judge/kit/random.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

using test::Workspace;

std::vector<std::string> available_settings() {
    return geteuid() == 0 ? Strings{"root", "user", "root-container", "user-container"}
                          : Strings{"user", "user-container"};
}

std::size_t sandbox_cgroups() {
    std::size_t count = 0;
    for (const char* controller : {"", "cpuacct", "memory"}) {
        const auto place = os::own_cgroup(controller);
        if (place)
            count += os::expand(place->folder, "judge-sandbox-*/").size() +
                     os::expand(place->folder, "judge-sandbox-*/*/").size();
    }
    return count;
}

/// What this process and those below it hold.
struct Holdings {
    std::size_t processes = 0;
    std::size_t descriptors = 0;
    std::size_t mounts = 0;
    std::size_t cgroups = sandbox_cgroups();
    std::size_t memory_kib = 0;

    static Holdings measure() {
        std::this_thread::sleep_for(200ms);  // supervisors clean up after they report
        Holdings held;
        std::vector<int> all = test::processes_below(getpid());
        all.push_back(getpid());
        for (const int process : all) {
            const std::string proc = fmt::format("/proc/{}/", process);
            ++held.processes;
            held.descriptors += os::names_in(proc + "fd").size();
            held.mounts += split(os::try_read(proc + "mountinfo").value_or(""), '\n').size();
            held.memory_kib +=
                os::number_after(os::try_read(proc + "status").value_or(""), "RssAnon:").value_or(0);
        }
        return held;
    }

    void print(const char* when) const {
        fmt::print("  {:<22} {} processes, {} descriptors, {} mounts, {} cgroups, {} KiB\n", when, processes,
                   descriptors, mounts, cgroups, memory_kib);
    }
};

bool leaks_in(const std::string& setting) {
    const Workspace space(test::Setting::named(setting));
    // The spawner, and so the whole sandbox, starts in the setting.
    const std::string spawner =
        space.write("spawner", "#!/bin/sh\nexec " + join(space.call({}).arguments, " ") + " \"$@\"\n", 0755);
    exec::Executor executor({.cache_folder = space.path("cache"), .sandbox = {.spawner = spawner}});
    const Languages& languages = formats::load_languages();
    toolchain::Toolchain toolchain(executor, languages);
    const auto program =
        toolchain.build(toolchain::read_submission(space.path(space.program("limits.c")), languages, nullptr))
            .program;
    // An init process stays for a program of one process, and goes after any other.
    const evaluate::JudgePrograms standard{&task_types::type_of({})};
    const std::vector<evaluate::PreparedProblem> problems{
        {{.limits = {.memory = 8_MiB, .output = 64_KiB, .processes = 1}}, {}, standard},
        {{.limits = {.memory = 8_MiB, .output = 64_KiB, .processes = 2}}, {}, standard}};
    const std::vector<std::pair<std::string, Verdict>> kinds{{"nothing 0", Verdict::AC},
                                                             {"null 0", Verdict::RE},
                                                             {"heap 10", Verdict::MLE},
                                                             {"print 1", Verdict::OLE},
                                                             {"nest 3", Verdict::AC}};
    std::atomic<int> mismatches = 0;
    const auto run = [&](std::size_t count) {
        executor.for_each(count, [&](std::size_t i) {
            const auto& [input, verdict] = kinds[i % kinds.size()];
            const Verdict got = evaluate::run_test_uncached(*program, problems[i / 50 % 2],
                                                            {store::Blob(input), store::Blob("ok")})
                                    .verdict;
            const bool is_allowed =
                got == verdict ||
                (input == "nest 3" && got == Verdict::OLE);  // it leaves a folder that cannot be measured
            mismatches += is_allowed ? 0 : 1;
        });
        return Holdings::measure();
    };
    fmt::print("{} ({}):\n", setting, to_string(executor.protection().isolation()));
    const Holdings before = run(500);
    const Holdings after = run(20'000);
    before.print("after 500 runs:");
    after.print("after 20,000 more:");
    fmt::print("  {} unexpected verdicts\n", mismatches.load());
    return mismatches == 0 && after.processes == before.processes &&
           after.descriptors == before.descriptors && after.mounts == before.mounts &&
           after.cgroups == before.cgroups && after.memory_kib <= before.memory_kib + 512;
}

}  // namespace

bool fairness() {
    std::deque<os::ChildProcess> rivals;
    while (std::ssize(rivals) < 2L * os::host_capacity().cores) {
        rivals.emplace_back(
            os::ChildProcess::Setup{{"/bin/bash", "-c", "while ((SECONDS < 3000)); do :; done"}});
    }
    bool is_fair = true;
    for (const std::string setting : {"user", "user-container"}) {
        const Workspace space(test::Setting::named(setting));
        std::string problem = "format: 1\nlimits: {time: 400ms}\ntests:\n";
        for (int i = 0; i < 200; ++i) problem += "- {input: spin 200, output: ok}\n";
        space.write("p.yaml", problem);
        const auto result = space.run("p.yaml", space.program("limits.c"), {"--no-cache"});
        int failures = 0;
        int longest = 0;
        for (const auto& one : result["tests"]) {
            failures += one["verdict"] == "AC" ? 0 : 1;
            longest = std::max(longest, one["wall_ms"].get<int>());
        }
        fmt::print(
            "{}: {} false TLE in {} runs of 200 ms under a 400 ms limit, beside {} busy processes; longest "
            "wall time {} ms\n",
            setting, failures, result["tests"].size(), rivals.size(), longest);
        is_fair = is_fair && failures == 0 && result["tests"].size() == 200;
    }
    return is_fair;
}

bool leaks() {
    bool is_tight = true;
    for (const std::string& setting : available_settings()) {
        // This process plays the judge, so it has to be the same user as the sandbox.
        if (geteuid() != 0 || setting.starts_with("root")) is_tight = leaks_in(setting) && is_tight;
    }
    return is_tight;
}

bool kills() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // so that any survivor stays below this process
    kit::Random random(1);
    int faults = 0;
    for (const std::string& setting : available_settings()) {
        Workspace space(test::Setting::named(setting));
        space.write("p.yaml",
                    "format: 1\nreference: first.c\nlimits: {processes: 4}\nrandom: 12\ninput: [{list: "
                    "{length: 9000, of: 1..999}}]");
        space.write("first.c",
                    "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int a; if (fork() == 0) "
                    "return sleep(20);"
                    "usleep(9000); return scanf(\"%d\", &a) < 1 || printf(\"%d\", a) < 0; }");
        space.write("wrong.c", replace_all(space.read("first.c"), "\", a)", "\", a % 500)"));
        space.cache = space.path("clean");
        const Stopwatch whole_run;
        const auto expected = space.run("p.yaml", "wrong.c");
        const auto duration = static_cast<std::int64_t>(whole_run.seconds() * 1e6);
        int survivors = 0;
        int wrong_results = 0;
        int in_mid_run = 0;
        constexpr int rounds = 50;
        for (int round = 0; round < rounds; ++round) {
            space.cache = space.path("cache-" + std::to_string(round));
            os::ChildProcess judge(space.call({"run", "p.yaml", "wrong.c"}));
            std::this_thread::sleep_for(Duration(random.between(0, duration)));
            kill(judge.id(), SIGKILL);
            in_mid_run += judge.wait() == -SIGKILL ? 1 : 0;
            survivors += test::eventually([] { return test::processes_below(getpid()).empty(); }, 2s) ? 0 : 1;
            while (waitpid(-1, nullptr, WNOHANG) > 0) {
            }
            const auto next = space.run("p.yaml", "wrong.c");
            wrong_results +=
                next["score"] == expected["score"] && next["made_by"] == expected["made_by"] ? 0 : 1;
        }
        fmt::print(
            "{}: {} kills, {} in mid-run; {} left a process, {} misled the next run, {} cgroups remain\n",
            setting, rounds, in_mid_run, survivors, wrong_results, sandbox_cgroups());
        faults += survivors + wrong_results + static_cast<int>(sandbox_cgroups()) +
                  (expected["verdict"] == "WA" ? 0 : 1);
    }
    return faults == 0;
}

}  // namespace judge::bench
