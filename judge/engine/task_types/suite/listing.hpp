#pragma once

#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/task_types/suite/suite.hpp"

namespace judge::task_types {

/// The suite with its tests listed and its dependencies settled. No student's code has a say in either: the
/// list comes from the source, from a run with the reference, or from one with an empty submission. Throws a
/// UserError for a suite that has no tests or does not load, and for each test that the reference fails.
Suite with_listing(Suite suite, const evaluate::PreparedProblem& prepared,
                   const evaluate::Authoring& authoring);

}  // namespace judge::task_types
