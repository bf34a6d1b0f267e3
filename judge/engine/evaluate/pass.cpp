#include "judge/engine/evaluate/pass.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"

namespace judge::evaluate {
namespace {

using toolchain::Program;

void take_output_file(Pass& pass, const std::string& name, const sandbox::Limits& limits) {
    const auto file = std::ranges::find(pass.ran.files, name, &exec::NamedBlob::name);
    if (file == pass.ran.files.end()) {
        const bool has_printed = std::exchange(pass.ran.output, store::Blob().open()).size() > Bytes{};
        if (!pass.failure)
            pass.failure =
                failure(Verdict::WA,
                        has_printed ? tr("printed its output, and wrote no file named {1}", in_quotes(name))
                                    : tr("wrote no file named {1}", in_quotes(name)));
        return;
    }
    pass.ran.output = file->blob.open();
    if (file->blob.size() > limits.output)
        pass.failure = failure(Verdict::OLE, tr("printed more than {1}", to_string(limits.output)));
}

Pass run_alone(const Program& program, const Problem& problem, Program::Call call,
               const sandbox::Limits& limits) {
    if (!problem.input_file.empty())
        call.given.push_back({problem.input_file, std::exchange(call.input, store::Blob())});
    call.keeps_files = !problem.output_file.empty();
    if (call.keeps_files) call.limits.scratch = call.limits.scratch + limits.output;
    Pass pass{program.run(call)};
    pass.failure = decide(pass.ran.run_result, limits, program.language());
    pass.is_doubtful = deserves_another_run(pass.ran.run_result, limits);
    if (call.keeps_files) take_output_file(pass, problem.output_file, limits);
    return pass;
}

/// It is not run again, which would take as long again. Where that could have helped, the teacher is told.
Outcome endless_interaction(const sandbox::RunResult& run_result, const sandbox::RunResult& interactors,
                            const sandbox::Limits& limits) {
    Outcome outcome = failure(
        Verdict::TLE, tr("it was still sending to the interactor when time ran out; it may ask without end"));
    outcome.message += " (stopped after " + to_string(run_result.wall / 1ms * 1ms);
    const bool has_spent_interactor = interactors.exceeded != sandbox::ExceededLimit::nothing;
    const bool was_busy =
        deserves_another_run(run_result, limits) || interactors.starved * 2 > run_result.wall;
    outcome.message += has_spent_interactor ? ", at the interactor's own time limit)"
                       : was_busy           ? ", on a busy host)"
                                            : ")";
    outcome.needs_review = has_spent_interactor || was_busy;
    return outcome;
}

/// What the interactor concluded by itself comes first. If it was left waiting, the program is to blame.
Pass run_against_interactor(const Program& program, const PreparedProblem& prepared,
                            const Program::Call& call, const CheckerInput& shown,
                            const sandbox::Limits& limits, bool keeps_dialogue) {
    const OutputValidator& validator = *prepared.problem.interactor;
    const Program::Interactor partner{*prepared.programs.interactor,
                                      call_for_interactor(validator, shown, limits.wall),
                                      accepting_code(validator.protocol)};
    auto [ran, theirs] = program.interact(call, partner, keeps_dialogue);
    Pass pass{std::move(ran)};
    pass.checker_result =
        read_checker_result(validator, "interactor", partner.program.language(), partner.call.limits, theirs);
    const sandbox::RunResult& run_result = pass.ran.run_result;
    const bool was_left_waiting =
        theirs.run_result.waited_for_more_input && theirs.run_result.exceeded != sandbox::ExceededLimit::wall;
    const bool was_cut_off = theirs.run_result.was_still_interacting && pass.checker_result->crashed;
    if (pass.checker_result->outcome.verdict != Verdict::AC && !was_left_waiting && !was_cut_off) return pass;

    pass.failure = decide(run_result, limits, program.language());
    pass.is_doubtful = deserves_another_run(run_result, limits);
    if (run_result.exceeded == sandbox::ExceededLimit::wall && run_result.was_still_interacting) {
        if (run_result.cpu <= limits.cpu)
            pass.failure = endless_interaction(run_result, theirs.run_result, limits);
        pass.is_doubtful = false;
    } else if (run_result.exceeded == sandbox::ExceededLimit::wall && was_left_waiting &&
               run_result.exit_order == 0 && run_result.cpu <= limits.cpu) {
        pass.failure =
            failure(Verdict::TLE,
                    tr("it and the interactor waited for each other; flush the output after every line"));
    } else if (!pass.failure && pass.checker_result->crashed) {
        pass.failure = failure(Verdict::WA, tr("it ended before the interaction was over"));
        pass.failure->message += " (then " + pass.checker_result->outcome.message + ")";
        pass.failure->needs_review = true;
    }
    return pass;
}

}  // namespace

Pass run_pass(const Program& program, const PreparedProblem& prepared, const TestData& test,
              const CheckerInput& shown, const sandbox::Limits& limits, std::optional<Bytes> likely_memory) {
    Program::Call call{.limits = limits,
                       .input = shown.input,
                       .arguments = test.settings.arguments,
                       .likely_memory = likely_memory,
                       .given = test.files};
    call.limits.cpu = stopping_time(limits.cpu);
    if (!prepared.problem.interactor) return run_alone(program, prepared.problem, std::move(call), limits);
    return run_against_interactor(program, prepared, call, shown, limits, test.keeps_dialogue);
}

}  // namespace judge::evaluate
