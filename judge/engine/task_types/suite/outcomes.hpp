#pragma once

#include "judge/engine/task_types/suite/suite_run.hpp"

namespace judge::task_types {

/// A suite's run, as the outcomes of its listed tests. It runs only as far as it is asked.
class SuiteOutcomes {
public:
    /// The suite must outlive it.
    SuiteOutcomes(const Suite& suite, const Language& language, SuiteProgram program,
                  const sandbox::Limits& limits);

    SuiteOutcomes(const Suite& suite, const Language& language, SuiteRun run);

    /// A failure has a transcript, which lacks the test's source. Throws HostError, and a UserError if the
    /// framework finds fault with the suite.
    Outcome outcome_of(const SuiteTest& test);
    SuiteRun& run() { return run_; }

private:
    Outcome outcome_from(const Observation& seen, const SuiteTest& test) const;

    const Suite& suite_;
    SuiteRun run_;
    Strings used_;
};

/// Whether the id is the test's own, or that of one of its instances.
bool is_instance_of(const std::string& id, const SuiteTest& test);
/// Doctest's own rules for whether an example printed, or raised, what it should.
bool meets_example(const Example& example, const std::string& found, bool has_raised);

}  // namespace judge::task_types
