#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/toolchain/toolchain.hpp"

// What is handed in, as the problem takes it.

namespace judge::evaluate {

/// Reads a program in the problem's languages or, for an output-only problem, a file, folder or zip of
/// outputs. `language` is a name, or empty to go by the files'. Throws a UserError.
toolchain::Sources load_submission(const Problem& problem, const std::string& path,
                                   const std::string& language);

/// Keeps the files that are outputs, each under the label of its test. Throws a UserError, located at
/// `origin`, when that would take a guess.
toolchain::Sources sort_outputs(const Problem& problem, std::vector<toolchain::SourceFile> files,
                                const std::string& origin);

/// Builds it with the problem's driver and included files.
toolchain::Build build_submission(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                  const toolchain::Sources& sources);

}  // namespace judge::evaluate
