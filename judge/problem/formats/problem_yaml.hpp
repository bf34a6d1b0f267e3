#pragma once

#include <string>

#include "judge/problem/formats/task_type_reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// Where `judge harden` keeps the tests that it adds to a problem: `<group>/<name>.in`, and perhaps `.ans`,
/// beside the YAML file.
std::string hardened_folder_of(const std::string& path);

/// Throws a UserError that lists every fault in the file. `more_hardened` is a further such folder, or empty.
Problem read_problem_yaml(const std::string& path, const TaskTypeReaders& types,
                          const std::string& more_hardened = "");

/// Reads one of the problems that a task type has found in this file or folder.
Problem read_implied_problem(const std::string& path, const ImpliedProblem& implied,
                             const TaskTypeReaders& types);

}  // namespace judge::formats
