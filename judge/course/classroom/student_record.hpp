#pragma once

#include "judge/course/classroom/gradebook.hpp"
#include "judge/course/classroom/judged_submission.hpp"
#include "judge/course/classroom/selection.hpp"

namespace judge::classroom {

/// Sets the grade and the skipped files of one student, moving the latter out of `selection`. `graded` has
/// the results, or in a dry run only the sources. `floor` is as for `add_up`.
void grade_student(const Assignment& assignment, const SubmissionSet& submissions, std::size_t student,
                   Selection& selection, GradedStudent& graded, const EarlierGrade* floor,
                   bool is_dry_run = false);

}  // namespace judge::classroom
