#include "judge/engine/prepare/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"

namespace judge::prepare {
namespace {

constexpr Duration limit_while_measuring = 60s;
/// DOMjudge's, for when nothing can be measured.
constexpr Duration fallback = 10s;

struct TimedSolution {
    const ListedSolution* listed;
    toolchain::Sources sources;
    std::shared_ptr<const toolchain::Program> program;
    Result result;
};

/// Those that can be built here. `verify` reports the others.
std::vector<TimedSolution> timed_solutions(AuthorTools& tools, const evaluate::PreparedProblem& prepared) {
    std::vector<TimedSolution> all;
    for (const ListedSolution& listed : prepared.problem.solutions) {
        if (listed.bounds_time) all.push_back({&listed});
    }
    tools.executor().for_each(all.size(), [&](std::size_t index) {
        TimedSolution& solution = all[index];
        try {
            solution.sources = tools.sources_of(solution.listed->program);
            solution.program = prepared.type().build(tools.toolchain(), prepared, solution.sources).program;
        } catch (const UserError&) {
            return;
        } catch (const toolchain::MissingTool&) {
            return;
        }
    });
    std::erase_if(all, [](const TimedSolution& solution) { return !solution.program; });
    return all;
}

Duration limit_from(const std::vector<TimedSolution>& solutions, const TimeRule& rule) {
    std::optional<Duration> slowest;
    for (const TimedSolution& solution : solutions) {
        if (solution.result.verdict == Verdict::JE) throw HostError(solution.result.message.english());
        if (!contains(solution.listed->expected, solution.result.verdict)) continue;
        for (const TestResult& test : solution.result.tests)
            slowest = std::max(slowest.value_or(test.time), test.time);
    }
    if (!slowest) return fallback;
    return rule.step * std::max(1L, std::lround(std::ceil(*slowest * rule.factor / rule.step)));
}

}  // namespace

void derive_time_limit(AuthorTools& tools, evaluate::PreparedProblem& prepared, bool measures_again) {
    exec::Executor& executor = tools.executor();
    const TimeRule rule = *prepared.problem.time_rule;
    std::vector<TimedSolution> solutions = timed_solutions(tools, prepared);
    Hasher parts;
    for (const TimedSolution& solution : solutions) parts.add(pack(solution.program->key()));
    for (const evaluate::TestData& test : prepared.data)
        parts.add(pack(test.input.digest(), test.answer.digest(), test.settings, test.files));
    const Digest key = key_of("time limit", executor.timing_identity(), parts.finish(), rule.factor,
                              rule.step, evaluate::rules_digest(prepared), prepared.problem.limits.memory);
    if (const auto known = measures_again ? std::nullopt : executor.load_record<Duration>(key)) {
        prepared.problem.limits.time = *known;
        return;
    }

    prepared.problem.limits.time = limit_while_measuring;
    executor.for_each(solutions.size(), [&](std::size_t index) {
        solutions[index].result = evaluate::evaluate(tools.toolchain(), prepared, solutions[index].sources);
    });
    const Duration limit = limit_from(solutions, rule);
    prepared.problem.limits.time = limit;
    executor.save_record(key, limit);
    for (const TimedSolution& solution : solutions) {
        for (std::size_t index = 0; index < solution.result.tests.size(); ++index) {
            const TestResult& test = solution.result.tests[index];
            if (!test.is_skipped && test.verdict == Verdict::AC && test.wall <= limit && test.time <= limit)
                evaluate::cache_outcome(*solution.program, prepared, prepared.data[index], test);
        }
    }
}

}  // namespace judge::prepare
