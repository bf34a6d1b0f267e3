#pragma once

#include "judge/course/export/yaml_text.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::exporting {

/// Sets `languages` in `yaml` to the problem's choice of languages and its changes to them, if it has any.
void add_language_choices(YAML::Node& yaml, const Problem& problem);

}  // namespace judge::exporting
