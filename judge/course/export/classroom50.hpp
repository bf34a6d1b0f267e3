#pragma once

#include "judge/course/export/bundle.hpp"
#include "judge/runner/exec/executor.hpp"

namespace judge::exporting {

/// The hook, the runtime and the assignment, packed as tightly as Classroom 50's limit on size asks. Throws a
/// Mistake, located at `origin`, if they cannot meet it.
Bundle classroom50_bundle(exec::Executor& executor, const Bundle& runtime, const Bundle& assignment,
                          const std::string& origin);

}  // namespace judge::exporting
