#pragma once

#include "judge/engine/authoring/stress.hpp"

namespace judge::authoring {

/// Each different call of a generator.
std::vector<AuthorProgram> generator_calls(const Problem& problem);

/// The test whose arguments and data files new inputs get: the last one. A program could print those, so
/// where tests are hidden it is the last one that has some and is visible. Null if there is none.
const TestSpec* model_test(const Problem& problem, bool hides_tests);

/// The work of `stress`, for a problem that has no obstacle to it and has a model test.
StressResult search_for_failure(prepare::AuthorTools& tools, const Problem& rules,
                                const toolchain::Program& program, const StressRequest& request);

}  // namespace judge::authoring
