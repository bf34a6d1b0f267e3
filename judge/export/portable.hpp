#pragma once

#include "judge/classroom/assignment.hpp"
#include "judge/evaluate/prepared_problem.hpp"
#include "judge/export/bundle.hpp"

namespace judge::exporting {

enum class Tests { all, only_visible };

/// Adds `folder/<id>/problem.yaml` for each problem, with its tests written out, and with `all`,
/// `folder/assignment.yaml`. They need no reference, generator or seed. With `only_visible`, the statements
/// come along, and nothing about any student does. `folder` is empty or ends with a slash.
void add_portable_assignment(Bundle& bundle, const std::string& folder,
                             const classroom::Assignment& assignment,
                             const std::vector<evaluate::PreparedProblem>& problems, Tests tests);

}  // namespace judge::exporting
