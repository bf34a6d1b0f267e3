#pragma once

#include "judge/engine/evaluate/task_type.hpp"

namespace judge::task_types {

/// Makes each code test's answer, an `Expected` as JSON, from what the test states, from its `equals` and
/// from the reference. Throws a UserError, located at the tests that are at fault.
void make_code_answers(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring);

}  // namespace judge::task_types
