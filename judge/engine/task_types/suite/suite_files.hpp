#pragma once

#include "judge/engine/task_types/suite/suite.hpp"
#include "judge/problem/formats/reader.hpp"

namespace judge::task_types {

/// The files at or below `path` that hold tests. Throws a UserError.
harness::SourceFiles test_files_at(const std::string& path, const Languages& languages);

/// Fills in the suite's framework and files, from `suite:` and `submit:`. It brings the helpers and data that
/// it names, and never what may be the code under test: that becomes a dependency.
void gather_suite(formats::Reader& reader, const formats::Node& root, const Problem& problem, Suite& suite);

/// The file name that a submission supplies it by, without folder or extension.
std::string stem_of(const Dependency& dependency, harness::Syntax syntax);

}  // namespace judge::task_types
