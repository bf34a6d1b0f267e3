#include "judge/authoring/verify.hpp"

#include <algorithm>

#include "judge/authoring/review.hpp"
#include "judge/evaluate/evaluate.hpp"
#include "judge/evaluate/trial.hpp"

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
                                            {.skips = evaluate::Skips::after_a_failure_in_the_group})};
    });
    return checks;
}

/// The problem's limit under which this language would just get this time.
Duration before_extra(Duration time, const Language* language) {
    return language == nullptr ? time
                               : std::max(Duration{}, time - language->extra_time) / language->time_factor;
}

void propose_time_limit(toolchain::Toolchain& toolchain, const prepare::Workbench& workbench,
                        const evaluate::PreparedProblem& prepared, Verification& verification) {
    for (const SolutionCheck& check : verification.solutions) {
        const Language* language = find_language(toolchain.languages(), check.result.provenance.language);
        for (const TestResult& test : check.result.tests) {
            if (check.result.verdict != Verdict::AC || !check.is_ok()) break;
            const Duration needed =
                std::max<Duration>(100ms, std::chrono::ceil<std::chrono::duration<long, std::deci>>(
                                              before_extra(2 * test.time, language)));
            verification.proposed_time_limit =
                std::max(verification.proposed_time_limit.value_or(needed), needed);
        }
    }
    // A too-slow solution was stopped just past the limit, so it runs once more with room to show how slow it
    // is.
    Problem roomy = prepared.problem;
    roomy.limits.time *= 2;
    for (const ListedSolution& listed : prepared.problem.solutions) {
        const auto check =
            std::ranges::find(verification.solutions, listed.program.name, &SolutionCheck::source);
        if (check->result.verdict != Verdict::TLE || !check->is_ok()) continue;
        const auto program =
            toolchain.build(workbench.sources_of(listed.program), {.function = roomy.function}).program;
        const evaluate::TestData& test =
            prepared.data[check->result.deciding_test() - check->result.tests.data()];
        const Outcome outcome = evaluate::outcome_on(toolchain.executor(), *program, roomy, test);
        const Duration needed =
            std::max(prepared.problem.limits.time, before_extra(outcome.time, &program->language()));
        verification.fastest_too_slow = std::min(verification.fastest_too_slow.value_or(needed), needed);
    }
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
        verification.diagnostics = review_tests(prepared);
        verification.solutions = check_solutions(toolchain, workbench, prepared);
        propose_time_limit(toolchain, workbench, prepared, verification);
    } catch (const Mistake& mistake) {
        verification.diagnostics = mistake.diagnostics();
    } catch (const HostError& error) {
        verification.judge_error = error.what();
    }
    return verification;
}

}  // namespace judge::authoring
