#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/prepare/author_tools.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/input/test_plan.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/uniform.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

constexpr int drawn_tests = 30;

/// Version 0 is uniform.
Strings tests_of(const InputSyntax& syntax, int version, std::uint64_t seed) {
    input::TestPlan plan(syntax, seed);
    kit::Random random(seed);
    Strings inputs;
    for (int number = 1; number <= drawn_tests; ++number) {
        const input::DrawRequest request =
            version == 2 ? plan.request(number) : input::DrawRequest{random.bits(), number};
        inputs.push_back(version == 0 ? draw_uniformly(syntax, random)
                                      : input::render(syntax, input::draw(syntax, request)));
    }
    return inputs;
}

double seconds_to_draw(const InputSyntax& syntax, int version, std::uint64_t seed) {
    const Stopwatch watch;
    tests_of(syntax, version, seed);
    return watch.seconds();
}

/// One problem's wrong programs, each of which is run until a test fails it.
class WrongPrograms {
public:
    WrongPrograms(toolchain::Toolchain& toolchain, const std::string& path)
        : problem_(task_types::load_problem(path)),
          tools_(toolchain, problem_),
          paths_(os::expand(os::parent_of(path), "wrong/*")) {
        tools_.build_all();
        for (const std::string& source : paths_) {
            const toolchain::Build build =
                toolchain.build(toolchain::read_submission(source, *problem_.languages, nullptr));
            if (!build.program) throw HostError(source + ": " + build.messages.english());
            programs_.push_back(build.program);
        }
    }

    const Strings& paths() const { return paths_; }

    /// The indices of those that pass all the tests.
    std::vector<std::size_t> missed(int version, std::uint64_t seed) {
        Strings inputs = tests_of(*problem_.input, version, seed);
        std::ranges::stable_sort(inputs, {}, &std::string::size);
        std::vector<std::size_t> left(programs_.size());
        std::iota(left.begin(), left.end(), 0);
        for (const std::string& input : inputs) {
            if (left.empty()) break;
            const evaluate::TestData test = tools_.solve({store::Blob(input)});
            std::erase_if(left, [&](std::size_t index) {
                const Outcome outcome = evaluate::run_test(*programs_[index], tools_.with_programs(), test);
                if (outcome.verdict == Verdict::JE) throw HostError(outcome.message);
                return outcome.verdict != Verdict::AC;
            });
        }
        return left;
    }

private:
    const Problem problem_;
    prepare::AuthorTools tools_;
    const Strings paths_;
    std::vector<std::shared_ptr<const toolchain::Program>> programs_;
};

/// Prints how many pairs of a wrong program and a seed this way of drawing catches. True if it is 99%.
bool catches_nearly_all(int version) {
    constexpr std::size_t seeds = 20;
    // Another folder of the same layout may be measured in its place.
    std::string folder = os::environment_value("WRONG_PROGRAMS");
    if (folder.empty()) folder = test::source_path("tests/bench/wrong_programs");
    const test::Workspace space;
    exec::Executor executor({.cache_folder = space.path("cache")});
    toolchain::Toolchain toolchain(executor, formats::load_languages());
    std::size_t missed = 0;
    std::size_t pairs = 0;
    for (const std::string& path : os::expand(folder, "*/problem.yaml")) {
        WrongPrograms wrong(toolchain, path);
        const std::string name = os::name_of(os::parent_of(path));
        std::map<std::size_t, int> misses;
        std::mutex mutex;
        executor.for_each(seeds, [&](std::size_t seed) {
            for (const std::size_t index : wrong.missed(
                     version, key_of("wrong_programs/" + name + "/problem.yaml", seed).leading_bits())) {
                const std::lock_guard lock(mutex);
                ++misses[index];
                ++missed;
            }
        });
        pairs += wrong.paths().size() * seeds;
        for (const auto& [index, count] : misses) {
            if (version == 2)
                fmt::print("{}/{} passes under {} seeds\n", name, os::name_of(wrong.paths()[index]), count);
        }
    }
    fmt::print("{} catches {} of {} pairs of a program and a seed: {:.1f}%\n",
               version == 0 ? "uniform" : fmt::format("draw {}", version), pairs - missed, pairs,
               100 - 100 * static_cast<double>(missed) / static_cast<double>(pairs));
    return missed * 100 <= pairs;
}

}  // namespace

bool hidden_tests() { return catches_nearly_all(2); }

/// The wrong programs have to be hard enough to tell the methods apart.
bool hidden_tests_baselines() { return !catches_nearly_all(1) && !catches_nearly_all(0); }

bool against_hypothesis() {
    const os::CapturedOutput ran = os::capture(
        {.arguments = {"/usr/bin/python3", "-B", test::source_path("tests/bench/against_hypothesis.py"),
                       test::built_program("judge")}},
        3600s);
    fmt::print("{}{}", ran.output, ran.errors);
    return ran.exit_status == 0;
}

bool drawing_time() {
    std::map<int, double> totals;
    for (const std::string& path : os::expand(test::source_path("problems"), "*.yaml")) {
        const Problem problem = task_types::load_problem(path);
        if (!problem.input) continue;
        std::map<int, double> own;
        for (std::uint64_t seed = 1000; seed <= 5000; seed += 1000) {
            for (const int version : {1, 2})
                own[version] += seconds_to_draw(*problem.input, version, seed) / 5;
        }
        fmt::print("{:<22} draw 1 {:>7.1f} ms, draw 2 {:>7.1f} ms\n", problem.id, own[1] * 1e3, own[2] * 1e3);
        for (const int version : {1, 2}) totals[version] += own[version];
    }
    fmt::print("in all, draw 2 takes {:.2f} times as long (target: 2)\n", totals[2] / totals[1]);
    return totals[2] <= 2 * totals[1];
}

}  // namespace judge::bench
