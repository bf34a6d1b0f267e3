#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/common/os/fd.hpp"
#include "judge/problem/model/comparison.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::compare {

struct Mismatch {
    /// Gives the line, and what was expected and found. Safe to print.
    std::string message;
    /// The likely cause, such as a prompt or letter case, in words that quote nothing. May be empty.
    UserMessage hint;
    /// Absent where the comparison goes by no one place.
    std::optional<Difference> difference;
};

/// Nothing if the output is accepted. The answer is UTF-8 with LF line ends; output in CP949 is read as such.
std::optional<Mismatch> compare(const Comparison& comparison, std::string_view answer,
                                std::string_view output);

/// The same for files of any size, holding only a few MiB of them in memory.
std::optional<Mismatch> compare_files(const Comparison& comparison, const os::Fd& answer,
                                      const os::Fd& output);

}  // namespace judge::compare
