#pragma once

#include "judge/export/portable.hpp"

namespace judge::exporting {

/// gradescope, classroom50 and student.
Strings target_names();

/// `target` is one of `target_names`.
Bundle bundle_for(const std::string& target, const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems, const Languages& languages);

}  // namespace judge::exporting
