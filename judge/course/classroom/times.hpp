#pragma once

#include "judge/course/classroom/submission_set.hpp"

namespace judge::classroom {

/// Gives each hand-in its times from the assignment's CSV, whose rows name a student, a time and perhaps a
/// problem or file. Throws a UserError that lists every row that cannot be read.
void read_times(const Assignment& assignment, SubmissionSet& submissions);

}  // namespace judge::classroom
