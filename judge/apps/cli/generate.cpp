#include <fmt/core.h>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/engine/prepare/write_tests.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::cli {
namespace {

struct GenerateOptions {
    std::string problem;
    std::string out;
    RunningFlags running;

    void declare(Arguments& arguments) {
        arguments.positional("PROBLEM", problem, problem_help);
        arguments.required_option("--out DIR", out, "Where to write <group>/<name>.in and .ans");
        running.declare(arguments);
    }
};

Exit generate(const GenerateOptions& options) {
    const Languages& languages = formats::load_languages();
    const Problem problem = options.running.load_problem(options.problem);
    if (const auto type = task_types::type_of(problem).capabilities();
        type.tests_are_code && !type.runs_new_input)
        throw UserError({problem.path}, std::string(type.name) + " have no inputs to write",
                        "'judge verify' checks them");
    Session session(options.running.settings(problem.secret_paths()), languages);
    prepare::AuthorTools tools(session.toolchain, problem);
    Problem untimed = problem;
    untimed.time_rule.reset();
    const evaluate::PreparedProblem prepared = Session::prepare(tools, untimed);
    prepare::write_tests(prepared, options.out);

    const report::Terminal out(stdout);
    if (options.running.json) {
        out.line(report::generate_json(prepared, options.out, session.executor.protection()));
    } else {
        out.line(fmt::format("Wrote {} to {}", counted(problem.tests.size(), "test"),
                             printable_line(options.out)));
        out.line(report::TextColor::faint, session.protection_line());
    }
    return Exit::done;
}

}  // namespace

Command generate_command() {
    return {"generate", "Write a problem's tests and answers",
            "judge generate tetris-bar --seed 'spring term' --out tests",
            action_of<GenerateOptions, generate>};
}

}  // namespace judge::cli
