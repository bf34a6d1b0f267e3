#pragma once

#include "judge/course/report/class_summary.hpp"

namespace judge::report {

/// JUnit XML, around one suite for each student.
Frame junit_frame(const ClassSummary& summary);
/// One case for each task.
std::string junit_suite(const classroom::GradedStudent& graded);

}  // namespace judge::report
