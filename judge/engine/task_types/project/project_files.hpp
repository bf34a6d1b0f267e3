#pragma once

#include "judge/engine/toolchain/project.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::task_types {

struct ProjectSettings {
    /// Has no command where the language's own compile is used.
    toolchain::BuildRecipe recipe;
    /// The files that a submission has to have. Each may be a shell pattern.
    Strings required;
};

/// Whether make reads a file of this name by itself.
bool is_makefile(const std::string& name);

/// The files of a folder or an archive, or one file. Throws a UserError past the limits on a submission's
/// size.
toolchain::Sources read_project_files(const std::string& path);

/// A submission from all the files that were handed in, less what an earlier build left. It has a defect if a
/// required file is missing. `language` is a name, or empty. Throws a UserError.
toolchain::Sources as_project(std::vector<toolchain::SourceFile> files, const Problem& problem,
                              const ProjectSettings& settings, const std::string& language,
                              const std::string& origin);

}  // namespace judge::task_types
