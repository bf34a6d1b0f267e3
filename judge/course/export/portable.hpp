#pragma once

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/export/bundle.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::exporting {

enum class Tests { all, only_visible };

/// Adds `folder/<id>/` for each problem, and with `all`, `folder/assignment.yaml`. With `only_visible`,
/// nothing about any student comes along. `folder` is empty or ends with a slash.
void add_portable_assignment(Bundle& bundle, const std::string& folder,
                             const classroom::Assignment& assignment,
                             const std::vector<evaluate::PreparedProblem>& problems, Tests tests);

}  // namespace judge::exporting
