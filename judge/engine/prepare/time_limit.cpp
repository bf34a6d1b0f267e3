#include "judge/engine/prepare/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"

namespace judge::prepare {
namespace {

constexpr Duration limit_while_measuring = 60s;
/// DOMjudge's, for a package in which nothing can be measured.
constexpr Duration fallback = 10s;
/// Below this, a busy host or a plain way to read input would decide the verdict.
constexpr Duration min_automatic_limit = 500ms;

struct TimedSolution {
    ListedSolution listed;
    toolchain::Sources sources;
    /// Null where the tests are code, since those are built together with it.
    std::shared_ptr<const toolchain::Program> program;
    Result result;
};

/// Those that can be built here. `verify` reports the others.
std::vector<TimedSolution> timed_solutions(AuthorTools& tools, const evaluate::PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    const auto type = prepared.type().capabilities();
    std::vector<TimedSolution> all;
    if (problem.time_rule->is_automatic && problem.reference && !type.takes_outputs)
        all.push_back({{*problem.reference, {Verdict::AC, Verdict::WA}}});
    for (const ListedSolution& listed : problem.solutions) {
        if (listed.bounds_time) all.push_back({listed});
    }
    tools.executor().for_each(all.size(), [&](std::size_t index) {
        TimedSolution& solution = all[index];
        try {
            solution.sources = tools.sources_of(solution.listed.program);
            if (!type.tests_are_code)
                solution.program =
                    prepared.type().build(tools.toolchain(), prepared, solution.sources).program;

        } catch (const UserError&) {
            return;
        } catch (const toolchain::MissingTool&) {
            return;
        }
    });
    std::erase_if(all, [&](const TimedSolution& solution) {
        return type.tests_are_code ? solution.sources.files.empty() : !solution.program;
    });
    return all;
}

/// What binds students does not bind the author's solutions, and only their tests are timed.
evaluate::PreparedProblem for_measuring(evaluate::PreparedProblem prepared) {
    prepared.needs_exact_times = true;
    Problem& problem = prepared.problem;
    problem.limits.time = limit_while_measuring;
    problem.allowed_languages.clear();
    problem.source_rules.clear();
    problem.checks.clear();
    return prepared;
}

/// Empty if an automatic limit has nothing to go by.
std::optional<Duration> limit_from(const std::vector<TimedSolution>& solutions, const TimeRule& rule) {
    std::optional<Duration> slowest;
    for (const TimedSolution& solution : solutions) {
        if (solution.result.verdict == Verdict::JE) throw HostError(solution.result.message.english());
        if (!contains(solution.listed.expected, solution.result.verdict)) continue;
        const Language* language = solution.sources.language;
        const int allowance = rule.is_automatic && language != nullptr ? language->time_factor : 1;
        for (const TestResult& test : solution.result.tests)
            slowest = std::max(slowest.value_or(0s), test.time / allowance);
    }
    if (!slowest) return rule.is_automatic ? std::nullopt : std::optional(fallback);
    const Duration limit =
        rule.step * std::max(1L, std::lround(std::ceil(*slowest * rule.factor / rule.step)));
    return rule.is_automatic ? std::max(limit, min_automatic_limit) : limit;
}

std::optional<Duration> measured_limit(AuthorTools& tools, evaluate::PreparedProblem& prepared,
                                       bool measures_again) {
    exec::Executor& executor = tools.executor();
    const TimeRule rule = *prepared.problem.time_rule;
    std::vector<TimedSolution> solutions = timed_solutions(tools, prepared);
    Hasher parts;
    for (const TimedSolution& solution : solutions)
        parts.add(pack(solution.program ? solution.program->key() : key_of(solution.sources.files)));
    for (const evaluate::TestData& test : prepared.data)
        parts.add(pack(test.input.digest(), test.answer.digest(), test.settings, test.files));
    const Digest key =
        key_of("time limit", executor.timing_identity(), parts.finish(), rule.factor, rule.step,
               rule.is_automatic, evaluate::rules_digest(prepared), prepared.problem.limits.memory);
    if (const auto known = measures_again ? std::nullopt : executor.load_record<Duration>(key)) return *known;

    const evaluate::PreparedProblem roomy = for_measuring(prepared);
    executor.for_each(solutions.size(), [&](std::size_t index) {
        solutions[index].result = evaluate::evaluate(tools.toolchain(), roomy, solutions[index].sources);
    });
    const std::optional<Duration> found = limit_from(solutions, rule);
    if (!found) return std::nullopt;
    const Duration limit = *found;
    prepared.problem.limits.time = limit;
    executor.save_record(key, limit);
    for (const TimedSolution& solution : solutions) {
        for (std::size_t index = 0; solution.program && index < solution.result.tests.size(); ++index) {
            const TestResult& test = solution.result.tests[index];
            if (!test.is_skipped && test.verdict == Verdict::AC && test.wall <= limit && test.time <= limit)
                evaluate::cache_outcome(*solution.program, prepared, prepared.data[index], test);
        }
    }
    return limit;
}

}  // namespace

void derive_time_limit(AuthorTools& tools, evaluate::PreparedProblem& prepared, bool measures_again) {
    Problem& problem = prepared.problem;
    const std::optional<Duration> measured = measured_limit(tools, prepared, measures_again);
    const std::optional<Duration> recorded = problem.time_rule->recorded;
    if (recorded && measured <= 2 * *recorded) {
        problem.limits.time = *recorded;
    } else if (measured) {
        problem.limits.time = *measured;
    } else if (!measures_again &&
               !prepared.type().capabilities().takes_outputs) {  // `verify` gives the cause
        throw UserError(problem.reference->location,
                        "the reference does not run to its end here, so 'time: auto' gives no limit",
                        "find out why with 'judge verify', or state a time");
    }
}

}  // namespace judge::prepare
