#pragma once

#include "judge/course/export/portable.hpp"

namespace judge::exporting {

Strings target_names();

/// `target` is one of `target_names`, but for icpc, which takes a problem.
Bundle bundle_for(const std::string& target, exec::Executor& executor,
                  const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems, Diagnostics& warnings);

}  // namespace judge::exporting
