#include "judge/engine/authoring/verify.hpp"

#include <algorithm>

#include "judge/apps/cli/assignments.hpp"
#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/verify_text.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    Strings problems;
    RunningFlags running;
    JudgingFlags judging;
};

/// Reports the faults of all the files at once.
std::vector<Problem> load_all(const Call& call) {
    std::vector<Problem> problems;
    Diagnostics faults;
    for (const std::string& name : call.problems) {
        try {
            for (classroom::Task& task : load_assignment(name, call.running).tasks)
                problems.push_back(std::move(task.problem));
        } catch (const Mistake& mistake) {
            faults.insert(faults.end(), mistake.diagnostics().begin(), mistake.diagnostics().end());
        }
    }
    if (!faults.empty()) throw Mistake(std::move(faults));
    for (Problem& problem : problems) {
        call.judging.forced_language(*problem.languages);
        problem = call.judging.applied_to(problem);
        for (ListedSolution& solution : problem.solutions)
            solution.program.language = call.judging.language.value_or(solution.program.language);
    }
    return problems;
}

Exit verify(const Call& call) {
    const Languages& languages = formats::load_languages();

    const std::vector<Problem> problems = load_all(call);
    Strings secrets;
    for (const Problem& problem : problems)
        std::ranges::move(problem.secret_paths(), std::back_inserter(secrets));
    Session session(call.running.settings(secrets), languages);

    const report::Terminal out(stdout);
    std::vector<authoring::Verification> verifications;
    for (const Problem& problem : problems) {
        {
            report::ProgressBar bar("Verifying " + printable_line(problem.id));
            const auto on_progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); };
            verifications.push_back(
                authoring::verify(session.toolchain, problem, {.on_progress = on_progress}));
        }
        if (!call.running.json) report::print_verification(out, verifications.back());
        report::Terminal(stderr).diagnostics(verifications.back().diagnostics);
    }
    out.line(call.running.json ? report::verify_json(verifications, session.executor.protection())
                               : out.paint(report::Ink::faint, session.protection_line()));
    if (std::ranges::any_of(verifications, &authoring::Verification::has_judge_error))
        return Exit::judge_error;
    return std::ranges::all_of(verifications, &authoring::Verification::is_ok) ? Exit::done
                                                                               : Exit::found_wanting;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional(
        "PROBLEM", call->problems,
        "Problems or assignments: YAML files, packages, folders of tests, or ids of bundled problems");
    call->running.declare(arguments);
    call->judging.declare(arguments);
    return [call] { return verify(*call); };
}

}  // namespace

Command verify_command() {
    return {"verify", "Check that tests are valid and that each listed solution gets its verdict",
            "judge verify problems/*.yaml", declare};
}

}  // namespace judge::cli
