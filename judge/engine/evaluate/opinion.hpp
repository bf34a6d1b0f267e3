#pragma once

#include "judge/engine/toolchain/program.hpp"
#include "judge/problem/model/programs.hpp"
#include "judge/problem/model/result.hpp"

// The protocols of checkers and interactors: how each is called, and what its reply means.

namespace judge::evaluate {

struct Opinion {
    /// AC, WA or JE, with the messages and the score.
    Outcome outcome;
    /// It crashed, hung or left its protocol, as opposed to reporting a fault.
    bool broke_down = false;
    /// The input of another pass.
    std::optional<store::Blob> next_input;
    /// What it left for itself, for that pass.
    std::vector<exec::NamedBlob> notes;
    /// What a testlib interactor wrote for the checker.
    store::Blob report;
};

/// What a referee is shown.
struct Case {
    store::Blob input;
    store::Blob answer;
    /// After the referee's own.
    Strings arguments;
    std::vector<exec::NamedBlob> notes;
};

toolchain::Program::Call call_for_checker(const Referee& checker, const Case& shown,
                                          const store::Blob& output);
/// `patience` is the wall-clock limit of the submission.
toolchain::Program::Call call_for_interactor(const Referee& interactor, const Case& shown, Duration patience);

/// The one exit code with which a referee accepts. Testlib has none: a partial score can come with any.
std::optional<int> accepting_code(Protocol protocol);

/// `role` is "checker" or "interactor".
Opinion opinion_of(const Referee& referee, std::string_view role, const Language& language,
                   const sandbox::Limits& limits, const toolchain::Program::Ran& ran);

/// The JE for a referee that did something that it may not.
Outcome fault_of(const Referee& referee, std::string_view role, const std::string& complaint);

}  // namespace judge::evaluate
