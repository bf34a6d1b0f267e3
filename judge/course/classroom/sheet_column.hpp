#pragma once

#include "judge/course/classroom/table.hpp"

namespace judge::classroom {

/// The column of a grade sheet that an assignment's scores go in.
struct SheetColumn {
    std::size_t index = 0;
    bool has_decimal_comma = false;
};

/// `named` is its heading; empty for the one with the assignment's `title`, or else Moodle's Grade. Throws a
/// Mistake if that takes a guess, or the column is not out of `max_score`.
SheetColumn find_sheet_column(const Table& table, const std::string& named, const std::string& title,
                              double max_score);

}  // namespace judge::classroom
