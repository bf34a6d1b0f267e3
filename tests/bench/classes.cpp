#include <fmt/core.h>

#include "judge/kit/random.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

/// About 60 lines of C that parse, no two alike.
std::string made_up_program(kit::Random& random) {
    const Strings statements{"for (int i = {0}; i < n; i++) {1} += {2}[i] * {0};",
                             "if ({1} > {0}) {1} = {2}[{1} % {0}];", "while ({1} < n) {1} = {1} * 2 + {0};",
                             "printf(\"%d\\n\", {1} - {2}[{0}]);", "{2}[n - {0}] ^= {1} << 1;"};
    std::string source = "#include <stdio.h>\nint n, x, y, a[99], b[99];\n";
    for (int function = 0; function < 6; ++function) {
        source += fmt::format("void f{}(void) {{\n", function);
        for (int line = 0; line < 8; ++line) {
            const std::string& statement = statements[random.index_below(statements.size())];
            const auto number = random.between(1, 30);
            const char* variable = random.chance(1, 2) ? "x" : "y";
            source +=
                "    " +
                fmt::format(fmt::runtime(statement), number, variable, random.chance(1, 2) ? "a" : "b") +
                "\n";
        }
        source += "}\n";
    }
    return source;
}

}  // namespace

bool class_memory() {
    std::vector<std::int64_t> peaks;
    for (const int students : {200, 2000}) {
        test::Workspace space;
        std::string problem = "format: 1\ntests:\n";
        for (int test = 0; test < 10; ++test) problem += fmt::format("- {{input: {0}, output: {0}}}\n", test);
        space.write("p.yaml", problem);
        // A language that starts in a millisecond, so that every student can have a program of their own.
        const std::string languages =
            space.write("l.yaml",
                        "format: 1\nlanguages: {sed: {extensions: .sed, interpreted: true, tool: {names: "
                        "sed}, run: '{tool} -f {entry}'}}");
        for (int student = 0; student < students; ++student) {
            space.write(fmt::format("in/{}/main.sed", 99990000 + student),
                        fmt::format("s/{}/wrong {}/\n", student % 13, student));
        }
        space.environment = {"JUDGE_LANGUAGES=" + languages};
        const Stopwatch watch;
        peaks.push_back(peak_memory(space, {"grade", "p.yaml", "in", "--out", "out"}));
        fmt::print("{} students, 10 tests each: {:.1f} s, peak memory {:.1f} MiB\n", students,
                   watch.seconds(), static_cast<double>(peaks.back()) / 1024);
    }
    return peaks[1] < peaks[0] * 3 / 2;
}

bool class_growth() {
    test::Workspace space;
    space.write("p.yaml", "format: 1\ntests: [{input: 1, output: 1}]\n");
    // The programs are only compared. What runs is `cat`, so that the judge's own share is large.
    space.environment = {
        "JUDGE_LANGUAGES=" +
        space.write("l.yaml",
                    "format: 1\nlanguages: {cat: {extensions: .cat, interpreted: true, tool: "
                    "{names: cat}, run: '{tool}'}}")};
    kit::Random random(1);
    for (const int students : {200, 2000}) {
        for (int student = 0; student < students; ++student)
            space.write(fmt::format("{}/{}/main.cat", students, 99990000 + student), made_up_program(random));
    }
    bool is_met = true;
    for (const Strings& command :
         {Strings{"grade", "p.yaml", "--out", "out", "--no-cache"}, Strings{"similar"}}) {
        const auto run_on = [&](const char* folder) {
            Strings call = command;
            call.emplace_back(folder);
            os::remove_tree(space.path("out"));
            if (const test::Reply reply = space.judge(call); reply.exit_status != 0)
                throw HostError(reply.errors);
        };
        is_met &= race({{command[0] + ", 200 students", [&] { run_on("200"); }},
                        {command[0] + ", 2,000 students", [&] { run_on("2000"); }}},
                       5)[1] <= 12;
    }
    return is_met;
}

bool similarity_speed() {
    const test::Workspace space;
    kit::Random random(1);
    Strings peer{"/usr/bin/sim_c", "-pes", "-t", "20"};
    for (int student = 0; student < 1000; ++student)
        peer.push_back(space.write(fmt::format("in/{}.c", 99990000 + student), made_up_program(random)));
    space.write("in/copy.c", replace_all(space.read("in/99990500.c"), "x", "z"));
    const Stopwatch ours;
    const auto best = space.judge({"similar", "in", "--json"}).json()["pairs"][0];
    const double seconds = ours.seconds();
    const Stopwatch theirs;
    const bool has_ended = os::ChildProcess({peer}).wait_for(30s).has_value();
    fmt::print("1,000 submissions: {:.2f} s, {}{:.3f} times what sim takes; best pair {}\n", seconds,
               has_ended ? "" : "under ", seconds / theirs.seconds(), best.dump());
    return seconds < 5 && best["a"] == "99990500" && best["b"] == "copy";
}

}  // namespace judge::bench
