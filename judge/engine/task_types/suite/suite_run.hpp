#pragma once

#include "judge/engine/task_types/suite/observations.hpp"
#include "judge/engine/task_types/suite/suite_program.hpp"

namespace judge::task_types {

/// Runs a suite in one process, and after a crash or a hang in another, from the next test on.
class SuiteRun : public SuiteObservations {
public:
    /// `limits` are for each test. `count` is about how many there are, and bounds the time of them all.
    SuiteRun(SuiteProgram program, const sandbox::Limits& limits, std::size_t count,
             const Strings& passed_over = {});

    /// Runs one more process. False if there is no need. Throws HostError.
    bool advance();
    void finish();

    const SuiteProgram& program() const { return program_; }

private:
    SuiteProcess run_process() const;

    SuiteProgram program_;
    std::size_t count_;
    std::size_t processes_ = 0;
};

}  // namespace judge::task_types
