#pragma once

#include "judge/course/classroom/grader.hpp"
#include "judge/course/classroom/student_view.hpp"

// What students read on a hosted grader. It holds nothing of a hidden test.

namespace judge::report {

/// Plain text about one task.
std::string feedback_text(const classroom::Assignment& assignment, const classroom::StudentFeedback& feedback,
                          std::size_t task);
/// Plain text about the total, and about files that belong to no task.
std::string general_remarks(const classroom::Assignment& assignment,
                            const classroom::StudentFeedback& feedback);

/// All of that as Markdown, short enough for a GitHub release. `remark` goes under the total, and may be
/// empty.
std::string feedback_markdown(const classroom::Assignment& assignment,
                              const classroom::StudentFeedback& feedback, const UserMessage& remark);

}  // namespace judge::report
