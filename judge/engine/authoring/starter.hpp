#pragma once

#include <string>

#include "judge/common/base/text.hpp"

namespace judge::authoring {

Strings starter_kinds();

/// Writes a problem that already verifies, and returns its files' paths, the YAML file first.
/// Throws a Mistake rather than overwrite anything.
Strings start_problem(const std::string& folder, const std::string& kind);

}  // namespace judge::authoring
