#pragma once

#include <mutex>

#include "judge/engine/task_types/suite/outcomes.hpp"

namespace judge::task_types {

/// One submission on a suite. Verdicts come from a run of the whole suite. That run could read the hidden
/// tests, so what is shown of a visible test comes from a second run, which has none. Any thread may call it.
class SuiteGrading {
public:
    /// All three must outlive it. Throws as `build_suite` does.
    SuiteGrading(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                 const toolchain::Sources& sources);

    /// Has no program after a compile error. Its words quote no hidden test.
    const toolchain::Build& build() const { return build_; }
    Outcome outcome_of(std::size_t index);

private:
    SuiteProgram build_with(const Suite& suite) const;
    /// Null if it does not compile.
    SuiteOutcomes* visible_run();

    toolchain::Toolchain& toolchain_;
    const evaluate::PreparedProblem& prepared_;
    const toolchain::Sources& sources_;
    Suite suite_;
    const Language& language_;
    const sandbox::Limits limits_;
    toolchain::Build build_;
    /// Why the submission compiles with the visible tests, and not with all.
    std::string conflict_;
    std::mutex mutex_;
    std::optional<SuiteOutcomes> whole_;
    std::optional<Suite> visible_suite_;
    std::optional<SuiteOutcomes> visible_;
};

}  // namespace judge::task_types
