#include <fmt/core.h>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/load_problem.hpp"

namespace judge::cli {
namespace {

struct RunOptions {
    std::string problem;
    std::string submission;
    bool wants_smallest = false;
    std::optional<std::string> budget;
    RunningFlags running;
    JudgingFlags judging;

    void declare(Arguments& arguments) {
        arguments.positional("PROBLEM", problem, problem_help);
        arguments.positional("SUBMISSION", submission,
                             "A source file, a folder of sources, or a ready executable");
        arguments.flag("--smallest", wants_smallest,
                       "If it fails, also find the smallest input on which it does");
        arguments.option("--budget TIME", budget, "How long that search may take (default: 10s)");
        running.declare(arguments);
        judging.declare(arguments);
    }
};

std::string heading(const Problem& problem, const std::string& submission,
                    const toolchain::Sources& sources) {
    const Language language =
        sources.language != nullptr ? *sources.language : Language{.title = "executable"};
    const std::string checking =
        task_types::type_of(problem).capabilities().tests_are_code
            ? ""
            : (problem.has_output_validator() ? "; " : "; compare ") + problem.describe_checking();
    const std::string limits =
        fmt::format(" ({}; {}, {}{})", language.title, to_string(language.time_for(problem.limits.time)),
                    to_string(language.memory_for(problem.limits.memory)), checking);
    return printable_line(problem.title + ": " + submission +
                          (sources.defect.empty() && !sources.holds_outputs ? limits : ""));
}

Exit run(const RunOptions& options) {
    const Languages& languages = formats::load_languages();
    if (toolchain::language_by_name(languages, options.problem) != nullptr &&
        os::is_plain_file(options.problem) &&
        formats::implied_problems(options.problem, task_types::readers()).empty()) {
        throw UserError({options.problem}, "this is a source file with no tests in it, not a problem",
                        "the order is: judge run PROBLEM SUBMISSION");
    }
    const Problem problem = options.running.load_problem(options.problem);
    // The flags change how the submission is judged, but not how the tests are made.
    const Problem judged = options.judging.applied_to(problem);
    const toolchain::Sources sources = task_types::type_of(problem).load(
        problem, options.submission, options.judging.forced_language(*problem.languages));

    const report::Terminal out(stdout);
    report::RunText text(out, problem);
    evaluate::Options progress;
    if (!options.running.json) progress.on_test = [&](const TestResult& test) { text.test(test); };
    Result result = evaluate::judge_error(problem, "");
    const Duration budget = duration_flag("--budget", options.budget.value_or("10s"));
    std::optional<authoring::StressResult> smallest;
    std::optional<Session> session;
    try {
        session.emplace(options.running.settings(problem.secret_paths(), {options.submission}), languages);
        prepare::AuthorTools tools(session->toolchain, problem);
        const evaluate::PreparedProblem prepared = Session::prepare(tools, judged);
        text.fit(prepared.problem);
        if (!options.running.json)
            out.line(report::TextColor::strong, heading(prepared.problem, options.submission, sources));
        result = evaluate::evaluate(session->toolchain, prepared, sources, progress);
        if (options.wants_smallest)
            smallest = authoring::smallest_failure(tools, session->toolchain, prepared.problem, sources,
                                                   result, budget);
    } catch (const HostError& error) {
        result.message = std::string(error.what());
        const sandbox::Protection protection =
            session ? session->executor.protection() : sandbox::Protection();
        result.provenance = {.isolation = std::string(to_string(protection.isolation())),
                             .accounting = std::string(protection.accounting())};
    }
    if (options.running.json) {
        out.line(report::run_json(problem, result, smallest));
    } else if (session) {
        text.conclusion(result);
        if (smallest) out.line();
        if (smallest) report::print_stress(out, *smallest);
    }
    if (result.verdict == Verdict::JE && (options.running.json || !session))
        report::Terminal(stderr).diagnostics({{{}, result.message.english()}});
    if (result.verdict == Verdict::JE) return Exit::judge_error;
    return result.verdict == Verdict::AC ? Exit::done : Exit::failed;
}

}  // namespace

Command run_command() {
    return {"run", "Judge one submission", "judge run paper-pieces solution.cpp", action_of<RunOptions, run>};
}

}  // namespace judge::cli
