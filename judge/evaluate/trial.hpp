#pragma once

#include "judge/evaluate/prepared_problem.hpp"
#include "judge/model/result.hpp"
#include "judge/toolchain/program.hpp"

namespace judge::evaluate {

/// What a program in this language gets on this problem, when the answer has this size.
sandbox::Limits limits_for(const ProblemLimits& limits, const Language& language, Bytes answer_size = {});

/// Runs a program on one input and judges what it did, going past the cache.
/// A doubtful failure is run up to twice more. A fault of the host's comes back as JE.
Outcome try_on(const toolchain::Program& program, const Problem& problem, const TestData& test);

/// As `try_on`, through the cache.
Outcome outcome_on(exec::Executor& executor, const toolchain::Program& program, const Problem& problem,
                   const TestData& test);

}  // namespace judge::evaluate
