#pragma once

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/grades.hpp"
#include "judge/course/classroom/table.hpp"

namespace judge::classroom {

/// A teacher's own gradebook or grading worksheet.
class Sheet {
public:
    /// `column` is the heading of the scores; empty for the assignment's title, or else Moodle's Grade.
    /// Throws a UserError if that takes a guess, or the column is not out of the assignment's points.
    Sheet(const std::string& path, const std::string& column, const Assignment& assignment);

    std::string heading() const { return table_.header.at(column_); }

    /// Each student's row. One who has none for certain gets none, and a warning.
    std::vector<std::optional<std::size_t>> rows_of(const std::vector<Person>& students,
                                                    Diagnostics& warnings) const;

    /// The file with the scores filled in, and every other byte as it was; a workbook becomes CSV. A blank
    /// score, or that of a student who handed in nothing and was given none, leaves its cell alone. Whatever
    /// is not filled in is a warning.
    std::string filled(const std::vector<StudentGrade>& grades, Diagnostics& warnings) const;

private:
    Table table_;
    std::size_t column_;
    bool has_decimal_comma_ = false;
};

}  // namespace judge::classroom
