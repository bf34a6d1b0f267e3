#include "judge/course/classroom/sheet.hpp"

#include <map>

#include "judge/course/classroom/person_columns.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::classroom {
namespace {

int rank_as_header(const Table::Row& row) {
    const PersonColumns columns(row);
    return columns.has_id() ? columns.rank() : 0;
}

}  // namespace

Sheet::Sheet(const std::string& path, const std::string& column, const Assignment& assignment)
    : table_(path, rank_as_header, "download the gradebook or grading worksheet again, in English or Korean"),
      column_(find_sheet_column(table_, column, assignment.title, assignment.max_score())) {
    PersonColumns(table_.header).check(table_);
}

Diagnostic Sheet::left_out(const Person& student, const std::string& why) const {
    return {{table_.path}, "nothing is filled in for " + student.id + ": " + why, "", Severity::warning};
}

std::vector<std::optional<std::size_t>> Sheet::rows_of(const std::vector<Person>& students,
                                                       Diagnostics& warnings) const {
    const PersonColumns columns(table_.header);
    std::vector<Person> people;
    people.reserve(table_.rows.size());
    for (const Table::Row& row : table_.rows)
        people.push_back(is_points_row(row) ? Person() : columns.read(row));
    const Roster listed(std::move(people));
    std::vector<Match> matches;
    matches.reserve(students.size());
    for (const Person& student : students) matches.push_back(listed.match(student));
    drop_chance_matches(matches);
    std::map<std::size_t, int> takers;
    for (const Match& match : matches) {
        if (match.is_certain()) ++takers[match.candidates[0]];
    }
    std::vector<std::optional<std::size_t>> rows(students.size());
    for (std::size_t student = 0; student < rows.size(); ++student) {
        const Match& match = matches[student];
        const std::string why = match.candidates.empty()      ? "no row is theirs"
                                : match.candidates.size() > 1 ? "several rows could be theirs"
                                : !match.objection.empty()    ? "a row is like theirs, but " + match.objection
                                : takers[match.candidates[0]] > 1 ? "their row could be another's"
                                                                  : "";
        if (why.empty()) rows[student] = match.candidates[0];
        if (!why.empty()) warnings.push_back(left_out(students[student], why));
    }
    return rows;
}

std::string Sheet::filled(const std::vector<StudentGrade>& grades, Diagnostics& warnings) const {
    std::vector<Person> students;
    students.reserve(grades.size());
    for (const StudentGrade& grade : grades) students.push_back(grade.student);
    const auto rows = rows_of(students, warnings);
    std::map<std::size_t, std::string> scores;
    for (std::size_t student = 0; student < rows.size(); ++student) {
        if (!rows[student]) continue;
        const StudentGrade& grade = grades[student];
        const std::string cell = lower_case(table_.rows[*rows[student]].at(column_.index));
        if (!grade.score || grade.is_unmarked()) {
            warnings.push_back(left_out(
                grade.student, grade.score ? "they handed in nothing" : "their score is not settled"));
        } else if (cell == "ex" || cell == "n/a") {
            warnings.push_back(
                left_out(grade.student, cell == "ex" ? "they are excused" : "it is not assigned to them"));
        } else {
            scores[*rows[student]] =
                replace_all(format_score(*grade.score), ".", column_.has_decimal_comma ? "," : ".");
        }
    }
    if (table_.is_workbook)
        warnings.push_back({{table_.path},
                            "this is a workbook, and the filled-in sheet is CSV: it has the values of one "
                            "worksheet, without formulas or formatting",
                            "",
                            Severity::warning});
    std::vector<Table::Edit> edits;
    edits.reserve(scores.size());
    for (const auto& [row, score] : scores) edits.push_back({table_.rows[row], column_.index, score});
    return table_.edited(edits);
}

}  // namespace judge::classroom
