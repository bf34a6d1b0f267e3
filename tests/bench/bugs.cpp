#include <fcntl.h>
#include <fmt/core.h>

#include "judge/common/os/paths.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/repair.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {
namespace {

/// A bundled solution with `from` changed to `to`, or one that is wrong as it stands.
struct Bug {
    std::string problem;
    std::string name;
    std::string source;
    std::string from;
    std::string to;
    /// The fewest values that a failing input can have, counts included, worked out by reasoning.
    std::size_t minimum;
};

const std::vector<Bug> seeded{
    {"largest-gap", "starts at zero", "wrong/starts_at_zero.py", "", "", 3},
    {"largest-gap", "no sort", "sort.cpp", "std::sort(posts.begin(), posts.end());", "", 3},
    {"largest-gap", "misses the last gap", "sort.cpp", "i < n;", "i < n - 1;", 3},
    {"largest-gap", "best starts at 1", "sort.cpp", "best = 0", "best = 1", 3},
    {"largest-gap", "sorts only 16", "sort.cpp", "posts.end()", "posts.begin() + std::min(n, 16)", 18},
    {"best-window", "starts at zero", "wrong/starts_at_zero.js", "", "", 2},
    {"best-window", "32-bit sum", "slide.cpp",
     "long long sum = 0;\n    for (int i = 0; i < k; ++i) sum += a[i];",
     "long long sum = 0;\n    for (int i = 0; i < k; ++i) sum = static_cast<int>(sum + a[i]);", 4},
    {"best-window", "misses the last window", "slide.cpp", "i < a.size()", "i + 1 < a.size()", 3},
    {"best-window", "drops the wrong element", "slide.cpp", "a[i - k]", "a[i - 1]", 4},
    {"farthest-towns", "one sweep", "wrong/one_sweep.py", "", "", 7},
    {"farthest-towns", "one-way roads", "two_sweeps.cpp", "roads[b].emplace_back(a, length);", "", 4},
    {"farthest-towns", "counts roads", "two_sweeps.cpp", "distance + length", "distance + 1", 4},
    {"farthest-towns", "two roads a town", "two_sweeps.cpp", "roads[a].emplace_back(b",
     "if (roads[a].size() < 2) roads[a].emplace_back(b", 10},
    {"fair-split", "stops at half", "wrong/stops_at_half.py", "", "", 5},
    {"fair-split", "misses the first cut", "prefix_sums.cpp", "cut = 1", "cut = 2", 4},
    {"fair-split", "state kept between cases", "prefix_sums.cpp", "long long best = left[n];",
     "static long long best = left[n];", 7},
    {"fair-split", "32-bit sums", "prefix_sums.cpp", "= left[i - 1] + weight",
     "= static_cast<int>(left[i - 1] + weight)", 5},
    {"paper-pieces", "rows or columns", "wrong/rows_or_columns.py", "", "", 11},
    {"paper-pieces", "assumes a square", "wrong/assumes_square.cpp", "", "", 4},
    {"paper-pieces", "rows as numbers", "wrong/rows_as_numbers.py", "", "", 4},
    {"avant-garde-tiling", "negative remainder", "wrong/negative_remainder.c", "", "", 1},
    {"avant-garde-tiling", "short blocks only", "wrong/short_blocks_only.js", "", "", 1},
    {"middle-number", "ties", "wrong/strict.py", "", "", 3},
};

std::string text_of(const std::string& relative) {
    return os::open(test::source_path(relative), O_RDONLY).read();
}

}  // namespace

bool seeded_bugs() {
    const test::Workspace space;
    std::size_t found = 0;
    std::size_t minimal = 0;
    for (const Bug& bug : seeded) {
        // The description and the reference alone: no generator helps.
        std::string yaml =
            replace_all(text_of("problems/" + bug.problem + ".yaml"), "../", test::source_path(""));
        yaml = replace_all(yaml.substr(0, yaml.find("\nsolutions:")), "statement:", "#");
        const std::string source = text_of("reference/" + bug.problem + "/" + bug.source);
        if (!contains(source, bug.from)) throw HostError("the bug '" + bug.name + "' no longer applies");
        const std::string file =
            space.write("bug" + os::extension_of(bug.source),
                        bug.from.empty() ? source : replace_all(source, bug.from, bug.to));
        const Strings arguments{"stress", space.write("p.yaml", yaml), file, "--json", "--budget"};
        const auto search = [&](const char* budget) {
            Strings all = arguments;
            all.emplace_back(budget);
            return space.judge(all);
        };
        search("1ms");  // compiles
        const Stopwatch watch;
        const auto result = search("10s").json();
        const double seconds = watch.seconds();
        std::size_t size = 0;
        if (result.at("found") == true) {
            const Problem problem = task_types::load_problem(space.path("p.yaml"));
            input::Document document =
                input::parse(*problem.input, result["input"].get<std::string>()).document;
            size = input::repair(*problem.input, document).numbers.size();
            ++found;
            minimal += size == bug.minimum ? 1 : 0;
        }
        fmt::print("{:<19} {:<25} {:>5.1f} s {:>5} tried  {} values (minimum {})  {}\n", bug.problem,
                   bug.name, seconds, result["tried"].get<int>(), size, bug.minimum,
                   result.value("input", nlohmann::json("not found")).dump().substr(0, 50));
    }
    fmt::print("{} of {} found; {} at the known minimum\n", found, seeded.size(), minimal);
    return found == seeded.size();
}

bool million_values() {
    const test::Workspace space;
    double slowest = 0;
    for (const char* item :
         {"list: {length: 1e6, of: -1e9..1e9}", "list: {length: 1e6, of: 1..1e9, distinct: true}",
          "grid: {rows: 1000, columns: 1000, chars: a-z}", "lines: {count: 5e5, of: {u: 1..1e9, v: 1..1e9}}",
          "tree: {nodes: 500001}"}) {
        const Problem problem = task_types::load_problem(
            space.write("p.yaml", fmt::format("format: 1\ninput: [{}]\nreference: p.yaml", item)));
        const Stopwatch drawing;
        const std::string text = input::render(*problem.input, input::draw(*problem.input, {1, 3}));
        const double drawn = drawing.seconds();
        input::parse(*problem.input, text);
        slowest = std::max(slowest, drawing.seconds());
        fmt::print("{:<52} drawn in {:.2f} s, validated in {:.2f} s\n", item, drawn,
                   drawing.seconds() - drawn);
    }
    return slowest < 1;
}

}  // namespace judge::bench
