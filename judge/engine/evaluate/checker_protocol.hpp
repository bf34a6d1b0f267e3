#pragma once

#include "judge/engine/toolchain/program.hpp"
#include "judge/problem/model/programs.hpp"
#include "judge/problem/model/result.hpp"

// The protocols of checkers and interactors: how each is called, and what its reply means.

namespace judge::evaluate {

struct CheckerResult {
    /// AC, WA or JE, with the messages and the score.
    Outcome outcome;
    /// It crashed, hung or left its protocol, as opposed to reporting a fault.
    bool crashed = false;
    /// The input of another pass.
    std::optional<store::Blob> next_input;
    /// What it left for itself, for that pass.
    std::vector<exec::NamedBlob> notes;
    /// What a testlib interactor wrote for the checker.
    store::Blob report;
};

/// What an output validator is shown.
struct CheckerInput {
    store::Blob input;
    store::Blob answer;
    /// They come after the validator's own arguments.
    Strings arguments;
    std::vector<exec::NamedBlob> notes;
};

toolchain::Program::Call call_for_checker(const OutputValidator& checker, const CheckerInput& shown,
                                          const store::Blob& output);
/// `timeout` is the wall-clock limit of the submission.
toolchain::Program::Call call_for_interactor(const OutputValidator& interactor, const CheckerInput& shown,
                                             Duration timeout);

/// The one exit code that accepts. Testlib has none: a partial score can come with any.
std::optional<int> accepting_code(Protocol protocol);

/// `role` is "checker" or "interactor".
CheckerResult read_checker_result(const OutputValidator& validator, std::string_view role,
                                  const Language& language, const sandbox::Limits& limits,
                                  const toolchain::Program::RunOutput& ran);

/// The JE for an output validator that did something that it may not.
Outcome validator_error(const OutputValidator& validator, std::string_view role,
                        const std::string& complaint);

}  // namespace judge::evaluate
