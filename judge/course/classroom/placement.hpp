#pragma once

#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {

/// Applies what the teacher said under `place`. Several lines for one path add up, and a line for a file
/// outranks one for a folder above it.
void apply_placements(const Download& download, const Assignment& assignment, PathInfos& infos,
                      Diagnostics& warnings);

/// A line to put under `place`. `key` is "student" or "problem".
std::string place_line(const std::string& path, const std::string& key, const std::string& value);
std::string ignore_line(const std::string& path);

}  // namespace judge::classroom
