#pragma once

#include "judge/apps/server/jobs/app_context.hpp"

namespace judge::server {

/// Fills an empty course with made-up people, bundled problems and a week of attempts, and leaves one that it
/// has filled as it is. Returns lines with sign-in links, which start with `url`. Throws a UserError for any
/// other course.
Strings set_up_example_course(AppContext& app, const std::string& url);

}  // namespace judge::server
