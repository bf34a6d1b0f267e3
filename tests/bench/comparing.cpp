#include <fcntl.h>
#include <fmt/format.h>

#include "judge/kit/random.hpp"
#include "judge/problem/compare/compare.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {

bool comparing() {
    const test::Workspace space;
    kit::Random random(1);
    std::string answer;
    std::string output;
    while (answer.size() < 100'000'000) {
        const std::string number = std::to_string(random.between(0, 1'000'000'000) >> random.between(0, 12));
        answer += number + "\n";
        output += number + " ";
    }
    space.write("integers", answer);
    space.write("same", answer);
    space.write("spaced", output);
    answer.clear();
    output.clear();
    while (answer.size() < 100'000'000) {
        const double number =
            static_cast<double>(random.between(-1'000'000'000'000, 1'000'000'000'000)) / 1e9;
        answer += fmt::format("{:.9f}\n", number);
        output += fmt::format("{:.7f}\n", number + 3e-7);
    }
    space.write("floats", answer);
    space.write("near", output);
    shell(space.folder(), "sync integers same spaced floats near");

    const auto agrees = [&](const Comparison& how, const char* wanted, const char* found) {
        return !compare::compare_files(how, os::open(space.path(wanted), O_RDONLY),
                                       os::open(space.path(found), O_RDONLY));
    };
    const auto row = [&](const char* name, const Comparison& how, const char* wanted, const char* found) {
        return Contender{name, [=] { require(agrees(how, wanted, found), std::string(name) + ": refused"); }};
    };
    const Comparison tokens{.mode = Comparison::Mode::tokens};
    const Comparison floats{.mode = Comparison::Mode::tokens, .tolerance = 1e-6};
    const std::vector<double> ratios =
        race({{"cmp, on 100 MB of equal integers", [&] { shell(space.folder(), "exec cmp integers same"); }},
              row("equal integers", tokens, "integers", "same"),
              row("other white space after every one", tokens, "integers", "spaced"),
              row("floats that all differ, within 1e-6", floats, "floats", "near")},
             9);
    shell(space.folder(), "echo 1 | tee -a same spaced near");
    require(!agrees(tokens, "integers", "same") && !agrees(tokens, "integers", "spaced") &&
                !agrees(floats, "floats", "near"),
            "a wrong output passed");
    return ratios[1] <= 1.5 && ratios[2] <= 4 && ratios[3] <= 8;
}

}  // namespace judge::bench
