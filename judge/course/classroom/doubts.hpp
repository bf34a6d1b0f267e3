#pragma once

#include "judge/course/classroom/policy.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/course/classroom/work.hpp"

// What can be said of a student's work from its files alone, for a grading and for a dry run.

namespace judge::classroom {

/// Adds those that are not empty, as being about the student's latest task.
void add_flags(StudentGrade& grade, const Strings& flags);

/// Marks the student's latest task, which has no program to judge, as undecided or as missing. A missing one
/// is flagged if there is a file that could be it.
void leave_unjudged(const Intake& intake, const Handin& handin, const Pick& pick, GradedStudent& graded);

/// Why a program that earned this share of the points may not be the one that the student meant.
std::string doubt_about_choice(const Pick& pick, double share);

std::string doubt_about_time(const Assignment& assignment, const Lateness& lateness);

/// How late the task's files were. The teacher's file of times outranks the download.
Lateness lateness_of(const Policy& policy, const Intake& intake, std::size_t student, std::size_t task,
                     const Pick& pick);

}  // namespace judge::classroom
