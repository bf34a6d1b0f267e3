#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/task_types/suite/suite.hpp"
#include "judge/problem/formats/reader.hpp"

namespace judge::task_types {

std::vector<Mark> read_marks(formats::Reader& reader, const formats::Node* node);

/// Makes the listed tests the problem's, with their points, hints and visibility: from the first mark that
/// matches, and else from the suite's own decorators. Throws a UserError for a mark that matches no test.
void adopt_tests(Suite suite, evaluate::PreparedProblem& prepared);

}  // namespace judge::task_types
