#pragma once

#include <string>

#include "judge/model/problem.hpp"

namespace judge::formats {

/// Reads a YAML file, a folder that holds one or holds plain tests, or the bundled problem with this id.
/// A relative path starts from `folder`. Throws a Mistake that lists every fault.
Problem load_problem(const std::string& name, const std::string& folder = ".");

}  // namespace judge::formats
