#pragma once

#include "judge/course/export/bundle.hpp"
#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::exporting {

/// Adds the files of one of the author's tools to `folder`, which ends with a slash, and returns them. They
/// have no language if the program has scripts of its own.
toolchain::Sources add_program(Bundle& bundle, const std::string& folder, const Problem& problem,
                               const AuthorProgram& program);

/// Adds a package as it is. `folder` is empty or ends with a slash.
void add_package(Bundle& bundle, const std::string& folder, const Problem& problem, bool has_submissions);

}  // namespace judge::exporting
