#pragma once

#include "judge/course/report/class_summary.hpp"

namespace judge::report {

/// UTF-8 with a byte-order mark and CRLF, as Excel needs. No text in it can be taken for a formula.
std::string grades_csv(const Strings& problems, const std::vector<classroom::StudentGrade>& grades);

/// A cell of a comma-separated file that no spreadsheet takes for a formula.
std::string text_cell(std::string_view text);

/// What a teacher should know beside a student's score: lateness, adjustments and flags.
std::string notes_on(const classroom::StudentGrade& grade);

}  // namespace judge::report
