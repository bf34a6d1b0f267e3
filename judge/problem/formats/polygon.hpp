#pragma once

#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Reads the Polygon package whose problem.xml is in this folder. Throws a UserError that lists every fault.
Problem read_polygon_package(const std::string& folder);

}  // namespace judge::formats
