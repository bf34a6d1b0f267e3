#pragma once

#include <functional>

#include "judge/problem/model/result.hpp"

namespace judge::checks {

/// What Valgrind's Memcheck wrote, in version 4 of its XML protocol.
struct MemcheckReport {
    /// Each once. They hold no size or address, which a program could choose to spell out a hidden test.
    std::vector<Finding> findings;
    /// The program ended under Valgrind, so leaks were looked for.
    bool is_complete = false;
};

/// `own_name_of` gives the submission's name for a frame's folder and file, or nothing if it is not theirs.
MemcheckReport read_memcheck_report(
    const std::string& xml,
    const std::function<std::string(const std::string&, const std::string&)>& own_name_of);

}  // namespace judge::checks
