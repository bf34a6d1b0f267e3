#pragma once

#include <string>
#include <vector>

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/grades.hpp"
#include "judge/course/classroom/sheet_column.hpp"

namespace judge::classroom {

/// A teacher's own gradebook or grading worksheet.
class Sheet {
public:
    /// `column` is as for `find_sheet_column`, and so are the UserErrors.
    Sheet(const std::string& path, const std::string& column, const Assignment& assignment);

    std::string heading() const { return table_.header.at(column_.index); }

    /// Each student's row. One who has none for certain gets none, and a warning.
    std::vector<std::optional<std::size_t>> rows_of(const std::vector<Person>& students,
                                                    Diagnostics& warnings) const;

    /// The file with the scores filled in, and every other byte as it was; a workbook becomes CSV. A blank
    /// score, or that of a student who handed in nothing and was given none, leaves its cell alone. Whatever
    /// is not filled in is a warning.
    std::string filled(const std::vector<StudentGrade>& grades, Diagnostics& warnings) const;

private:
    Diagnostic left_out(const Person& student, const std::string& why) const;

    Table table_;
    SheetColumn column_;
};

}  // namespace judge::classroom
