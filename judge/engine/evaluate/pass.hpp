#pragma once

#include "judge/engine/evaluate/checker_protocol.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::evaluate {

/// One run of a program on one input.
struct Pass {
    /// Where the problem names an output file, `output` is that.
    toolchain::Program::RunOutput ran;
    /// How the program failed, if it did, before anything looked at its output.
    std::optional<Outcome> failure;
    /// The interactor's, unless there is a failure.
    std::optional<CheckerResult> interactor_result;
    /// Whether a second run might well go otherwise.
    bool is_doubtful = false;
};

struct PassRequest {
    toolchain::Program::Call call;
    const CheckerInput& shown;
    /// The problem's own. Those in `call` leave the program a little more time.
    const sandbox::Limits& limits;
    const TestData& test;
};

/// On the standard streams, or on the files that the problem names.
Pass run_alone(const toolchain::Program& program, const Problem& problem, const PassRequest& request);

/// Runs it in the way of the problem's task type. `shown` has this pass's input. Throws HostError.
Pass run_pass(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test,
              const CheckerInput& shown, const sandbox::Limits& limits,
              std::optional<Bytes> likely_memory = std::nullopt);

}  // namespace judge::evaluate
