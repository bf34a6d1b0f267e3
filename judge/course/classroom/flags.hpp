#pragma once

#include "judge/course/classroom/judged_submission.hpp"
#include "judge/course/classroom/policy.hpp"
#include "judge/course/classroom/selection.hpp"

// What can be said of a student's work from its files alone, for a grading and for a dry run.

namespace judge::classroom {

/// Adds those that are not empty, as being about the student's latest task.
void add_flags(StudentGrade& grade, const Strings& flags);

/// Marks the student's latest task, which has no program to judge, as undecided or as missing. A missing one
/// is flagged if there is a file that could be it.
void leave_unjudged(const SubmissionSet& submissions, const StudentFiles& student_files,
                    const SelectedFiles& selected, GradedStudent& graded);

/// Why a program that earned this share of the points may not be the one that the student meant.
std::string doubt_about_choice(const SelectedFiles& selected, double share);

std::string doubt_about_time(const Assignment& assignment, const Lateness& lateness);

/// How late the task's files were. The teacher's file of times outranks the download.
Lateness lateness_of(const Policy& policy, const SubmissionSet& submissions, std::size_t student,
                     std::size_t task, const SelectedFiles& selected);

}  // namespace judge::classroom
