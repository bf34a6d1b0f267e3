#include <fmt/core.h>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/engine/prepare/write_tests.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string problem;
    std::string out;
    RunningFlags running;
};

Exit generate(const Call& call) {
    const Languages& languages = formats::load_languages();
    const Problem problem = call.running.load_problem(call.problem);
    Session session(call.running.settings(problem.secret_paths()), languages);
    prepare::Workbench workbench(session.toolchain, problem);
    Problem untimed = problem;
    untimed.time_rule.reset();
    const evaluate::PreparedProblem prepared = Session::prepare(workbench, untimed);
    prepare::write_tests(prepared, call.out);

    const report::Terminal out(stdout);
    if (call.running.json) {
        out.line(report::generate_json(prepared, call.out, session.executor.protection()));
    } else {
        out.line(
            fmt::format("Wrote {} to {}", counted(problem.tests.size(), "test"), printable_line(call.out)));
        out.line(out.paint(report::Ink::faint, session.protection_line()));
    }
    return Exit::done;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional(
        "PROBLEM", call->problem,
        "A YAML file, an ICPC or Polygon package, a folder of tests, or the id of a bundled problem");
    arguments.required_option("--out DIR", call->out, "Where to write <group>/<name>.in and .ans");
    call->running.declare(arguments);
    return [call] { return generate(*call); };
}

}  // namespace

Command generate_command() {
    return {"generate", "Write a problem's tests and answers",
            "judge generate tetris-bar --seed 'spring term' --out tests", declare};
}

}  // namespace judge::cli
