#include <fmt/core.h>

#include <numeric>
#include <set>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/host.hpp"
#include "judge/kit/random.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

// Each prints the sum of the distinct numbers. `@` makes a copy differ from every other.
const std::string in_cpp = R"(#include <bits/stdc++.h>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    sort(a.begin(), a.end());
    map<long long, int> seen;
    long long total = @;
    for (auto x : a) if (!seen[x]++) total += x;
    cout << total - @ << "\n";
}
)";
const std::string in_python = "input()\nprint(sum(set(map(int, input().split())), @) - @)\n";
const std::string in_java = R"(import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Set<Long> seen = new HashSet<>();
        long total = @;
        for (int n = in.nextInt(); n > 0; n--) {
            long x = in.nextLong();
            if (seen.add(x)) total += x;
        }
        System.out.println(total - @);
    }
}
)";

/// One student, with no isolation and no limits.
const std::string plain_loop = R"(cd "in/$1"
out=../../plain/$1; mkdir -p $out
if [ -f main.cpp ]; then g++ -std=gnu++20 -O2 main.cpp -o $out/main; run=$out/main
elif [ -f main.py ]; then run="/usr/bin/python3 main.py"
else javac -d $out Main.java; run="java -cp $out Main"; fi
for test in ../../tests/*.in; do $run < $test > $out/output; cmp $out/output ${test%in}out; done
)";

void write_tests(const test::Workspace& space, int count) {
    kit::Random random(1);
    for (int test = 1; test <= count; ++test) {
        std::set<std::int64_t> distinct;
        std::string input = std::to_string(test * 10) + "\n";
        for (int value = 0; value < test * 10; ++value)
            input += std::to_string(*distinct.insert(random.between(0, 1000)).first) + " ";
        space.write(fmt::format("tests/{}.in", test), input + "\n");
        space.write(fmt::format("tests/{}.out", test),
                    fmt::format("{}\n", std::accumulate(distinct.begin(), distinct.end(), 0L)));
    }
}

}  // namespace

bool compiling() {
    const test::Workspace space;
    write_tests(space, 1);
    int serial = 0;
    const auto fresh = [&] {
        return space.write("main.cpp", replace_all(in_cpp, "@", std::to_string(++serial)));
    };
    const auto judged = [&] {
        require(space.run("tests", fresh())["verdict"] == "AC", "the program was not accepted");
    };
    judged();
    judged();
    return race({{"g++ -std=gnu++20 -O2", [&] { shell(space.folder(), "g++ -std=gnu++20 -O2 " + fresh()); }},
                 {"a whole judge run, warm", judged}},
                7)[1] <= 1 / 2.5;
}

bool whole_class() {
    test::Workspace space;
    write_tests(space, 30);
    for (int student = 0; student < 100; ++student) {
        const int kind = student % 5;
        space.write(fmt::format("in/{}/{}", 99990000 + student,
                                kind < 3    ? "main.cpp"
                                : kind == 3 ? "main.py"
                                            : "Main.java"),
                    replace_all(kind < 3    ? in_cpp
                                : kind == 3 ? in_python
                                            : in_java,
                                "@", std::to_string(student)));
    }
    space.write("one.sh", plain_loop);
    space.cache = space.path("cache");
    space.environment = {"PATH=/usr/bin:/bin"};
    const auto graded = [&] {
        const nlohmann::json results = space.judge({"grade", "tests", "in", "--out", "out", "--json"}).json();
        require(std::ranges::count_if(results["students"],
                                      [](const auto& student) { return student["score"] == 100; }) == 100,
                "a grade is wrong");
    };
    const std::string parallel_loop =
        fmt::format("ls in | xargs -n 1 -P {} sh -e one.sh", os::host_capacity().cores);
    const std::vector<double> ratios =
        race({{"compile, run and cmp under xargs -P", [&] { shell(space.folder(), parallel_loop); }},
              {"judge grade, from an empty cache",
               [&] {
                   os::remove_tree(space.cache);
                   os::remove_tree(space.path("out"));
                   graded();
               }},
              {"judge grade again", graded}},
             3);
    fmt::print("  grading again is {:.0f}× faster than the first time\n", ratios[1] / ratios[2]);
    return ratios[1] <= 1 / 3.0 && ratios[1] / ratios[2] >= 50;
}

}  // namespace judge::bench
