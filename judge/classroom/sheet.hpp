#pragma once

#include <string>
#include <vector>

#include "judge/classroom/assignment.hpp"
#include "judge/classroom/grades.hpp"

namespace judge::classroom {

/// A teacher's own Canvas gradebook or Moodle grading worksheet.
class Sheet {
public:
    /// `column` is the heading to fill; empty for Moodle's grade column, or the one that has the assignment's
    /// title. Throws a Mistake if there is no such column, or it is out of other points than the assignment.
    Sheet(const std::string& path, const std::string& column, const Assignment& assignment);

    /// The file with the scores filled in, and every other byte as it was. A blank score, or that of a
    /// student who handed in nothing, leaves its cell alone. Whatever is not filled in is a warning.
    std::string filled(const std::vector<StudentGrade>& grades, Diagnostics& warnings) const;

private:
    Table table_;
    std::size_t column_ = 0;
};

}  // namespace judge::classroom
