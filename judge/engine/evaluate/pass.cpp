#include "judge/engine/evaluate/pass.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"

namespace judge::evaluate {
namespace {

using toolchain::Program;

Outcome failure(Verdict verdict, const std::string& message) {
    return {.verdict = verdict, .message = message, .discreet_message = message};
}

void take_output_file(Pass& pass, const std::string& name, const sandbox::Limits& limits) {
    const auto file = std::ranges::find(pass.ran.files, name, &exec::NamedBlob::name);
    if (file == pass.ran.files.end()) {
        const bool has_printed = std::exchange(pass.ran.output, store::Blob().open()).size() > Bytes{};
        if (!pass.failure)
            pass.failure = failure(Verdict::WA, (has_printed ? "printed its output, and wrote no file named "
                                                             : "wrote no file named ") +
                                                    in_quotes(name));
        return;
    }
    pass.ran.output = file->blob.open();
    if (file->blob.size() > limits.output)
        pass.failure = failure(Verdict::OLE, "printed more than " + to_string(limits.output));
}

Pass run_alone(const Program& program, const Problem& problem, Program::Call call,
               const sandbox::Limits& limits) {
    if (!problem.input_file.empty())
        call.given.push_back({problem.input_file, std::exchange(call.input, store::Blob())});
    call.keeps_files = !problem.output_file.empty();
    if (call.keeps_files) call.limits.scratch = call.limits.scratch + limits.output;
    Pass pass{program.run(call)};
    pass.failure = decide(pass.ran.facts, limits, program.language());
    pass.is_doubtful = deserves_another_run(pass.ran.facts, limits);
    if (call.keeps_files) take_output_file(pass, problem.output_file, limits);
    return pass;
}

/// It is not run again, which would take as long again. Where that could have helped, the teacher is told.
Outcome endless_talk(const sandbox::Facts& facts, const sandbox::Facts& interactors,
                     const sandbox::Limits& limits) {
    Outcome outcome = failure(
        Verdict::TLE, "it was still sending to the interactor when time ran out; it may ask without end");
    outcome.message += " (stopped after " + to_string(facts.wall / 1ms * 1ms);
    const bool has_spent_interactor = interactors.exceeded != sandbox::Exceeded::nothing;
    const bool was_busy = deserves_another_run(facts, limits) || interactors.starved * 2 > facts.wall;
    outcome.message += has_spent_interactor ? ", at the interactor's own time limit)"
                       : was_busy           ? ", on a busy host)"
                                            : ")";
    outcome.is_questionable = has_spent_interactor || was_busy;
    return outcome;
}

/// What the interactor concluded by itself comes first. If it was left waiting, the program is to blame.
Pass run_against_interactor(const Program& program, const PreparedProblem& prepared,
                            const Program::Call& call, const Case& shown, const sandbox::Limits& limits,
                            bool keeps_dialogue) {
    const Referee& referee = *prepared.problem.interactor;
    const Program::Partner partner{*prepared.equipment.interactor,
                                   call_for_interactor(referee, shown, limits.wall),
                                   accepting_code(referee.protocol)};
    auto [ran, theirs] = program.talk(call, partner, keeps_dialogue);
    Pass pass{std::move(ran)};
    pass.opinion = opinion_of(referee, "interactor", partner.program.language(), partner.call.limits, theirs);
    const sandbox::Facts& facts = pass.ran.facts;
    const bool was_left_waiting =
        theirs.facts.waited_in_vain && theirs.facts.exceeded != sandbox::Exceeded::wall;
    const bool was_cut_off = theirs.facts.was_still_talking && pass.opinion->broke_down;
    if (pass.opinion->outcome.verdict != Verdict::AC && !was_left_waiting && !was_cut_off) return pass;

    pass.failure = decide(facts, limits, program.language());
    pass.is_doubtful = deserves_another_run(facts, limits);
    if (facts.exceeded == sandbox::Exceeded::wall && facts.was_still_talking) {
        if (facts.cpu <= limits.cpu) pass.failure = endless_talk(facts, theirs.facts, limits);
        pass.is_doubtful = false;
    } else if (facts.exceeded == sandbox::Exceeded::wall && was_left_waiting && facts.exit_order == 0 &&
               facts.cpu <= limits.cpu) {
        pass.failure = failure(
            Verdict::TLE, "it and the interactor waited for each other; flush the output after every line");
    } else if (!pass.failure && pass.opinion->broke_down) {
        pass.failure = failure(Verdict::WA, "it ended before the interaction was over");
        pass.failure->message += " (then " + pass.opinion->outcome.message + ")";
        pass.failure->is_questionable = true;
    }
    return pass;
}

}  // namespace

Pass run_pass(const Program& program, const PreparedProblem& prepared, const TestData& test,
              const Case& shown, const sandbox::Limits& limits, std::optional<Bytes> likely_memory) {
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
