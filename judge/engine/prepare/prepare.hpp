#pragma once

#include <functional>

#include "judge/engine/prepare/author_tools.hpp"

namespace judge::prepare {

struct Options {
    /// Makes every test again and compares it with the cached one, even if results are being reused.
    bool rechecks = false;
    /// The generators have been checked already, so it need not wait to run them in another second.
    bool trusts_generators = false;
    /// Called from any thread as tests are finished.
    std::function<void(std::size_t done, std::size_t total)> on_progress;
    /// The problem with changed limits or comparison, to judge by. Tests are still made by the original.
    const Problem* rules = nullptr;
};

/// Makes every test's input and answer, or takes them from the cache. What is made is made twice, and has to
/// come out the same, pass the validators and agree with any written answer.
/// Throws a UserError that names each program at fault, with the first test on which it was.
evaluate::PreparedProblem prepare(AuthorTools& tools, const Options& options = {});

/// Depends only on the problem's seed and the names of the group and the test.
std::uint64_t seed_of(const Problem& problem, const TestSpec& test);

}  // namespace judge::prepare
