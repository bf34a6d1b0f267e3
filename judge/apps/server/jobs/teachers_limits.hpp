#pragma once

#include "judge/course/classroom/assignment.hpp"

// A teacher is not trusted with the server's account, which can read every course.

namespace judge::server {

/// Calls `load`, which may read only in `folder` and among the bundled problems. Throws a UserError.
classroom::Assignment load_confined(const std::string& folder,
                                    const std::function<classroom::Assignment()>& load);

/// Throws a UserError if the assignment would run a program outside the sandbox, or show files of the server
/// in it, that neither the server's own settings do nor `in_use`, which may be null.
void require_no_new_tools(const classroom::Assignment& assignment, const classroom::Assignment* in_use);

}  // namespace judge::server
