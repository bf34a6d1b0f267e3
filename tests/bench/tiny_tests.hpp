#pragma once

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "tests/bench/rounds.hpp"

namespace judge::bench {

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

    void run_judge(int jobs, const std::string& submission = "sum") const {
        const Reply reply = judge({"run", "tests", submission, "--no-cache", "--jobs", std::to_string(jobs)});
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

}  // namespace judge::bench
