#pragma once

#include "judge/report/class_summary.hpp"
#include "judge/report/frame.hpp"

namespace judge::report {

/// JUnit XML, around one suite for each student.
Frame junit_frame(const ClassSummary& summary);
/// One case for each task.
std::string junit_suite(const classroom::GradedStudent& graded);

}  // namespace judge::report
