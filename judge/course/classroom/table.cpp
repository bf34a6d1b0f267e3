#include "judge/course/classroom/table.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/child_process.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::classroom {
namespace {

/// libcsv says what each cell holds. It is fed one byte at a time, to learn where each cell is as well.
class RowParser {
public:
    RowParser(std::string_view text, char separator) : rows(1) {
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
        csv_set_delim(&parser, separator);
        csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
        at_ = cell_start_ = text.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0;
        for (; at_ < text.size(); ++at_) {
            csv_parse(&parser, &text[at_], 1, on_cell, on_row, this);
            line_ +=
                text[at_] == '\n' || (text[at_] == '\r' && !text.substr(at_ + 1).starts_with('\n')) ? 1 : 0;
            if (cell_start_ == at_ + 1 && rows.back().cells.empty()) rows.back().line = line_;
        }
        csv_fini(&parser, on_cell, on_row, this);
        rows[0].line = 1;
        // An unclosed quote swallows the rest of the file.
        for (const Table::Row& row : rows) {
            for (const Table::Cell& cell : row.cells) {
                const std::string_view raw = trim(text.substr(cell.begin, cell.end - cell.begin));
                if (raw.starts_with('"') && std::ranges::count(raw, '"') % 2 == 1 && contains(raw, "\n"))
                    unclosed_line = row.line;
            }
        }
    }

    std::vector<Table::Row> rows;
    int unclosed_line = 0;

private:
    static void on_cell(void* bytes, std::size_t size, void* self) {
        RowParser& parser = *static_cast<RowParser*>(self);
        std::string text = replace_all({static_cast<const char*>(bytes), size}, "\u00A0", " ");
        if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"'))
            text = text.substr(2, text.size() - 3);  // keeps zeros in Excel
        parser.rows.back().cells.push_back({to_nfc(trim(text)), parser.cell_start_, parser.at_});
        parser.cell_start_ = parser.at_ + 1;
    }

    static void on_row(int, void* self) {
        RowParser& parser = *static_cast<RowParser*>(self);
        parser.rows.emplace_back();
        parser.cell_start_ = parser.at_ + 1;
    }

    std::size_t at_ = 0;
    std::size_t cell_start_ = 0;
    int line_ = 1;
};

std::size_t filled_cells(const Table::Row& row) {
    return std::ranges::count_if(row.cells, [](const Table::Cell& cell) { return !cell.text.empty(); });
}

/// One stray byte would have a whole file read in the wrong encoding, and every name in it garbled.
void refuse_mixed_encodings(const std::string& file, std::string_view bytes, Encoding chosen) {
    static const Regex korean("[가-힣]{2}");
    for (const Encoding better : {Encoding::utf8, Encoding::cp949}) {
        if (chosen != Encoding::windows1252 && (chosen != Encoding::cp949 || better == chosen)) return;
        bool is_present = false;
        int line = 1;
        int faulty_line = 0;
        // Both encodings keep the bytes below '@' for ASCII.
        for (auto start = bytes.begin(); start != bytes.end(); ++start) {
            const auto end = std::find_if(start, bytes.end(), [](unsigned char byte) { return byte < '@'; });
            if (const std::string_view word(start, end); !is_ascii(word)) {
                const auto text = convert_to_utf8(word, better);
                if (!text && faulty_line == 0) faulty_line = line;
                is_present |=
                    text && (korean.find(*text) || (better == Encoding::utf8 && chosen != Encoding::cp949));
            }
            if ((start = end) == bytes.end()) break;
            line += *end == '\n' ? 1 : 0;
        }
        if (is_present && faulty_line > 0)
            throw UserError({file, faulty_line},
                            std::string("this line is not in ") +
                                (better == Encoding::utf8 ? "UTF-8" : "CP949") + ", as other lines are",
                            "type its accented or Korean letters again, and save the file as CSV UTF-8");
    }
}

struct Worksheet {
    std::string title;
    /// In UTF-8, with commas. Dates have the year first, and formulas their last values.
    std::string csv;
};

/// The visible worksheets of an .xlsx file. Throws a UserError if it cannot be read.
std::vector<Worksheet> read_workbook(const std::string& path) {
    // The system's own interpreter is the one that has the distribution's openpyxl.
    const std::string python = "/usr/bin/python3";
    const std::string remedy = "in Excel, use Save As and choose CSV";
    if (!os::exists(python))
        throw UserError({path}, "reading a workbook needs the package python3-openpyxl",
                        "install it, or " + remedy);
    const os::Fd file = os::open_user_file(path);
    const os::CapturedOutput read = os::capture(
        {.arguments = {python, "-I", "-c", std::string(bundled_text("course/classroom/read_workbook.py"))},
         .input = file.get()},
        120s);
    if (read.exit_status != 0)
        throw UserError(
            {path},
            "this cannot be read as an .xlsx workbook: " +
                (read.exit_status < 0 ? "it is too large" : printable_line(clip(trim(read.errors), 200))),
            remedy);
    std::vector<Worksheet> sheets;
    const auto parts = split(read.output, '\0');
    for (std::size_t at = 0; at + 1 < parts.size(); at += 2)
        sheets.push_back({std::string(parts[at]), std::string(parts[at + 1])});
    return sheets;
}

}  // namespace

std::string folded(std::string_view text) {
    std::string kept;
    for (const char c : text) {
        if (is_letter(c) || is_digit(c) || static_cast<signed char>(c) < 0) kept += lower_case(c);
    }
    return kept;
}

std::string csv_field(std::string_view text, char separator) {
    const bool needs_quotes = text.find_first_of(std::string("\"\r\n") + separator) != text.npos;
    return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : std::string(text);
}

std::optional<std::size_t> Table::Row::column(std::string_view headings) const {
    for (const bool ignores_brackets : {false, true}) {
        Strings texts;
        for (const Cell& cell : cells)
            texts.push_back(folded(ignores_brackets ? cell.text.substr(0, cell.text.find('(')) : cell.text));
        for (const std::string_view heading : split_words(headings)) {
            if (const auto found = std::ranges::find(texts, heading); found != texts.end())
                return found - texts.begin();
        }
    }
    return std::nullopt;
}

Table::Table(const std::string& file, const Ranking& rank, const std::string& remedy) : path(file) {
    const std::string bytes = os::read_user_file(file, 32_MiB);
    is_workbook = bytes.starts_with("PK\3\4");
    if (is_workbook) {
        const Table empty = *this;
        Strings titles;
        for (const Worksheet& sheet : read_workbook(file)) {
            Table one = empty;
            one.text_ = std::string(utf8_byte_order_mark) + sheet.csv;
            one.read_csv(rank);
            if (one.header.cells.empty() || (one.rows.empty() && !header.cells.empty())) continue;
            if (!one.rows.empty()) titles.push_back(in_quotes(sheet.title));
            *this = std::move(one);
        }
        if (titles.size() > 1)
            throw UserError({file}, "several worksheets list students: " + join(titles, ", "),
                            "put them on one worksheet, or hide those that are not meant");
    } else if (bytes.starts_with("\xD0\xCF\x11\xE0") || !decode_text(bytes)) {
        throw UserError({file}, "this is an .xls workbook, one with a password, or another binary file",
                        "in Excel, use Save As and choose CSV or .xlsx, with no password");
    } else {
        for (const Encoding encoding : likely_encodings(bytes)) {
            encoding_ = encoding;
            text_ = convert_to_utf8(bytes, encoding).value_or("");
            if (!text_.empty()) break;
        }
        refuse_mixed_encodings(file, bytes, encoding_);
        read_csv(rank);
    }
    if (header.cells.empty()) throw UserError({file, 1}, "there is no row of column headings", remedy);
}

void Table::read_csv(const Ranking& rank) {
    int unclosed_line = 0;
    std::pair<int, std::size_t> best;
    for (const char candidate : std::string_view(is_workbook ? "," : ",;\t|")) {
        RowParser parser(text_, candidate);
        const auto last = parser.rows.begin() + std::min<std::ptrdiff_t>(30, std::ssize(parser.rows));
        auto found = last;
        for (auto row = parser.rows.begin(); row != last; ++row) {
            // A title of one cell can read like a heading, so of two that rank alike the wider is the header.
            const std::pair merit(rank(*row), filled_cells(*row));
            if (merit.first > 0 && merit > best) std::tie(best, found) = std::pair(merit, row);
        }
        if (found == last) continue;
        header = *found;
        rows.assign(std::make_move_iterator(found + 1), std::make_move_iterator(parser.rows.end()));
        separator = candidate;
        unclosed_line = parser.unclosed_line;
    }
    if (unclosed_line > 0)
        throw UserError({path, unclosed_line}, "a quote on this line is never closed", "close or remove it");
    std::erase_if(rows, [](const Row& row) { return filled_cells(row) == 0; });
}

std::string Table::edited(const std::vector<Edit>& edits) const {
    std::string result;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        const std::size_t present = edit.row.cells.size();
        const Cell& cell = edit.row.cells[std::min(edit.column, present - 1)];
        result.append(text_, copied, (edit.column < present ? cell.begin : cell.end) - copied);
        if (edit.column >= present) result.append(edit.column + 1 - present, separator);
        result += csv_field(edit.text, separator);
        copied = cell.end;
    }
    return convert_from_utf8(result.append(text_, copied), encoding_);
}

}  // namespace judge::classroom
