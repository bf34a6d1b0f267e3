#include <fmt/core.h>

#include "judge/common/os/paths.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/bench/tiny_tests.hpp"

namespace judge::bench {
namespace {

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
