#pragma once

#include "judge/course/report/terminal.hpp"
#include "judge/engine/doctor/doctor.hpp"

namespace judge::report {

void print_checkup(const Terminal& terminal, const doctor::Checkup& checkup);

}  // namespace judge::report
