#pragma once

#include "judge/common/base/text.hpp"

namespace judge::authoring {

Strings scaffold_kinds();

/// Writes a problem that already verifies, and returns its files' paths, the YAML file first.
/// Throws a UserError rather than overwrite anything.
Strings scaffold_problem(const std::string& folder, const std::string& kind);

}  // namespace judge::authoring
