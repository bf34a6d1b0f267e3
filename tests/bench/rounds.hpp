#pragma once

#include <functional>
#include <vector>

#include "judge/common/base/text.hpp"
#include "tests/support/workspace.hpp"

namespace judge::bench {

struct Contender {
    std::string name;
    /// Throws if it gets a wrong answer.
    std::function<void()> run;
};

/// Times each in turn, `rounds` times over. Prints and returns the median of each one's ratio to the first.
std::vector<double> race(const std::vector<Contender>& contenders, int rounds);

/// Runs a command by `sh`, and returns what it printed. Throws if it fails.
std::string shell(const std::string& folder, const std::string& command);

/// Of the judge on this call, in KiB. Throws if it fails.
std::int64_t peak_memory(const test::Workspace& space, const Strings& arguments);

void require(bool holds, const std::string& otherwise);

}  // namespace judge::bench
