#include "judge/engine/authoring/stress.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/authoring_json.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/engine/evaluate/entry.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string problem;
    std::string submission;
    std::optional<std::string> budget;
    RunningFlags running;
    JudgingFlags judging;
};

Exit stress(const Call& call) {
    const Languages& languages = formats::load_languages();
    const Problem problem = call.running.load_problem(call.problem);
    const Problem judged = call.judging.applied_to(problem);
    const authoring::StressRequest request{duration_flag("--budget", call.budget.value_or("10s")),
                                           call.running.seed.value_or(""), 4};
    if (const std::string obstacle = authoring::obstacle_to_stress(judged); !obstacle.empty()) {
        throw Mistake({problem.path}, obstacle,
                      problem.is_output_only
                          ? "judge it with 'judge run'"
                          : "stress needs a 'reference', and an 'input' block or a generator");
    }
    const toolchain::Sources sources =
        evaluate::read_entry(problem, call.submission, call.judging.forced_language(*problem.languages));
    Strings secrets = problem.secret_paths();
    secrets.push_back(call.submission);
    Session session(call.running.settings(secrets), languages);
    prepare::Workbench workbench(session.toolchain, problem);
    const toolchain::Build build = evaluate::build_entry(session.toolchain, workbench.equipped(), sources);
    if (!build.program)
        throw Mistake({call.submission}, "this does not compile\n" + excerpt(build.messages, 30),
                      "mend it first");

    const authoring::StressResult result = [&] {
        const report::ProgressBar bar("Searching");
        return authoring::stress(workbench, judged, *build.program, request);
    }();
    if (!result.warning.empty())
        report::Terminal(stderr).diagnostics(
            {{{problem.path}, "on an input that was tried, " + result.warning, "", Severity::warning}});
    if (result.tried == 0)
        throw Mistake({problem.path}, "no valid input could be tried within the budget",
                      "check the reference and the validators with 'judge verify'");
    const report::Terminal out(stdout);
    if (call.running.json) {
        out.line(report::stress_json(result, to_string(session.executor.protection().isolation())));
    } else {
        report::print_stress(out, result);
        out.line(out.paint(report::Ink::faint, session.protection_line()));
    }
    return result.found ? Exit::found_wanting : Exit::done;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("PROBLEM", call->problem, "A problem with a reference and a way to make inputs");
    arguments.positional("SUBMISSION", call->submission,
                         "A source file, a folder of sources, or a ready executable");
    arguments.option("--budget TIME", call->budget, "How long to search and shrink (default: 10s)");
    call->running.declare(arguments);
    call->judging.declare(arguments);
    return [call] { return stress(*call); };
}

}  // namespace

Command stress_command() {
    return {"stress", "Find a failing input, and shrink it", "judge stress paper-pieces solution.cpp",
            declare};
}

}  // namespace judge::cli
