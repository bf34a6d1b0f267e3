#include <fmt/core.h>
#include <unistd.h>

#include <future>
#include <set>

#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/support/processes.hpp"

namespace judge::bench {
namespace {

constexpr int test_count = 30;

/// In `submission`, `@` becomes a number that is new each time, so that no result is reused.
struct Work {
    std::string name;
    std::string suite;
    std::string head;
    /// With `{0}` for the test's number.
    std::string test;
    std::string tail;
    std::string file;
    std::string submission;
    std::string bare_command;
};

const std::string doubling_in_python = "def twice(n): return 2 * n  # @";
const std::string doubling_in_java =
    "public class Calc { static int twice(int n) { return n + n + @ - @; } }";
const std::string doubling_in_cpp = "inline int twice(int n) { return n + n + @ - @; }";

std::vector<Work> all_suites() {
    const auto with_jars = [](const std::string& jars, const std::string& runner) {
        return "J=$(for j in " + jars + "; do printf /usr/share/java/$j.jar:; done).; " +
               "javac -cp $J Calc.java CalcTest.java && java -cp $J " + runner;
    };
    return {
        {"pytest", "test_calc.py", "from calc import twice\n",
         "def test_{0}(): assert twice({0}) == 2 * {0}\n", "", "calc.py", doubling_in_python,
         "/usr/bin/python3 -m pytest -q test_calc.py"},
        {"unittest", "test_calc.py", "import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n",
         "    def test_{0}(self): self.assertEqual(twice({0}), 2 * {0})\n", "", "calc.py", doubling_in_python,
         "/usr/bin/python3 -m unittest test_calc"},
        {"JUnit 4", "CalcTest.java", "import org.junit.*;\npublic class CalcTest {\n",
         "@Test public void t{0}() {{ Assert.assertEquals(2 * {0}, Calc.twice({0})); }}\n", "}", "Calc.java",
         doubling_in_java, with_jars("junit4 hamcrest", "org.junit.runner.JUnitCore CalcTest")},
        {"JUnit 5", "CalcTest.java", "import org.junit.jupiter.api.*;\nclass CalcTest {\n",
         "@Test void t{0}() {{ Assertions.assertEquals(2 * {0}, Calc.twice({0})); }}\n", "}", "Calc.java",
         doubling_in_java,
         with_jars("junit-jupiter-api junit-platform-console-standalone",
                   "org.junit.platform.console.ConsoleLauncher --fail-if-no-tests -c CalcTest")},
        {"GoogleTest", "calc_test.cpp", "#include <gtest/gtest.h>\n#include \"calc.h\"\n",
         "TEST(Calc, T{0}) {{ EXPECT_EQ(twice({0}), 2 * {0}); }}\n", "", "calc.h", doubling_in_cpp,
         "g++ calc_test.cpp -lgtest_main -lgtest && ./a.out"},
        {"Catch2", "calc_test.cpp", "#include <catch2/catch.hpp>\n#include \"calc.h\"\n",
         "TEST_CASE(\"{0}\") {{ REQUIRE(twice({0}) == 2 * {0}); }}\n", "", "calc.h", doubling_in_cpp,
         "g++ calc_test.cpp -lCatch2WithMain && ./a.out"}};
}

void write_fresh(const test::Workspace& space, const std::string& file, const std::string& text) {
    static int serial = 0;
    space.write(file, replace_all(text, "@", std::to_string(++serial)));
}

void require_accepted(const test::Workspace& space, const std::string& problem, const std::string& file) {
    const nlohmann::json result = space.run(problem, file);
    require(result["verdict"] == "AC" && result["tests"].size() == test_count, result.dump());
}

/// The processes of this name that are seen below this one while `work` runs. A compiler lives for far longer
/// than the time between two looks.
std::size_t count_processes(const std::string& name, const std::function<void()>& work) {
    std::future<void> running = std::async(std::launch::async, work);
    std::set<int> seen;
    while (running.wait_for(5ms) == std::future_status::timeout) {
        for (const int process : test::processes_below(getpid(), name)) seen.insert(process);
    }
    running.get();
    return seen.size();
}

}  // namespace

bool suites() {
    bool is_met = true;
    for (const Work& work : all_suites()) {
        test::Workspace space;
        space.environment = {"PATH=/usr/bin"};
        std::string suite = work.head;
        for (int test = 0; test < test_count; ++test) suite += fmt::format(fmt::runtime(work.test), test);
        for (const char* folder : {"bare/", "problem/"}) space.write(folder + work.suite, suite + work.tail);
        const auto bare = [&] {
            write_fresh(space, "bare/" + work.file, work.submission);
            shell(space.path("bare"), work.bare_command);
        };
        const auto judged = [&] {
            write_fresh(space, work.file, work.submission);
            require_accepted(space, "problem/" + work.suite, work.file);
        };
        const Stopwatch first;
        judged();
        fmt::print("{}: the first run of this suite took {:.2f} s\n", work.name, first.seconds());
        judged();
        is_met = race({{"the framework alone", bare}, {"a whole judge run", judged}}, 7)[1] <= 1.5 && is_met;
    }
    return is_met;
}

bool code_test_compiles() {
    const test::Workspace space;
    std::string problem = "format: 1\ntests:\n";
    for (int test = 0; test < test_count; ++test)
        problem += fmt::format(
            "- {{code: {{java: Calc.twice({0}), cpp: twice({0})}}, returns: {1}, visible: {2}}}\n", test,
            2 * test, test < 3);
    space.write("p.yaml", problem);
    bool is_met = true;
    // Each call of g++ compiles the tests and the driver, and starts collect2 once to link them.
    for (const std::array<std::string, 3>& one :
         {std::array<std::string, 3>{"javac", "Calc.java", doubling_in_java},
          {"collect2", "calc.cpp", doubling_in_cpp}}) {
        const auto judged = [&] {
            write_fresh(space, one[1], one[2]);
            require_accepted(space, "p.yaml", one[1]);
        };
        judged();
        judged();
        const std::size_t compiles = count_processes(one[0], judged);
        fmt::print("  30 code tests, 3 of them visible: {} runs of {}\n", compiles, one[0]);
        is_met = compiles > 0 && compiles <= 2 && is_met;
    }
    return is_met;
}

}  // namespace judge::bench
