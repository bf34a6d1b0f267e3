#pragma once

#include <functional>

#include "judge/engine/prepare/author_tools.hpp"

namespace judge::authoring {

/// What a guided search asks of its caller.
struct GuidedHooks {
    /// Is asked before each run, and may do other work first.
    std::function<bool()> goes_on;
    /// Judges a valid input on the ordinary build.
    std::function<void(const std::string& input)> judge;
    /// Is called after each build, with the time that it took.
    std::function<void(Duration)> on_build;
    /// Inputs go to the author of the first program, so the others' strings are not put into any.
    bool hides_others = false;
};

/// Looks for inputs that take the programs down new paths. It keeps those that add coverage, and changes
/// their values so that comparisons which have never come out equal do. It also tries the programs'
/// constants, which needs no tracing. Returns when `goes_on` is false, or nothing is left to try. The problem
/// has to have an input description. `model` is a test with no input.
void search_guided(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                   const std::vector<toolchain::Sources>& programs, const evaluate::TestData& model,
                   std::uint64_t seed, const GuidedHooks& hooks);

}  // namespace judge::authoring
