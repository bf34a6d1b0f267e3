#include "judge/engine/authoring/stress.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::cli {
namespace {

struct StressOptions {
    std::string problem;
    std::string submission;
    std::optional<std::string> budget;
    RunningFlags running;
    JudgingFlags judging;

    void declare(Arguments& arguments) {
        arguments.positional("PROBLEM", problem, "A problem with a reference and a way to make inputs");
        arguments.positional("SUBMISSION", submission,
                             "A source file, a folder of sources, or a ready executable");
        arguments.option("--budget TIME", budget, "How long to search and shrink (default: 10s)");
        running.declare(arguments);
        judging.declare(arguments);
    }
};

Exit stress(const StressOptions& options) {
    const Languages& languages = formats::load_languages();
    const Problem problem = options.running.load_problem(options.problem);
    Problem judged = options.judging.applied_to(problem);
    authoring::StressRequest request{duration_flag("--budget", options.budget.value_or("10s")),
                                     options.running.seed.value_or(""), 4};
    if (const std::string obstacle = authoring::obstacle_to_stress(judged); !obstacle.empty()) {
        throw UserError({problem.path}, obstacle,
                        task_types::takes_outputs(problem)
                            ? "judge it with 'judge run'"
                            : "stress needs a 'reference', and an 'input' block or a generator");
    }
    const toolchain::Sources sources = task_types::type_of(problem).load(
        problem, options.submission, options.judging.forced_language(*problem.languages));
    request.sources = {sources};
    Session session(options.running.settings(problem.secret_paths(), {options.submission}), languages);
    prepare::AuthorTools tools(session.toolchain, problem);
    if (judged.has_automatic_time()) judged.limits = Session::prepare(tools, judged).problem.limits;
    const toolchain::Build build =
        tools.with_programs().type().build(session.toolchain, tools.with_programs(), sources);
    if (!build.program)
        throw UserError({options.submission},
                        "this does not compile\n" + excerpt(build.messages.english(), 30), "fix it first");

    const authoring::StressResult result = [&] {
        const report::ProgressBar bar("Searching");
        return authoring::stress(tools, judged, *build.program, request);
    }();
    if (!result.warning.empty())
        report::Terminal(stderr).warn({problem.path}, "on an input that was tried, " + result.warning);
    if (result.tried == 0)
        throw UserError({problem.path}, "no valid input could be tried within the budget",
                        "check the reference and the validators with 'judge verify'");
    const report::Terminal out(stdout);
    if (options.running.json) {
        out.line(report::stress_json(result, to_string(session.executor.protection().isolation())));
    } else {
        report::print_stress(out, result);
        out.line(report::TextColor::faint, session.protection_line());
    }
    return result.found ? Exit::failed : Exit::done;
}

}  // namespace

Command stress_command() {
    return {"stress", "Find a failing input, and shrink it", "judge stress paper-pieces solution.cpp",
            action_of<StressOptions, stress>};
}

}  // namespace judge::cli
