#pragma once

#include "judge/problem/model/result.hpp"

namespace judge::report {

/// What a student is told of a test that a checker or interactor judged. Its words for the teacher may quote
/// the test, so they serve only where the test is shown and it has none for students.
inline const std::string& validator_message(const TestResult& test, bool is_shown) {
    const bool falls_short = test.verdict == Verdict::WA || test.is_partial();
    return is_shown && falls_short && test.public_message.empty() ? test.message : test.public_message;
}

}  // namespace judge::report
