#pragma once

#include "judge/engine/prepare/prepare.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::authoring {

struct SolutionCheck {
    std::string source;
    std::vector<Verdict> expected;
    Result result;

    /// How the result departs from what was expected; empty if it does not.
    std::string mismatch;

    bool is_ok() const { return mismatch.empty(); }
};

struct Verification {
    std::string id;
    std::size_t test_count = 0;
    Duration time_limit{};
    bool time_limit_is_derived = false;
    /// Why the tests could not be made, and warnings.
    Diagnostics diagnostics;
    /// The reference first, then the listed solutions.
    std::vector<SolutionCheck> solutions;
    /// Twice the time of the slowest right solution, if any, rounded up and before any language's extra.
    std::optional<Duration> proposed_time_limit;
    /// The least time that a too-slow solution needs, on the same scale; a lower bound if it was stopped.
    std::optional<Duration> fastest_too_slow;
    /// A fault of the host's that kept the tests from being made.
    std::string judge_error;

    bool is_ok() const;
    bool has_judge_error() const;
};

/// Judges a listed solution, running as many tests as its expectations need.
SolutionCheck check_solution(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                             const ListedSolution& solution);

/// Makes every test afresh, then checks the verdicts of the reference and of each listed solution.
Verification verify(toolchain::Toolchain& toolchain, const Problem& problem, prepare::Options options);

}  // namespace judge::authoring
