#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::evaluate {

inline constexpr Bytes transcript_size = 4_KiB;
/// As much of its end as a transcript keeps.
std::string last_part(std::string_view errors);

/// For the reference, so that answers do not depend on the host's speed. `verify` applies the real limits.
sandbox::Limits generous_limits_for(const ProblemLimits& limits, const Language& language);
/// What a program in this language gets on this problem, when the answer has this size.
sandbox::Limits limits_for(const ProblemLimits& limits, const Language& language, Bytes answer_size = {});

/// The test as a program in this language meets it: with the problem's included files beside the test's own.
TestData with_included_files(const PreparedProblem& prepared, const Language& language, TestData test);

/// The digest of how the problem runs and checks a program, apart from its tests and limits.
Digest rules_digest(const PreparedProblem& prepared);

/// Runs a program on one input, which need not be among the problem's, and judges what it did, bypassing the
/// cache. A doubtful failure is run up to twice more. A fault of the host's comes back as JE.
Outcome run_test_uncached(const toolchain::Program& program, const PreparedProblem& prepared,
                          const TestData& test);

/// As `run_test_uncached`, through the cache.
Outcome run_test(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test);

/// The same for one of the problem's own tests, which may share a resident runtime with others.
Outcome run_test_at(const toolchain::Program& program, const PreparedProblem& prepared, std::size_t index);

/// Caches an outcome that holds under this problem's limits, though it was measured under looser ones.
void cache_outcome(const toolchain::Program& program, const PreparedProblem& prepared, const TestData& test,
                   const Outcome& outcome);

/// Judges an output that was handed in. A fault of the host's comes back as JE.
Outcome outcome_of_output(const PreparedProblem& prepared, const TestData& test, const store::Blob& output);

}  // namespace judge::evaluate
