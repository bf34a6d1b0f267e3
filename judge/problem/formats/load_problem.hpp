#pragma once

#include <string>

#include "judge/problem/formats/task_type_reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Reads a YAML file; a folder or archive that holds one, an ICPC or Polygon package, or plain tests; or the
/// bundled problem with this id.
/// A relative path starts from `folder`. Throws a UserError that lists every fault.
Problem load_problem(const std::string& name, const std::string& folder, const TaskTypeReaders& types);

/// Whether the name is that of an archive.
bool is_packed_problem(const std::string& path);

/// Of the bundled problems: beside the installed program, or else where they were at build time.
std::string bundled_folder();

}  // namespace judge::formats
