#include <fmt/core.h>

#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"
#include "tests/bench/tiny_tests.hpp"

namespace judge::bench {
namespace {

// `@` makes a copy differ from every other.
const std::string sum_in_python = "a, b = map(int, input().split())\nprint(a + b + @ - @)\n";
const std::string sum_in_java = R"(import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong() + @ - @);
    }
}
)";
const std::string sum_in_c =
    "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); "
    "}\n";
const std::string sum_problem = "format: 1\ninput: [{line: {a: 1..1000000, b: 1..1000000}}]\nrandom: 30\n";

/// So that the judge and its baseline start the same interpreter.
const std::string debian_path = "PATH=/usr/bin:/bin";

}  // namespace

bool resident_runtimes() {
    TinyTests tiny(200);
    tiny.environment = {debian_path};
    tiny.write("sum.py", replace_all(sum_in_python, "@", "1"));
    tiny.write("Main.java", replace_all(sum_in_java, "@", "1"));
    shell(tiny.folder(), "/usr/bin/javac -d classes Main.java");
    const auto ratio_for = [&](const std::string& source, const Strings& bare, int rounds) {
        tiny.run_judge(1, source);
        return race({{"200 bare starts of " + bare[0], [&] { tiny.run_bare(1, [&](int) { return bare; }); }},
                     {"judge run", [&] { tiny.run_judge(1, source); }}},
                    rounds)[1];
    };
    const double python = ratio_for("sum.py", {"/usr/bin/python3", tiny.path("sum.py")}, 7);
    const double java = ratio_for("Main.java", {"/usr/bin/java", "-cp", tiny.path("classes"), "Main"}, 3);
    fmt::print("  Python {:.2f}×, Java {:.3f}×\n", python, java);
    return python <= 0.35 && java <= 0.1;
}

bool stress_candidates() {
    const std::string release = os::environment_value("JUDGE_RELEASE");
    require(!release.empty(), "JUDGE_RELEASE has to name the last release's program; ./dev bench sets it");
    test::Workspace space;
    space.environment = {debian_path};
    space.write("sum.c", sum_in_c);
    bool is_met = true;
    for (const auto& [name, source] : {std::pair("sum.py", sum_in_python), {"Main.java", sum_in_java}}) {
        space.write(name, replace_all(source, "@", "1"));
        const std::string own = space.write(std::string("own/") + name, replace_all(source, "@", "2"));
        for (const std::string& reference : {space.path("sum.c"), own}) {
            space.write("p.yaml", sum_problem + "reference: " + reference + "\n");
            os::ChildProcess::Setup call = space.call({"stress", "p.yaml", name, "--budget", "5s", "--json"});
            const auto tried = [&] {
                return nlohmann::json::parse(os::capture(call, 60s).output).at("tried").get<double>();
            };
            const double now = tried();
            call.arguments[0] = release;
            const double before = tried();
            fmt::print("  {} against {}: {:.0f} candidates a second, {:.1f}× the release's\n", name,
                       os::name_of(reference), now / 5, now / before);
            is_met = is_met && now >= 4 * before;
        }
    }
    return is_met;
}

bool endless_loops() {
    test::Workspace space;
    space.environment = {debian_path};
    space.write("sum.py", replace_all(sum_in_python, "@", "0"));
    space.write("before/p.yaml", sum_problem + "reference: ../sum.py\n");
    space.write("after/p.yaml",
                sum_problem + "reference: ../sum.py\nlimits: {time: auto, max_timeouts: 3}\n");
    for (int student = 1; student <= 100; ++student) {
        const std::string source = student % 10 == 0 ? "while @ > 0:\n    pass\n" : sum_in_python;
        space.write(fmt::format("in/{}/main.py", 99990000 + student),
                    replace_all(source, "@", std::to_string(student)));
    }
    const auto grade = [&](const std::string& folder) {
        space.cache = space.path(folder + "/cache");
        const os::CapturedOutput done = os::capture(
            space.call({"grade", folder + "/p.yaml", "in", "--out", folder + "/out", "--json"}), 7200s);
        double total = 0;
        const auto results = nlohmann::json::parse(done.output);
        for (const auto& student : results["students"]) total += student["score"].get<double>();
        require(total == 9000, "a grade is wrong");
    };
    return race({{"with the default limits", [&] { grade("before"); }},
                 {"with time: auto and max_timeouts: 3", [&] { grade("after"); }}},
                1)[1] <= 0.1;
}

}  // namespace judge::bench
