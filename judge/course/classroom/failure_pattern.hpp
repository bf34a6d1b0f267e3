#pragma once

#include "judge/common/base/digest.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::classroom {

/// Programs *fail in the same way* if they get the same verdict on every test.
struct FailurePattern {
    Digest key;
    Verdict verdict = Verdict::WA;
    /// For staff, since it names a hidden test.
    std::string description;
};

/// Empty if the program is accepted, or could not be judged.
std::optional<FailurePattern> failure_pattern_of(const Result& result);

}  // namespace judge::classroom
