#pragma once

#include <functional>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/text.hpp"

namespace judge::classroom {

/// An .xlsx workbook, or a CSV file as a spreadsheet saves it: comma, semicolon or tab; any encoding; a title
/// above the header.
class Table {
public:
    struct Cell {
        /// Trimmed, with Hangul composed.
        std::string text;
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    struct Row {
        std::vector<Cell> cells;
        int line = 0;

        /// Empty where the row is short, or there is no such column.
        std::string at(std::optional<std::size_t> column) const {
            return column && *column < cells.size() ? cells[*column].text : "";
        }
        /// The column under the first of these space-separated headings, which are compared as `folded`.
        std::optional<std::size_t> column(std::string_view headings) const;
    };

    /// How much a row looks like the header; 0 if it cannot be.
    using Ranking = std::function<int(const Row&)>;
    /// The header is the best of the first 30 rows. Throws a UserError, with `remedy`, if none can be.
    Table(const std::string& file, const Ranking& rank, const std::string& remedy);

    std::string path;
    Row header;
    /// Those below the header that are not empty.
    std::vector<Row> rows;
    char separator = ',';
    bool is_workbook = false;

    struct Edit {
        const Row& row;
        std::size_t column;
        std::string text;
    };
    /// The file's bytes with only these cells changed. The edits are in the order of the file.
    std::string edited(const std::vector<Edit>& edits) const;

private:
    void read_csv(const Ranking& rank);

    std::string text_;
    Encoding encoding_ = Encoding::utf8;
};

/// A field of a CSV file, in quotes if it needs them.
std::string csv_field(std::string_view text, char separator);

/// Lower case, with only letters and digits.
std::string folded(std::string_view text);

}  // namespace judge::classroom
