#include "judge/engine/evaluate/check.hpp"

#include "judge/common/base/encoding.hpp"
#include "judge/problem/compare/compare.hpp"

namespace judge::evaluate {
namespace {

Outcome compare_output(const Comparison& comparison, const store::Blob& answer, const os::Fd& output) {
    const Bytes size = output.size();
    const auto mismatch = answer.is_in_memory() && size <= 64_KiB
                              ? compare::compare(comparison, answer.read(), output.read_at({}, size))
                              : compare::compare_files(comparison, answer.open(), output);
    if (!mismatch) return {};
    return {.verdict = Verdict::WA,
            .message = mismatch->message,
            .public_message = mismatch->hint,
            .transcript = Transcript{.difference = mismatch->difference}};
}

}  // namespace

CheckerResult check(const PreparedProblem& prepared, const TestSettings& settings, const CheckerInput& shown,
                    const os::Fd& output) {
    const Problem& problem = prepared.problem;
    if (problem.checkers.empty())
        return {compare_output(settings.comparison.value_or(problem.comparison), shown.answer, output)};
    const store::Blob printed = prepared.programs.checkers[0]->executor().store().take(output);
    std::optional<CheckerResult> first;
    for (std::size_t i = 0; i < problem.checkers.size(); ++i) {
        if (settings.only_checker.value_or(i) != i) continue;
        const toolchain::Program& program = *prepared.programs.checkers[i];
        toolchain::Program::Call call = call_for_checker(problem.checkers[i], shown, printed);
        call.arguments.insert(call.arguments.end(), settings.checker_arguments.begin(),
                              settings.checker_arguments.end());
        CheckerResult result = read_checker_result(problem.checkers[i], "checker", program.language(),
                                                   call.limits, program.run(call));
        if (result.outcome.verdict != Verdict::AC) return result;
        if (!first) first = std::move(result);
    }
    return std::move(*first);
}

CheckerResult check_output(const PreparedProblem& prepared, const TestData& test, const CheckerInput& shown,
                           const os::Fd& output) {
    if (test.effects.ignores_output) return {};
    CheckerResult plain = check(prepared, test.settings, shown, output);
    if (plain.outcome.verdict != Verdict::WA || test.effects.typed.empty() ||
        !prepared.problem.checkers.empty())
        return plain;
    // On a terminal each typed line ends with a line break, which parts a prompt from what follows it.
    const Dialogue expected{shown.answer.read(), test.effects.typed};
    const std::string printed = output.read_at({}, output.size());
    const Dialogue found = align_dialogue(expected, decode_text(printed).value_or(printed));
    const Comparison comparison = test.settings.comparison.value_or(prepared.problem.comparison);
    Outcome outcome = compare_output(comparison, store::Blob(expected.output_in_lines()),
                                     store::Blob(found.output_in_lines()).open());
    if (outcome.verdict == Verdict::WA && comparison.ignores_prompts) {
        Outcome bare = compare_output(comparison, store::Blob(expected.output_without_prompts()), output);
        if (bare.verdict == Verdict::AC) return {std::move(bare)};
    }
    return {std::move(outcome)};
}

}  // namespace judge::evaluate
