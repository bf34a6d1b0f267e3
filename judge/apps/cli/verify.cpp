#include "judge/engine/authoring/verify.hpp"

#include <algorithm>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/course/report/json.hpp"

namespace judge::cli {
namespace {

struct VerifyOptions {
    Strings problems;
    RunningFlags running;
    JudgingFlags judging;

    void declare(Arguments& arguments) {
        arguments.positional(
            "PROBLEM", problems,
            "Problems or assignments: YAML files, packages, folders of tests, or ids of bundled problems");
        running.declare(arguments);
        judging.declare(arguments);
    }
};

/// Reports the faults of all the files at once.
std::vector<Problem> load_all(const VerifyOptions& options) {
    std::vector<Problem> problems;
    Diagnostics faults;
    for (const std::string& name : options.problems) {
        try {
            for (classroom::Task& task : load_assignment(name, options.running).tasks)
                problems.push_back(std::move(task.problem));
        } catch (const UserError& error) {
            faults.insert(faults.end(), error.diagnostics().begin(), error.diagnostics().end());
        }
    }
    if (!faults.empty()) throw UserError(std::move(faults));
    for (Problem& problem : problems) {
        options.judging.forced_language(*problem.languages);
        problem = options.judging.applied_to(problem);
        for (ListedSolution& solution : problem.solutions)
            solution.program.language = options.judging.language.value_or(solution.program.language);
    }
    return problems;
}

Exit verify(const VerifyOptions& options) {
    const Languages& languages = formats::load_languages();

    const std::vector<Problem> problems = load_all(options);
    Strings secrets;
    for (const Problem& problem : problems)
        std::ranges::move(problem.secret_paths(), std::back_inserter(secrets));
    Session session(options.running.settings(secrets), languages);

    const report::Terminal out(stdout);
    std::vector<authoring::Verification> verifications;
    for (const Problem& problem : problems) {
        {
            report::ProgressBar bar("Verifying " + printable_line(problem.id));
            const auto on_progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); };
            verifications.push_back(
                authoring::verify(session.toolchain, problem, {.on_progress = on_progress}));
        }
        if (!options.running.json) report::print_verification(out, verifications.back());
        report::Terminal(stderr).diagnostics(verifications.back().diagnostics);
    }
    out.line(options.running.json ? report::verify_json(verifications, session.executor.protection())
                                  : out.paint(report::TextColor::faint, session.protection_line()));
    if (std::ranges::any_of(verifications, &authoring::Verification::has_judge_error))
        return Exit::judge_error;
    return std::ranges::all_of(verifications, &authoring::Verification::is_ok) ? Exit::done : Exit::failed;
}

}  // namespace

Command verify_command() {
    return {"verify", "Check that tests are valid and that each listed solution gets its verdict",
            "judge verify problems/*.yaml", action_of<VerifyOptions, verify>};
}

}  // namespace judge::cli
