#include "judge/authoring/verify.hpp"

#include <algorithm>

#include "judge/evaluate/evaluate.hpp"

namespace judge::authoring {
namespace {

std::vector<SolutionCheck> check_solutions(toolchain::Toolchain& toolchain,
                                           const prepare::Workbench& workbench,
                                           const evaluate::PreparedProblem& prepared) {
    std::vector<ListedSolution> listed = prepared.problem.solutions;
    if (const auto& reference = prepared.problem.reference)
        listed.insert(listed.begin(), {*reference, {Verdict::AC}});
    std::vector<SolutionCheck> checks(listed.size());
    toolchain.executor().for_each(listed.size(), [&](std::size_t index) {
        const ListedSolution& solution = listed[index];
        checks[index] = {solution.program.name, solution.expected,
                         evaluate::evaluate(toolchain, prepared, workbench.sources_of(solution.program),
                                            {.stops_at_first_failure = true})};
    });
    return checks;
}

}  // namespace

bool Verification::is_ok() const {
    return judge_error.empty() && !has_errors(diagnostics) &&
           std::ranges::all_of(solutions, &SolutionCheck::is_ok);
}

bool Verification::has_judge_error() const {
    return !judge_error.empty() || std::ranges::any_of(solutions, [](const SolutionCheck& check) {
        return check.result.verdict == Verdict::JE;
    });
}

Verification verify(toolchain::Toolchain& toolchain, const Problem& problem, prepare::Options options) {
    Verification verification{.id = problem.id, .test_count = problem.tests.size()};
    options.rechecks = true;
    try {
        prepare::Workbench workbench(toolchain, problem);
        const evaluate::PreparedProblem prepared = prepare::prepare(workbench, options);
        verification.solutions = check_solutions(toolchain, workbench, prepared);
    } catch (const Mistake& mistake) {
        verification.diagnostics = mistake.diagnostics();
    } catch (const HostError& error) {
        verification.judge_error = error.what();
    }
    return verification;
}

}  // namespace judge::authoring
