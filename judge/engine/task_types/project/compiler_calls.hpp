#pragma once

#include "judge/engine/evaluate/task_type.hpp"

namespace judge::task_types {

/// Notes in `context` which of the project's sources these calls compile, and with what flags. Where the
/// calls may not tell all, every source counts as compiled.
void describe_build(const std::vector<Strings>& calls, const toolchain::Sources& project,
                    evaluate::SourceContext& context);

}  // namespace judge::task_types
