#pragma once

#include <string>
#include <vector>

namespace judge::classroom {

struct Worksheet {
    std::string title;
    /// In UTF-8, with commas. Dates have the year first, and formulas their last values.
    std::string csv;
};

/// The visible worksheets of an .xlsx file. Throws a UserError if it cannot be read.
std::vector<Worksheet> read_workbook(const std::string& path);

}  // namespace judge::classroom
