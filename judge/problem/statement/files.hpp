#pragma once

#include "judge/problem/model/problem.hpp"

// A statement's own file, and the pictures that it names.

namespace judge::statement {

inline constexpr Bytes max_file_size = 32_MiB;

struct StatementFiles {
    /// The extension of a file that holds `text`.
    std::string format;
    /// With the problem's constants and LaTeX's `\input` files in place. Empty for a PDF.
    std::string text;
    /// Each once, under the name that `text` has for it.
    std::vector<Attachment> pictures;
    /// An error for each picture that is missing, and a warning for each that cannot be shown.
    Diagnostics diagnostics;
};

/// Throws a UserError if the file cannot be read, or is too large.
StatementFiles read_statement(const Problem& problem, const Statement& statement);

}  // namespace judge::statement
