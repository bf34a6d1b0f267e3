#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"

namespace judge::prepare {

/// Writes `folder/<group>/<name>.in` and `.ans`, each atomically. Removes the tests that an earlier call
/// wrote there and that the problem no longer has, and nothing else. Throws a UserError, before it
/// writes any, if somebody else's file is in the way.
void write_tests(const evaluate::PreparedProblem& prepared, const std::string& folder);

}  // namespace judge::prepare
