#pragma once

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/export/portable_problem.hpp"

namespace judge::exporting {

/// Adds `folder/<id>/` for each problem, and with `all`, `folder/assignment.yaml`. With `only_visible`,
/// nothing about any student comes along. `folder` is empty or ends with a slash.
void add_portable_assignment(Bundle& bundle, const std::string& folder,
                             const classroom::Assignment& assignment,
                             const std::vector<evaluate::PreparedProblem>& problems, Tests tests);

}  // namespace judge::exporting
