#include <fmt/core.h>

#include <thread>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/host.hpp"
#include "tests/bench/latencies.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/served.hpp"

namespace judge::bench {
namespace {

using nlohmann::json;
using test::Caller;

constexpr int students = 500;

/// 30 tests of 2,000 numbers.
const std::string problem =
    "format: 1\ntitle: Sum\ninput: [{line: {n: 1..2000}}, {list: {name: a, length: n, of: "
    "0..1000}}]\nreference: r.py\n"
    "samples: [{input: \"2\\n1 2\\n\", output: 3}]\ngroups: [{name: all, points: 100, random: 29}]\n";
const std::string in_python = "input()\nprint(sum(map(int, input().split())))\n#";
const std::string in_cpp =
    "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::vector<long> a(n); for (long& x : a) "
    "std::cin >> x;\n"
    "std::cout << std::accumulate(a.begin(), a.end(), 0L) << '\\n'; }\n//";

/// Of all cores together, since the machine started.
double idle_seconds() {
    return std::stod(std::string(split_words(os::try_read("/proc/uptime").value()).at(1)));
}

}  // namespace

bool deadline_rush() {
    test::Served course;
    course.start();
    course.assign({{"sum.yaml", problem}, {"r.py", in_python}});
    const Stopwatch enrolling;
    std::vector<Caller> callers;
    callers.reserve(students);
    for (int student = 0; student < students; ++student)
        callers.push_back(course.add(std::to_string(99990000 + student)));
    fmt::print("{} students set their passwords, one at a time, in {:.0f} s\n", students,
               enrolling.seconds());

    Latencies pages;
    Latencies submissions;
    const Stopwatch watch;
    const double idle_before = idle_seconds();
    std::vector<std::jthread> visits;
    for (int student = 0; student < students; ++student) {
        std::this_thread::sleep_for(
            std::chrono::duration<double>(60.0 * student / students - watch.seconds()));
        visits.emplace_back([&, student] {
            Caller& caller = callers[student];
            const std::string problem_page = "/assignments/1/problems/sum";
            for (const std::string& page : Strings{"/", "/assignments/1", problem_page})
                pages.time([&] { return caller.get(page); });
            const bool is_cpp = student % 5 < 3;
            const test::NamedTexts form{{"language", is_cpp ? "cpp" : "python"},
                                        {"source", (is_cpp ? in_cpp : in_python) + std::to_string(student)}};
            const std::string result =
                submissions.time([&] { return caller.send_form(problem_page, form); }).headers["location"];
            // As the page's script does.
            for (static const Regex pause("data-pause=\"(\\d+)"); watch.seconds() < 65;) {
                const std::string page = pages.time([&] { return caller.get(result); }).body;
                const auto match = pause.find(page);
                if (!match) break;
                std::this_thread::sleep_for(std::chrono::milliseconds(parse_integer(match->at(1)).value()));
            }
        });
        if (student % 25 == 0) pages.time([&] { return course.teacher.get("/assignments/1/grid"); });
    }
    const double busy = 1 - (idle_seconds() - idle_before) / watch.seconds() / os::host_capacity().cores;
    visits.clear();

    int accepted = 0;
    test::eventually(
        [&] {
            std::this_thread::sleep_for(1s);
            return contains(course.teacher.get("/assignments/1/grid").body, "; 0 in the queue");
        },
        1800s);
    const double seconds = watch.seconds();
    const json grades = course.teacher.get("/api/v1/assignments/1/grades").json();
    for (const json& student : grades["students"])
        accepted += student["score"] == 100 && student["problems"][0]["attempts"] == 1 ? 1 : 0;

    const double slow = pages.print("pages");
    submissions.print("submissions");
    fmt::print("the cores were {:.0f}% busy; {} of {} have full marks, after {:.0f} s\n", busy * 100,
               accepted, students, seconds);
    course.judge({"backup", "--data", "course", "--out", "copy"});
    fmt::print(
        "the server's peak memory: {} MiB; the database: {} KiB a submission\n",
        os::number_after(os::try_read(fmt::format("/proc/{}/status", course.server->id())).value(), "VmHWM:")
                .value() /
            1024,
        course.read("copy/judge.db").size() / 1024 / students);
    return accepted == students && slow < 100 && busy > 0.9 && pages.failures + submissions.failures == 0;
}

}  // namespace judge::bench
