#pragma once

#include "judge/course/export/bundle.hpp"
#include "judge/course/export/yaml_text.hpp"
#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::exporting {

/// Writes `checks` and `libraries`, with their files below `folder`, which ends with a slash.
void add_checks(Bundle& bundle, const std::string& folder, YAML::Node& yaml, const Problem& problem);
void add_libraries(Bundle& bundle, const std::string& folder, YAML::Node& yaml, const Problem& problem);

/// Debian's packages that a problem's type, libraries and checks need, beyond its languages' own.
Strings extra_packages(const evaluate::PreparedProblem& prepared);

}  // namespace judge::exporting
