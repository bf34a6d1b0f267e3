#pragma once

#include "judge/course/classroom/gradebook.hpp"
#include "judge/course/classroom/judged_submission.hpp"
#include "judge/course/classroom/selection.hpp"

namespace judge::classroom {

/// What a download says of one student, for the Gradebook. `graded` has the results, or in a dry run only the
/// sources. It gains the files that are in doubt as skipped ones.
StudentRecord record_of(const Assignment& assignment, const SubmissionSet& submissions, std::size_t student,
                        const Selection& selection, GradedStudent& graded, bool is_dry_run = false);

}  // namespace judge::classroom
