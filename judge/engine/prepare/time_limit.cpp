#include "judge/engine/prepare/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "judge/engine/evaluate/evaluate.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::prepare {
namespace {

constexpr Duration while_measuring = 60s;
/// DOMjudge's, for when nothing can be measured.
constexpr Duration fallback = 10s;

struct Runner {
    const ListedSolution& listed;
    toolchain::Sources sources;
    std::shared_ptr<const toolchain::Program> program;
    Result result;
};

/// Those that can be built here. `verify` reports the others.
std::vector<Runner> runners_of(AuthorTools& tools, const evaluate::PreparedProblem& prepared) {
    std::vector<Runner> all;
    for (const ListedSolution& listed : prepared.problem.solutions) {
        if (listed.bounds_time) all.push_back({listed});
    }
    tools.executor().for_each(all.size(), [&](std::size_t index) {
        Runner& runner = all[index];
        try {
            runner.sources = tools.sources_of(runner.listed.program);
            runner.program = prepared.type().build(tools.toolchain(), prepared, runner.sources).program;
        } catch (const UserError&) {
            return;
        } catch (const toolchain::MissingTool&) {
            return;
        }
    });
    std::vector<Runner> built;
    std::ranges::copy_if(all, std::back_inserter(built),
                         [](const Runner& runner) { return runner.program != nullptr; });
    return built;
}

Duration limit_from(const std::vector<Runner>& runners, const TimeRule& rule) {
    std::optional<Duration> slowest;
    for (const Runner& runner : runners) {
        if (runner.result.verdict == Verdict::JE) throw HostError(runner.result.message.english());
        if (!contains(runner.listed.expected, runner.result.verdict)) continue;
        for (const TestResult& test : runner.result.tests)
            slowest = std::max(slowest.value_or(test.time), test.time);
    }
    if (!slowest) return fallback;
    return rule.step * std::max(1L, std::lround(std::ceil(*slowest * rule.factor / rule.step)));
}

}  // namespace

void derive_time_limit(AuthorTools& tools, evaluate::PreparedProblem& prepared, bool measures_again) {
    exec::Executor& executor = tools.executor();
    const TimeRule rule = *prepared.problem.time_rule;
    std::vector<Runner> runners = runners_of(tools, prepared);
    Hasher parts;
    for (const Runner& runner : runners) parts.add(pack(runner.program->key()));
    for (const evaluate::TestData& test : prepared.data)
        parts.add(pack(test.input.digest(), test.answer.digest(), test.settings, test.files));
    const Digest key = key_of("time limit", executor.timing_identity(), parts.finish(), rule.factor,
                              rule.step, evaluate::rules_digest(prepared), prepared.problem.limits.memory);
    if (const auto known = measures_again ? std::nullopt : executor.load_record<Duration>(key)) {
        prepared.problem.limits.time = *known;
        return;
    }

    prepared.problem.limits.time = while_measuring;
    executor.for_each(runners.size(), [&](std::size_t index) {
        runners[index].result = evaluate::evaluate(tools.toolchain(), prepared, runners[index].sources);
    });
    prepared.problem.limits.time = limit_from(runners, rule);
    executor.save_record(key, prepared.problem.limits.time);
    for (const Runner& runner : runners) {
        for (std::size_t index = 0; index < runner.result.tests.size(); ++index) {
            const TestResult& test = runner.result.tests[index];
            if (!test.is_skipped && test.verdict == Verdict::AC &&
                test.wall <= prepared.problem.limits.time && test.time <= prepared.problem.limits.time)
                evaluate::cache_outcome(*runner.program, prepared, prepared.data[index], test);
        }
    }
}

}  // namespace judge::prepare
