#include "judge/evaluate/trial.hpp"

#include <algorithm>

#include "judge/base/printable.hpp"
#include "judge/compare/compare.hpp"
#include "judge/evaluate/decide.hpp"

namespace judge::evaluate {
namespace {

constexpr Bytes transcript_size = 4_KiB;
constexpr int most_runs = 3;

std::string last_part(std::string_view errors) {
    std::size_t start = errors.size() - std::min<std::size_t>(errors.size(), transcript_size.count);
    while (start > 0 && start < errors.size() && continues_character(errors[start])) ++start;
    return std::string(errors.substr(start));
}

std::optional<compare::Mismatch> check_output(const Comparison& comparison, const store::Blob& answer,
                                              const os::Fd& output) {
    const Bytes size = output.size();
    if (answer.is_in_memory() && size <= 64_KiB)
        return compare::compare(comparison, answer.read(), output.read_at({}, size));
    return compare::compare_files(comparison, answer.open(), output);
}

struct Trial {
    Outcome outcome;
    bool may_be_cached = false;
};

Trial run_and_judge(const toolchain::Program& program, const Problem& problem, const TestData& test) {
    const sandbox::Limits limits = limits_for(problem.limits, program.language(), test.answer.size());
    toolchain::Program::Call call{limits, test.input};
    call.limits.cpu = stopping_time(limits.cpu);
    toolchain::Program::Ran ran = program.run(call);
    for (int runs = 1; runs < most_runs && deserves_another_run(ran.facts, limits); ++runs)
        ran = program.run(call);

    Outcome outcome = decide(ran.facts, limits, program.language()).value_or(Outcome());
    std::optional<compare::Mismatch> mismatch;
    if (outcome.verdict == Verdict::AC) mismatch = check_output(problem.comparison, test.answer, ran.output);
    if (mismatch)
        outcome = {.verdict = Verdict::WA, .message = mismatch->message, .discreet_message = mismatch->hint};
    if (mismatch) outcome = hidden_failure(ran.facts, limits, program.language()).value_or(outcome);
    const bool only_exit_code_is_wrong = outcome.verdict == Verdict::RE && ran.facts.exit_code != 0 &&
                                         ran.facts.errors.empty() && ran.output.size() > Bytes{} &&
                                         !check_output(problem.comparison, test.answer, ran.output);
    if (only_exit_code_is_wrong) {
        for (std::string* message : {&outcome.message, &outcome.discreet_message})
            *message += "; main has to return 0";
    }
    outcome.time = ran.facts.cpu;
    outcome.wall = ran.facts.wall;
    outcome.memory = ran.facts.memory;
    if (outcome.verdict != Verdict::AC) {
        outcome.transcript = {test.input.read(transcript_size), test.answer.read(transcript_size),
                              ran.output.read_at({}, transcript_size), last_part(ran.facts.errors),
                              mismatch ? mismatch->difference : std::nullopt};
    }
    return {std::move(outcome), !deserves_another_run(ran.facts, limits)};
}

Trial attempt(const toolchain::Program& program, const Problem& problem, const TestData& test) {
    try {
        return run_and_judge(program, problem, test);
    } catch (const HostError& error) {
        return {{.verdict = Verdict::JE,
                 .message = error.what(),
                 .discreet_message = "the judge failed; this is not your fault"}};
    }
}

}  // namespace

sandbox::Limits limits_for(const ProblemLimits& limits, const Language& language, Bytes answer_size) {
    const Duration time = language.time_for(limits.time);
    return {.cpu = time,
            .wall = 2 * time + 1s,
            .memory = language.memory_for(limits.memory),
            .output = limits.output.value_or(std::max(64_MiB, answer_size * 2)),
            .processes = limits.processes};
}

Outcome try_on(const toolchain::Program& program, const Problem& problem, const TestData& test) {
    return attempt(program, problem, test).outcome;
}

Outcome outcome_on(exec::Executor& executor, const toolchain::Program& program, const Problem& problem,
                   const TestData& test) {
    const Digest key = key_of(
        "outcome", executor.timing_identity(), program.key(), test.input.digest(), test.answer.digest(),
        limits_for(problem.limits, program.language(), test.answer.size()), problem.comparison);
    if (auto known = executor.reuses_results() ? executor.recall<Outcome>(key) : std::nullopt)
        return std::move(*known);
    Trial trial = attempt(program, problem, test);
    if (trial.may_be_cached) {
        executor.remember(key, trial.outcome);
    }
    return std::move(trial.outcome);
}

}  // namespace judge::evaluate
