#pragma once

#include "judge/problem/inference/inference.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::authoring {

struct StartedProblem {
    /// The YAML file first.
    Strings files;
    inference::Inference input;
    Diagnostics warnings;
};

/// Writes a problem with copies of a folder or archive of tests, and of the reference if one is named, and
/// with the input description that the tests suggest. Throws a UserError rather than overwrite anything.
StartedProblem start_from_tests(const std::string& folder, const std::string& tests,
                                const std::string& reference);

/// From the written tests of a problem that has no description.
inference::Inference infer_from_written_tests(const Problem& problem);

}  // namespace judge::authoring
