#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/text.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "judge/runner/sandbox/sandbox.hpp"
#include "tests/bench/bench.hpp"

int main(int argc, char** argv) try {
    using namespace judge;
    if (argc == 2 && argv[1] == sandbox::spawner_argument) return sandbox::spawner_main();
    const std::vector<std::pair<std::string, bool (*)()>> all{
        {"overhead", bench::overhead},
        {"files", bench::arguments_and_files},
        {"compare", bench::comparing},
        {"compile", bench::compiling},
        {"suites", bench::suites},
        {"code-tests", bench::code_test_compiles},
        {"class", bench::whole_class},
        {"runtimes", bench::resident_runtimes},
        {"candidates", bench::stress_candidates},
        {"loops", bench::endless_loops},
        {"growth", bench::growth},
        {"fairness", bench::fairness},
        {"leaks", bench::leaks},
        {"kills", bench::kills},
        {"bugs", bench::seeded_bugs},
        {"million", bench::million_values},
        {"drawing", bench::drawing_time},
        {"hidden-tests", bench::hidden_tests},
        {"hidden-tests-baselines", bench::hidden_tests_baselines},
        {"hypothesis", bench::against_hypothesis},
        {"class-memory", bench::class_memory},
        {"class-growth", bench::class_growth},
        {"similarity", bench::similarity_speed},
        {"rush", bench::deadline_rush},
        {"department", bench::department},
        {"lms", bench::grade_return}};
    Strings names;
    for (const auto& [name, run] : all) names.push_back(name);
    const Strings wanted = argc > 1 ? Strings(argv + 1, argv + argc) : names;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    bool all_met = true;
    for (const std::string& name : wanted) {
        if (!contains(names, name))
            throw std::invalid_argument("no benchmark is named " + name + "; " + suggest(name, names));
        fmt::print("== {}\n", name);
        const bool is_met = all[std::ranges::find(names, name) - names.begin()].second();
        fmt::print("{}\n", is_met ? "target met" : "TARGET MISSED");
        all_met = all_met && is_met;
    }
    return all_met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 2;
}
