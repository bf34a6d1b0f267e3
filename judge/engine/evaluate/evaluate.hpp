#pragma once

#include <functional>

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/toolchain/toolchain.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::evaluate {

/// Which tests to skip. The last two are for when only verdicts are wanted, and the last skips the checks.
enum class Skips { none, as_the_problem_says, hidden_tests, after_a_failure_in_the_group, after_any_failure };

struct Options {
    Skips skips = Skips::as_the_problem_says;
    /// Called for each test, in test order, one call at a time, as soon as it and all before it are done.
    std::function<void(const TestResult&)> on_test;
};

/// The one path from a problem and a submission to a result. A fault of the host's comes back as JE.
Result evaluate(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& given, const Options& options = {});

/// The result for a submission that could not be judged at all.
Result judge_error(const Problem& problem, std::string cause);

}  // namespace judge::evaluate
