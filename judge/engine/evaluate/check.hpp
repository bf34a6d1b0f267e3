#pragma once

#include "judge/engine/evaluate/checker_protocol.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::evaluate {

/// Checks an output against an answer, by the problem's checkers or else by its comparison. A failed
/// comparison has a transcript that holds only the difference. Throws HostError.
CheckerResult check(const PreparedProblem& prepared, const TestSettings& settings, const CheckerInput& shown,
                    const os::Fd& output);

/// As `check`, for a test that may be a terminal session, or ask for no output.
CheckerResult check_output(const PreparedProblem& prepared, const TestData& test, const CheckerInput& shown,
                           const os::Fd& output);

}  // namespace judge::evaluate
