#include "judge/engine/authoring/verify.hpp"

#include <algorithm>

#include "judge/engine/authoring/expectations.hpp"
#include "judge/engine/authoring/inputs.hpp"
#include "judge/engine/authoring/review.hpp"
#include "judge/engine/authoring/typography.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/model/points.hpp"
#include "judge/problem/statement/files.hpp"

namespace judge::authoring {
namespace {

/// Why an optional solution cannot be judged here; empty if it can.
std::string obstacle_to(prepare::AuthorTools& tools, const ListedSolution& solution) {
    try {
        const toolchain::Sources sources = tools.sources_of(solution.program);
        if (sources.language == nullptr) return "";
        tools.toolchain().tool_for(*sources.language);
        const bool is_python2 =
            sources.language->is_interpreted && contains(tools.toolchain().build(sources).messages.english(),
                                                         "Missing parentheses in call to 'print'");
        return is_python2 ? "it is in Python 2, which is not supported" : "";
    } catch (const UserError& error) {
        return error.diagnostics()[0].message;
    } catch (const toolchain::MissingTool& missing) {
        return missing.what();
    }
}

void check_solutions(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                     Verification& verification) {
    std::vector<ListedSolution> listed;
    if (const auto& reference = prepared.problem.reference) listed.push_back({*reference, {Verdict::AC}});
    for (const ListedSolution& solution : prepared.problem.solutions) {
        const std::string obstacle = solution.is_optional ? obstacle_to(tools, solution) : "";
        if (obstacle.empty()) listed.push_back(solution);
        if (!obstacle.empty())
            verification.diagnostics.push_back(
                {solution.program.location, "this solution is left out: " + obstacle, "", Severity::warning});
    }
    std::vector<SolutionCheck> checks(listed.size());
    tools.executor().for_each(listed.size(), [&](std::size_t index) {
        checks[index] = check_solution(tools, prepared, listed[index]);
    });
    if (prepared.problem.reference && checks[0].is_ok() && !checks[0].result.is_perfect())
        checks[0].mismatch = "expected all the points, but it has " + format_score(*checks[0].result.score);
    verification.solutions = std::move(checks);
}

/// A submission in such a language would get no score.
Diagnostics missing_check_tools(toolchain::Toolchain& toolchain, const Problem& problem) {
    Diagnostics errors;
    for (const CheckSpec& check : problem.checks) {
        for (const Language& language : *problem.languages) {
            const auto own = check.tools.find(language.name);
            if (own == check.tools.end() || own->second.tool.names.empty() || !problem.allows(language))
                continue;
            bool has_language = false;
            try {
                has_language = !toolchain.tool_for(language).path.empty();
                checks::find_check_tool(toolchain, check.kind, own->second, language);
            } catch (const toolchain::MissingTool& missing) {
                if (has_language)
                    errors.push_back({check.location, missing.what(),
                                      "install it, or leave that language out of 'languages'"});
            }
        }
    }
    return errors;
}

/// The problem's limit under which this language would just get this time.
Duration before_extra(Duration time, const Language* language) {
    return language == nullptr ? time
                               : std::max(Duration{}, time - language->extra_time) / language->time_factor;
}

void propose_time_limit(const prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                        Verification& verification) {
    std::optional<Duration>& proposed = verification.proposed_time_limit;
    for (const SolutionCheck& check : verification.solutions) {
        if (!check.result.is_perfect() || !check.is_ok() || task_types::takes_outputs(prepared.problem))
            continue;
        const Language* language =
            find_language(*prepared.problem.languages, check.result.provenance.language);
        for (const TestResult& test : check.result.tests) {
            using Tenths = std::chrono::duration<long, std::deci>;
            const Duration needed = std::chrono::ceil<Tenths>(before_extra(2 * test.time, language));
            proposed = std::max(proposed.value_or(100ms), needed);
        }
    }
    // A too-slow solution was stopped just past the limit, so it runs again with room to show its time.
    evaluate::PreparedProblem roomy = prepared;
    roomy.problem.allowed_languages.clear();
    roomy.problem.limits.time *= 2;
    for (const ListedSolution& listed : prepared.problem.solutions) {
        const auto check =
            std::ranges::find(verification.solutions, listed.program.name, &SolutionCheck::source);
        if (check == verification.solutions.end() || listed.is_partial ||
            check->result.verdict != Verdict::TLE || !check->is_ok())
            continue;
        const toolchain::Sources sources = tools.sources_of(listed.program);
        Result unused;
        const evaluate::TaskType::TestRunner run =
            prepared.type().start(tools.toolchain(), roomy, sources, unused);
        if (!run) continue;
        const Outcome outcome = run(check->result.deciding_test() - check->result.tests.data());
        const Duration needed =
            std::max(prepared.problem.limits.time, before_extra(outcome.time, sources.language));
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

SolutionCheck check_solution(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                             const ListedSolution& solution) {
    using evaluate::Skips;
    const toolchain::Sources sources = tools.sources_of(solution.program);
    // The choice of languages binds students, and not the author.
    if (sources.language != nullptr && !prepared.problem.allows(*sources.language) &&
        !contains(solution.expected, Verdict::CE)) {
        evaluate::PreparedProblem open = prepared;
        open.problem.allowed_languages.clear();
        return check_solution(tools, open, solution);
    }
    SolutionCheck check{solution.program.name, solution.expected};
    const auto judge = [&](Skips skips) {
        check.result = evaluate::evaluate(tools.toolchain(), prepared, sources, {.skips = skips});
        check.mismatch = mismatch_in(prepared, solution, check.result);
    };
    judge(solution.expectations.empty() ? Skips::after_a_failure_in_the_group : Skips::as_the_problem_says);
    // What is required of it may lie behind a failure that is merely tolerated.
    const bool may_be_hidden =
        !check.is_ok() && !solution.is_partial && contains(solution.expected, check.result.verdict);
    if (may_be_hidden && std::ranges::any_of(check.result.tests, &TestResult::is_skipped)) judge(Skips::none);
    return check;
}

Verification verify(toolchain::Toolchain& toolchain, const Problem& problem, prepare::Options options) {
    Verification verification{.id = problem.id, .test_count = problem.tests.size()};
    options.rechecks = true;
    try {
        prepare::AuthorTools tools(toolchain, problem);
        const evaluate::PreparedProblem prepared = prepare::prepare(tools, options);
        verification.test_count = prepared.problem.tests.size();
        verification.time_limit = prepared.problem.limits.time;
        verification.time_limit_is_derived = prepared.problem.time_rule.has_value();
        verification.diagnostics = prepared.type().review(prepared);
        std::ranges::move(missing_check_tools(toolchain, prepared.problem),
                          std::back_inserter(verification.diagnostics));
        const auto type = prepared.type().capabilities();
        if (!type.tests_are_code || type.runs_new_input)
            std::ranges::move(
                problem.trusts_tests ? check_trusted_inputs(tools, prepared) : review_tests(prepared),
                std::back_inserter(verification.diagnostics));
        verification.diagnostics.insert(verification.diagnostics.begin(), problem.notes.begin(),
                                        problem.notes.end());
        if (!type.tests_are_code)
            std::ranges::move(review_typography(prepared), std::back_inserter(verification.diagnostics));
        for (const Statement& one : problem.statements)
            std::ranges::move(statement::read_statement(problem, one).diagnostics,
                              std::back_inserter(verification.diagnostics));
        check_solutions(tools, prepared, verification);
        propose_time_limit(tools, prepared, verification);
    } catch (const UserError& error) {
        verification.diagnostics = error.diagnostics();
    } catch (const HostError& error) {
        verification.judge_error = error.what();
    }
    return verification;
}

}  // namespace judge::authoring
