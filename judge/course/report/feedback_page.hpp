#pragma once

#include <string>

#include "judge/course/report/task_view.hpp"

namespace judge::report {

/// One student's page. It needs no other file.
std::string feedback_page(const classroom::Assignment& assignment,
                          const classroom::StudentFeedback& feedback);

/// `<id>.html`, or for an id that is not fit to be a file's name, one that is and that no other id has.
std::string feedback_file_name(const std::string& id);

}  // namespace judge::report
