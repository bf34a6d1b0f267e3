#include "judge/course/classroom/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/person_columns.hpp"
#include "judge/problem/model/points.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::classroom {
namespace {

int rank_as_header(const Table::Row& row) {
    const PersonColumns columns(row);
    return columns.has_id() ? columns.rank() : 0;
}

struct Heading {
    std::string title;
    /// As written; empty if the heading states none.
    std::string maximum;
    /// Blackboard's word for how scores are shown.
    std::string display;
};

Heading parse_heading(const std::string& text) {
    static const std::vector<Regex> forms{
        Regex(R"(\A(.*?)\s*\[[^][\d]*(\d[\d.,]*)\s*([^][]*)\]\s*\|\s*\d+\z)"),               // Blackboard
        Regex(R"(\A(.*?)\s*(?:Points Grade\s*)?<[^<>]*MaxPoints:\s*([\d.,]+)()[^<>]*>\z)"),  // Brightspace
        Regex(R"(\A(.*?)\s*\(\d+\)()()\z)"),                                                 // Canvas's id
        Regex(
            R"(\A(.*?)\s*[(\[](?:/|out of|max\.?:?)?\s*(\d[\d.,]*)\s*(?:pts?|points?|marks?|점|점 만점)?[)\]]()\z)",
            true)};
    if (text.size() > 1000) return {text};  // no LMS's, and the patterns take quadratic time
    for (const Regex& form : forms) {
        if (const auto match = form.find(text))
            return {std::string(match->at(1)), std::string(match->at(2)), std::string(match->at(3))};
    }
    return {text};
}

struct Number {
    double value = 0;
    bool has_decimal_comma = false;
};

/// A mark before exactly three digits groups thousands, since no LMS writes scores with three decimals.
std::optional<Number> number_in(const std::string& cell) {
    static const Regex grouped(
        R"(\A([1-9]\d{0,2}([.,' \x{202F}])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?\z)");
    static const Regex plain(R"(\A(\d+)()(?:([.,])(\d+))?\z)");
    auto match = grouped.find(cell);
    if (!match) match = plain.find(cell);
    if (!match) return std::nullopt;
    std::string digits(match->at(1));
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    const auto value = parse_real(digits + "." + std::string(match->at(4)) + "0");
    return value ? std::optional(Number{*value, match->at(3) == ","}) : std::nullopt;
}

std::size_t find_column(const Table& table, const std::string& named, const std::string& title) {
    const std::string& wanted = named.empty() ? title : named;
    Strings headings;
    for (const Table::Cell& cell : table.header.cells) headings.push_back(cell.text);
    const auto those = [&](const auto& fits) {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < headings.size(); ++index) {
            if (fits(headings[index])) found.push_back(index);
        }
        return found;
    };
    auto found = those([&](const std::string& text) { return text == wanted && !named.empty(); });
    // By words, because "Week 1.1" is not "Week 11".
    if (found.empty())
        found = those([&](const std::string& text) {
            return !text.empty() && (name_words(text) == name_words(wanted) ||
                                     name_words(parse_heading(text).title) == name_words(wanted));
        });
    if (found.size() == 1) return found[0];
    // Outside Moodle, a Grade column with anything in it may be the year at school, or the course's total.
    const auto grade = table.header.column("grade 성적 점수");
    const auto is_unused = [&](const Table::Row& row) { return is_points_row(row) || row.at(grade).empty(); };
    if (found.empty() && named.empty() && grade &&
        (PersonColumns(table.header).is_moodle() || std::ranges::all_of(table.rows, is_unused)))
        return *grade;
    throw UserError(
        {table.path, table.header.line},
        (found.empty() ? "no column is headed " : "several columns are headed ") + in_quotes(wanted),
        "name the one to fill with --column: " + join(headings, " | "));
}

void require_maximum(const std::string& stated, double max_score, const Location& at) {
    if (stated.empty()) return;
    const auto maximum = number_in(stated);
    if (!maximum)
        throw UserError(at,
                        "this column's maximum is " + in_quotes(stated) + ", which is no number of points",
                        "name a column that takes points with --column, or change its type in the LMS");
    if (std::abs(maximum->value - max_score) >= 0.005)
        throw UserError(at,
                        "this sheet is out of " + format_score(maximum->value) +
                            " points, but the assignment is out of " + format_score(max_score),
                        "change the problems' points, or the maximum in the LMS, so that they agree");
}

Diagnostic left_out(const Table& table, const Person& student, const std::string& why) {
    return {{table.path}, "nothing is filled in for " + student.id + ": " + why, "", Severity::warning};
}

}  // namespace

Sheet::Sheet(const std::string& path, const std::string& column, const Assignment& assignment)
    : table_(path, rank_as_header, "download the gradebook or grading worksheet again, in English or Korean"),
      column_(find_column(table_, column, assignment.title)) {
    const double max_score = assignment.max_score();
    const Location top{table_.path, table_.header.line};
    const Heading heading = parse_heading(table_.header.at(column_));
    require_maximum(heading.maximum, max_score, top);
    if (contains(split_words("Percentage 백분율"), heading.display) && max_score != 100)
        throw UserError(top, "this column takes percentages, not points",
                        "set its primary display to Score in Blackboard, and download it again");
    const auto maximums = table_.header.column("maximumgrade 최대성적 최고성적");
    for (const Table::Row& row : table_.rows) {
        const std::string maximum = row.at(is_points_row(row) ? column_ : maximums);
        require_maximum(maximum, max_score, {table_.path, row.line});
        for (const std::string& cell : {maximum, row.at(column_)})
            has_decimal_comma_ |= number_in(cell).value_or(Number()).has_decimal_comma;
    }
    PersonColumns(table_.header).check(table_);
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
        if (!why.empty()) warnings.push_back(left_out(table_, students[student], why));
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
        const std::string cell = lower_case(table_.rows[*rows[student]].at(column_));
        const auto leave_out = [&](const char* why) {
            warnings.push_back(left_out(table_, grade.student, why));
        };
        if (!grade.score || grade.is_unmarked()) {
            leave_out(grade.score ? "they handed in nothing" : "their score is not settled");
        } else if (cell == "ex" || cell == "n/a") {
            leave_out(cell == "ex" ? "they are excused" : "it is not assigned to them");
        } else {
            scores[*rows[student]] =
                replace_all(format_score(*grade.score), ".", has_decimal_comma_ ? "," : ".");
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
    for (const auto& [row, score] : scores) edits.push_back({table_.rows[row], column_, score});
    return table_.edited(edits);
}

}  // namespace judge::classroom
