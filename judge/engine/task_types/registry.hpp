#pragma once

#include "judge/engine/evaluate/task_type.hpp"

namespace judge::task_types {

const formats::TaskTypeReaders& readers();
const evaluate::TaskType& type_of(const Problem& problem);
inline bool takes_outputs(const Problem& problem) { return type_of(problem).capabilities().takes_outputs; }

/// As `formats::load_problem`, with every task type.
Problem load_problem(const std::string& name, const std::string& folder = ".");

}  // namespace judge::task_types
