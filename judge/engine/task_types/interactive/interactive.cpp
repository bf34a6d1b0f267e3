#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/problem/formats/options_yaml.hpp"

namespace judge::task_types {
namespace {

using namespace evaluate;
using sandbox::ExceededLimit;
using toolchain::Program;

/// It is not run again, which would take as long again. Where that could have helped, the teacher is told.
Outcome endless_interaction(const sandbox::RunResult& run, const sandbox::RunResult& interactor,
                            const sandbox::Limits& limits) {
    Outcome outcome = failure(
        Verdict::TLE, tr("it was still sending to the interactor when time ran out; it may ask without end"));
    outcome.message += " (stopped after " + to_string(run.wall / 1ms * 1ms);
    const bool interactor_ran_out = interactor.exceeded != ExceededLimit::nothing;
    const bool was_busy = deserves_another_run(run, limits) || interactor.starved * 2 > run.wall;
    outcome.message += interactor_ran_out ? ", at the interactor's own time limit)"
                       : was_busy         ? ", on a busy host)"
                                          : ")";
    outcome.needs_review = interactor_ran_out || was_busy;
    return outcome;
}

/// The submission talks to the author's interactor, which alone sees the test.
class Interactive final : public TaskType {
    std::string_view keys() const override { return "interactor"; }
    bool applies_to(const Problem& problem) const override { return problem.interactor.has_value(); }
    Capabilities capabilities() const override {
        return {.name = "interactive problems", .runs_new_input = true, .exports_to_icpc = true};
    }
    /// A testlib interactor writes a report, and a checker compares that with the reference's.
    bool makes_answers(const Problem& problem) const override { return !problem.checkers.empty(); }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        const formats::Node* node = root.find("interactor");
        problem.interactor = formats::read_output_validator(reader, node, "program");
        if (!problem.interactor) return;
        if (const formats::Node* files = root.find("files"))
            reader.error(files->key_location,
                         "an interactor talks over the standard streams, not through files",
                         "keep one of the two");
        if (problem.interactor->protocol == Protocol::cms)
            reader.error(node->key_location, "CMS's communication managers are not supported",
                         "use the ICPC or testlib protocol");
        if (problem.interactor->protocol == Protocol::icpc && !problem.checkers.empty())
            reader.error(node->key_location,
                         "in the ICPC protocol the interactor gives the verdict, and there is no checker",
                         "remove the checker, or use testlib's protocol");
    }

    /// What the interactor concluded by itself comes first. If it was left waiting, the program is to blame.
    Pass run(const Program& program, const PreparedProblem& prepared,
             const PassRequest& request) const override {
        const sandbox::Limits& limits = request.limits;
        const OutputValidator& validator = *prepared.problem.interactor;
        const Program::Interactor partner{*prepared.programs.interactor,
                                          call_for_interactor(validator, request.shown, limits.wall),
                                          accepting_code(validator.protocol)};
        auto [ran, theirs] = program.interact(request.call, partner, request.test.keeps_dialogue);
        Pass pass{std::move(ran)};
        pass.interactor_result = read_checker_result(validator, "interactor", partner.program.language(),
                                                     partner.call.limits, theirs);
        const sandbox::RunResult& run = pass.ran.result;
        const sandbox::RunResult& interactor = theirs.result;
        const bool was_left_waiting =
            interactor.waited_for_more_input && interactor.exceeded != ExceededLimit::wall;
        const bool was_cut_off = interactor.was_still_interacting && pass.interactor_result->crashed;
        if (pass.interactor_result->outcome.verdict != Verdict::AC && !was_left_waiting && !was_cut_off)
            return pass;

        pass.failure = decide(run, limits, program.language());
        pass.is_doubtful = deserves_another_run(run, limits);
        if (run.exceeded == ExceededLimit::wall && run.was_still_interacting) {
            if (run.cpu <= limits.cpu) pass.failure = endless_interaction(run, interactor, limits);
            pass.is_doubtful = false;
        } else if (run.exceeded == ExceededLimit::wall && was_left_waiting && run.exit_order == 0 &&
                   run.cpu <= limits.cpu) {
            pass.failure =
                failure(Verdict::TLE,
                        tr("it and the interactor waited for each other; flush the output after every line"));
        } else if (!pass.failure && pass.interactor_result->crashed) {
            pass.failure = failure(Verdict::WA, tr("it ended before the interaction was over"));
            pass.failure->message += " (then " + pass.interactor_result->outcome.message + ")";
            pass.failure->needs_review = true;
        }
        return pass;
    }
};

}  // namespace

const evaluate::TaskType& interactive_type() {
    static const Interactive type;
    return type;
}

}  // namespace judge::task_types
