#pragma once

#include "judge/problem/model/language.hpp"
#include "judge/problem/model/result.hpp"
#include "judge/runner/sandbox/command.hpp"

namespace judge::evaluate {

/// With a message that anybody may read.
inline Outcome failure(Verdict verdict, const UserMessage& message) {
    return {.verdict = verdict, .message = message.english(), .public_message = message};
}

/// Adds to both of its messages.
void add_advice(Outcome& outcome, const UserMessage& advice);

/// The one place where a RunResult becomes a verdict. Nothing if the program ended well and within `limits`,
/// so that its output decides. Only the verdict and the messages are set.
std::optional<Outcome> decide(const sandbox::RunResult& run, const sandbox::Limits& limits,
                              const Language& language);

/// For a program that exited with 0 and a wrong output, as Java and Python do after a thread has died.
std::optional<Outcome> hidden_failure(const sandbox::RunResult& run, const sandbox::Limits& limits,
                                      const Language& language);

/// Whether the run failed in a way that a second one might not: a little over the time limit, out of wall
/// time on a busy host, or killed by something that was not us.
bool deserves_another_run(const sandbox::RunResult& run, const sandbox::Limits& limits);

/// The CPU time at which to stop a program: late enough to tell a near miss from a hopeless one.
Duration stopping_time(Duration limit);

}  // namespace judge::evaluate
