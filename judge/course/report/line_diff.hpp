#pragma once

#include <set>

#include "judge/common/base/text.hpp"

namespace judge::report {

/// Line numbers, from 1.
struct LineChanges {
    std::set<std::size_t> removed;
    std::set<std::size_t> added;
};

/// The lines that are left over from a longest common subsequence. Past 5,000 lines in all, each line between
/// the common start and end counts as changed.
LineChanges diff_lines(const Strings& before, const Strings& after);

/// Where a program's output departs from the answer. White space counts only if nothing else differs, and no
/// line before `first_difference` does, since the comparison accepted those.
LineChanges diff_outputs(std::string_view answer, std::string_view output, std::size_t first_difference);

}  // namespace judge::report
