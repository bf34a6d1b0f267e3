#include "judge/classroom/sheet.hpp"

#include <algorithm>
#include <map>

#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"
#include "judge/model/scoring.hpp"

namespace judge::classroom {
namespace {

/// Canvas writes `Week 3 (1234)`.
std::string without_number(const std::string& heading) {
    static const Pattern numbered(R"(\A(.*?)\s*\(\d+\)\z)");
    const auto match = numbered.find(heading);
    return match ? std::string(match->at(1)) : heading;
}

std::size_t find_column(const Table& table, const std::string& named, const std::string& title) {
    if (const auto moodle = table.header.column("grade 성적 점수"); moodle && named.empty()) return *moodle;
    const std::string& wanted = named.empty() ? title : named;
    std::vector<std::size_t> found;
    Strings headings;
    for (const Table::Cell& cell : table.header.cells) {
        if (cell.text == wanted || folded(without_number(cell.text)) == folded(wanted))
            found.push_back(headings.size());
        headings.push_back(cell.text);
    }
    if (found.size() == 1) return found[0];
    throw Mistake(
        {table.path, table.header.line},
        (found.empty() ? "no column is headed " : "several columns are headed ") + in_quotes(wanted),
        "name the one to fill with --column: " + join(headings, " | "));
}

bool is_points_row(const Table::Row& row) { return row.at(0) == "Points Possible"; }

std::optional<double> number_in(const std::string& cell) { return parse_real(replace_all(cell, ",", ".")); }

}  // namespace

Sheet::Sheet(const std::string& path, const std::string& column, const Assignment& assignment)
    : table_(
          path, [](const Table::Row& row) { return PersonColumns(row).has_id(); },
          "download the gradebook or grading worksheet again, in English or Korean"),
      column_(find_column(table_, column, assignment.title)) {
    const auto maximum_column = table_.header.column("maximumgrade 최대성적 최고성적");
    for (const Table::Row& row : table_.rows) {
        const auto maximum = number_in(is_points_row(row) ? row.at(column_) : row.at(maximum_column));
        if (!maximum || std::abs(*maximum - assignment.max_score()) < 0.005) continue;
        throw Mistake({path, row.line},
                      "this sheet is out of " + format_score(*maximum) +
                          " points, but the assignment is out of " + format_score(assignment.max_score()),
                      "change the problems' points, or the maximum in the LMS, so that they agree");
    }
}

std::string Sheet::filled(const std::vector<StudentGrade>& grades, Diagnostics& warnings) const {
    const PersonColumns columns(table_.header);
    std::vector<Person> people;
    bool has_decimal_comma = false;
    for (const Table::Row& row : table_.rows) {
        people.push_back(is_points_row(row) ? Person() : columns.read(row));
        for (const std::string& cell : {row.at(column_), row.at(table_.header.column("maximumgrade"))})
            has_decimal_comma |= number_in(cell) && contains(cell, ",");
    }
    const Roster rows(std::move(people));
    std::map<std::size_t, std::vector<const StudentGrade*>> by_row;
    const auto leave_out = [&](const StudentGrade& grade, const std::string& why) {
        warnings.push_back({{table_.path},
                            "nothing is filled in for " + grade.student.id + ": " + why,
                            "",
                            Severity::warning});
    };
    for (const StudentGrade& grade : grades) {
        const std::vector<std::size_t> found = rows.find(grade.student);
        if (found.size() == 1) by_row[found[0]].push_back(&grade);
        if (found.size() != 1)
            leave_out(grade, found.empty() ? "no row is theirs" : "several rows could be theirs");
    }
    std::vector<Table::Edit> edits;
    for (const auto& [row, owners] : by_row) {
        const StudentGrade& grade = *owners[0];
        if (owners.size() > 1) {
            for (const StudentGrade* owner : owners) leave_out(*owner, "their row could be another's");
        } else if (!grade.score || (grade.is_missing() && grade.score == 0.0)) {
            leave_out(grade, grade.score ? "they handed in nothing" : "their score is not settled");
        } else if (table_.rows[row].at(column_) == "EX") {
            leave_out(grade, "they are excused");
        } else {
            edits.push_back({table_.rows[row], column_,
                             replace_all(format_score(*grade.score), ".", has_decimal_comma ? "," : ".")});
        }
    }
    return table_.edited(edits);
}

}  // namespace judge::classroom
