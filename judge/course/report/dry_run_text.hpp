#pragma once

#include "judge/course/classroom/dry_run.hpp"
#include "judge/course/report/terminal.hpp"

namespace judge::report {

/// Everybody who was found, their files, and every doubt with the lines that would settle it.
void print_dry_run(const Terminal& terminal, const classroom::Assignment& assignment,
                   const classroom::DryRun& run);

}  // namespace judge::report
