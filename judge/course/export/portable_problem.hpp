#pragma once

#include "judge/course/export/bundle.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::exporting {

enum class Tests { all, only_visible };

/// Adds `folder/problem.yaml` with its tests written out, so that it needs no reference, generator or seed.
/// With `only_visible`, the statements come along. `folder` ends with a slash.
void add_portable_problem(Bundle& bundle, const std::string& folder,
                          const evaluate::PreparedProblem& prepared, Tests tests);

}  // namespace judge::exporting
