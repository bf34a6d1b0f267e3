#include "tests/bench/rounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/os/child_process.hpp"
#include "tests/bench/bench.hpp"

namespace judge::bench {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

}  // namespace

std::vector<double> race(const std::vector<Contender>& contenders, int rounds) {
    std::vector<std::vector<double>> seconds(contenders.size());
    std::vector<std::vector<double>> ratios(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            const Stopwatch watch;
            contenders[index].run();
            seconds[index].push_back(watch.seconds());
            ratios[index].push_back(seconds[index].back() / seconds[0].back());
        }
    }
    std::vector<double> medians;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        const double ratio = medians.emplace_back(median(ratios[index]));
        fmt::print("  {:44} {:8.3f} s  {:.2f}× {}\n", contenders[index].name, median(seconds[index]),
                   std::max(ratio, 1 / ratio), ratio < 1 ? "faster" : "");
    }
    return medians;
}

std::string shell(const std::string& folder, const std::string& command) {
    const os::CapturedOutput done =
        os::capture({.arguments = {"/bin/sh", "-ec", command}, .folder = folder}, 3600s);
    require(done.exit_status == 0, command + " failed: " + done.errors);
    return done.output;
}

std::int64_t peak_memory(const test::Workspace& space, const Strings& arguments) {
    os::ChildProcess::Setup setup = space.call(arguments);
    setup.arguments.insert(setup.arguments.begin(), {"/usr/bin/time", "-f", "%M"});
    const os::CapturedOutput done = os::capture(setup, 1800s);
    require(done.exit_status == 0, done.output + done.errors);
    return parse_integer(done.errors).value();
}

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace judge::bench
