#pragma once

#include <string>

#include "judge/model/problem.hpp"

namespace judge::formats {

/// Throws a Mistake that lists every fault in the file.
Problem read_problem_yaml(const std::string& path);

}  // namespace judge::formats
