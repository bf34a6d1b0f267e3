#pragma once

#include "judge/doctor/doctor.hpp"
#include "judge/report/terminal.hpp"

namespace judge::report {

void print_checkup(const Terminal& terminal, const doctor::Checkup& checkup);

}  // namespace judge::report
