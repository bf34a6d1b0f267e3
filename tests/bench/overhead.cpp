#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "judge/common/os/paths.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

/// A ready, dynamically linked a+b, and tiny tests for it.
class TinyTests : public test::Workspace {
public:
    explicit TinyTests(int tests) : count(tests) {
        write("sum.cpp",
              "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; "
              "}\n");
        shell(folder(), "g++ -O2 sum.cpp -o sum");
        for (int test = 0; test < count; ++test) {
            write(fmt::format("tests/{}.in", test), fmt::format("{} 7\n", test));
            write(fmt::format("tests/{}.out", test), fmt::format("{}\n", test + 7));
        }
    }

    void run_judge(int jobs) const {
        const Reply reply = judge({"run", "tests", "sum", "--no-cache", "--jobs", std::to_string(jobs)});
        require(reply.exit_status == 0 && contains(reply.output, "isolation: full"), reply.all());
    }

    /// With nothing but `posix_spawn`. `command` gives the words for one of the parallel loops.
    void run_bare(int loops, const std::function<Strings(int)>& command) const {
        std::vector<std::future<void>> running(loops);
        for (int loop = 0; loop < loops; ++loop) {
            running[loop] = std::async(std::launch::async, [&, loop] {
                for (int test = loop; test < count; test += loops) run_one(command(loop), test);
            });
        }
        for (std::future<void>& loop : running) loop.get();
    }

    const int count;

private:
    using Reply = test::Reply;

    void run_one(Strings command, int test) const {
        const os::Fd input = os::open(path(fmt::format("tests/{}.in", test)), O_RDONLY);
        const os::Fd output = os::memory_file();
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input.get(), 0);
        posix_spawn_file_actions_adddup2(&actions, output.get(), 1);
        std::vector<char*> words;
        for (std::string& word : command) words.push_back(word.data());
        words.push_back(nullptr);
        pid_t child = 0;
        require(posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0,
                "cannot start " + command[0]);
        posix_spawn_file_actions_destroy(&actions);
        waitpid(child, nullptr, 0);
        require(output.read_at({}, 1_KiB) == fmt::format("{}\n", test + 7),
                command[0] + " gave a wrong answer");
    }
};

Strings words_of(const std::string& command) {
    const auto words = split_words(command);
    return {words.begin(), words.end()};
}

}  // namespace

bool overhead() {
    const TinyTests tiny(500);
    const std::string program = tiny.path("sum");
    const bool has_isolate = !shell(".", "command -v isolate || true").empty();
    bool is_met = true;
    for (const int jobs : {1, 2}) {
        fmt::print("500 tiny tests, {} at a time\n", jobs);
        const auto bubblewrap = [&](int) {
            return words_of(
                "bwrap --unshare-all --die-with-parent --ro-bind /usr /usr --symlink usr/lib /lib --symlink "
                "usr/lib64 /lib64 "
                "--proc /proc --dev /dev --tmpfs /tmp --ro-bind " +
                program + " /sum /sum");
        };
        const auto isolate = [](int box) {
            return words_of(fmt::format("isolate -s -b {} -t 1 -m 262144 --run ./sum", 990 + box));
        };
        std::vector<Contender> contenders{
            {"posix_spawn", [&] { tiny.run_bare(jobs, [&](int) { return Strings{program}; }); }},
            {"judge run", [&] { tiny.run_judge(jobs); }},
            {"bubblewrap", [&] { tiny.run_bare(jobs, bubblewrap); }}};
        if (has_isolate) {
            shell(tiny.folder(), "for box in 990 991; do cp sum \"$(isolate -b $box --init)/box\"; done");
            contenders.push_back({"isolate", [&] { tiny.run_bare(jobs, isolate); }});
        }
        is_met = race(contenders, 7)[1] <= 1.75 && is_met;
        if (has_isolate) shell(".", "for box in 990 991; do isolate -b $box --cleanup; done");
    }
    return is_met;
}

bool growth() {
    const TinyTests few(500);
    const TinyTests many(5000);
    std::int64_t few_peak = 0;
    std::int64_t many_peak = 0;
    const Strings call{"run", "tests", "sum", "--no-cache"};
    const double ratio = race({{"500 tests", [&] { few_peak = peak_memory(few, call); }},
                               {"5,000 tests", [&] { many_peak = peak_memory(many, call); }}},
                              3)[1];
    fmt::print("  peak memory: {} MiB and {} MiB\n", few_peak / 1024, many_peak / 1024);

    const test::Workspace large;
    large.write("copy.c",
                "#include <unistd.h>\nchar b[65536];\nint main(void) { for (long n; (n = read(0, b, sizeof "
                "b)) > 0;) if (write(1, b, n) != n) return 1; }\n");
    shell(large.folder(),
          "mkdir tests; seq 1000000000 1090909090 > tests/1.in; ln tests/1.in tests/1.out; gcc -O2 copy.c -o "
          "copy");
    const std::int64_t large_peak = peak_memory(large, {"run", "tests", "copy", "--time-limit", "30s"});
    fmt::print("  a test with 1 GB of input and 1 GB of output: peak memory {} MiB\n", large_peak / 1024);
    // A tenth is allowed for noise.
    return ratio <= 11 && many_peak <= 10 * few_peak && large_peak < std::int64_t{100} * 1024;
}

}  // namespace judge::bench
