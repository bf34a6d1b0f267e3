#pragma once

#include <string>

#include "judge/problem/formats/task_type_reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Reads a YAML file; a folder or archive that holds one, an ICPC or Polygon package, or plain tests; a file
/// in a task type's format, or `file#selector` for one of its problems; or the bundled problem with this id.
/// A relative path starts from `folder`. Throws a UserError that lists every fault.
Problem load_problem(const std::string& name, const std::string& folder, const TaskTypeReaders& types);

/// Empty unless the file or folder is in a format of one of the types. Throws a UserError.
std::vector<ImpliedProblem> implied_problems(const std::string& path, const TaskTypeReaders& types);
/// Whether the name is that of an archive.
bool is_packed_problem(const std::string& path);

/// Of the bundled problems: beside the installed program, or else where they were at build time.
std::string bundled_folder();

}  // namespace judge::formats
