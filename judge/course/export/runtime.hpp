#pragma once

#include "judge/course/export/bundle.hpp"

namespace judge::exporting {

/// Adds this very judge with its loader and libraries, so that `runtime/judge` runs on any Linux with the
/// same kind of processor and grades exactly as it does here.
void add_runtime(Bundle& bundle);

}  // namespace judge::exporting
