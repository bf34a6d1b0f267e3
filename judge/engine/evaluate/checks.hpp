#pragma once

#include "judge/engine/evaluate/evaluate.hpp"

namespace judge::evaluate {

/// What a check has found in one submission.
struct CheckReport {
    std::vector<Finding> findings;
    /// Of the check's points, where the check itself says. Otherwise the findings decide.
    std::optional<double> share;
    /// What it did and did not look at. Anybody may read it.
    UserMessage remark;

    static auto members(auto& self) { return std::tie(self.findings, self.share, self.remark); }
};

/// A program that reads a submission. engine/checks has the kinds. Any thread may call it.
class Check {
public:
    virtual ~Check() = default;

    /// `tested` has the outcomes of the problem's tests. Throws HostError if it cannot tell.
    virtual CheckReport run(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                            const toolchain::Sources& sources, const Result& tested) const = 0;
};

/// Adds each of the problem's checks, and its points, to a result whose tests have been scored.
void add_checks(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                const toolchain::Sources& sources, const Options& options, Result& result);

}  // namespace judge::evaluate
