#include <fmt/core.h>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/engine/evaluate/entry.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string problem;
    std::string submission;
    bool wants_smallest = false;
    std::optional<std::string> budget;
    RunningFlags running;
    JudgingFlags judging;
};

std::string heading(const Problem& problem, const std::string& submission,
                    const toolchain::Sources& sources) {
    const Language language =
        sources.language != nullptr ? *sources.language : Language{.title = "executable"};
    const std::string limits =
        fmt::format(" ({}; {}, {}; {}{})", language.title, to_string(language.time_for(problem.limits.time)),
                    to_string(language.memory_for(problem.limits.memory)),
                    problem.has_referee() ? "" : "compare ", problem.way_of_checking());
    return printable_line(problem.title + ": " + submission +
                          (sources.defect.empty() && !sources.holds_outputs ? limits : ""));
}

Exit run(const Call& call) {
    const Languages& languages = formats::load_languages();
    if (toolchain::language_by_name(languages, call.problem) != nullptr && os::is_plain_file(call.problem)) {
        throw Mistake({call.problem}, "this is a source file, not a problem",
                      "the order is: judge run PROBLEM SUBMISSION");
    }
    const Problem problem = call.running.load_problem(call.problem);
    // The flags change how the submission is judged, but not how the tests are made.
    const Problem judged = call.judging.applied_to(problem);
    const toolchain::Sources sources =
        evaluate::read_entry(problem, call.submission, call.judging.forced_language(*problem.languages));
    Strings secrets = problem.secret_paths();
    secrets.push_back(call.submission);

    const report::Terminal out(stdout);
    const report::RunText text(out, problem);
    evaluate::Options options;
    if (!call.running.json) options.on_test = [&](const TestResult& test) { text.test(test); };
    Result result = evaluate::judge_error(problem, "");
    const Duration budget = duration_flag("--budget", call.budget.value_or("10s"));
    std::optional<authoring::StressResult> smallest;
    std::optional<Session> session;
    try {
        session.emplace(call.running.settings(secrets), languages);
        prepare::Workbench workbench(session->toolchain, problem);
        const evaluate::PreparedProblem prepared = Session::prepare(workbench, judged);
        if (!call.running.json)
            out.line(out.paint(report::Ink::strong, heading(prepared.problem, call.submission, sources)));
        result = evaluate::evaluate(session->toolchain, prepared, sources, options);
        if (call.wants_smallest)
            smallest = authoring::smallest_failure(workbench, session->toolchain, prepared.problem, sources,
                                                   result, budget);
    } catch (const HostError& error) {
        result.message = error.what();
        const sandbox::Protection protection =
            session ? session->executor.protection() : sandbox::Protection();
        result.provenance = {.isolation = std::string(to_string(protection.isolation())),
                             .accounting = std::string(protection.accounting())};
    }
    if (call.running.json) {
        out.line(report::run_json(problem, result, smallest));
    } else if (session) {
        text.conclusion(result);
        if (smallest) out.line();
        if (smallest) report::print_stress(out, *smallest);
    }
    if (result.verdict == Verdict::JE && (call.running.json || !session))
        report::Terminal(stderr).diagnostics({{{}, result.message}});
    return exit_for(result.verdict);
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional(
        "PROBLEM", call->problem,
        "A YAML file, an ICPC or Polygon package, a folder of tests, or the id of a bundled problem");
    arguments.positional("SUBMISSION", call->submission,
                         "A source file, a folder of sources, or a ready executable");
    arguments.flag("--smallest", call->wants_smallest,
                   "If it fails, also find the smallest input on which it does");
    arguments.option("--budget TIME", call->budget, "How long that search may take (default: 10s)");
    call->running.declare(arguments);
    call->judging.declare(arguments);
    return [call] { return run(*call); };
}

}  // namespace

Command run_command() {
    return {"run", "Judge one submission", "judge run paper-pieces solution.cpp", declare};
}

}  // namespace judge::cli
