#pragma once

#include "judge/course/report/terminal.hpp"
#include "judge/engine/doctor/doctor.hpp"

namespace judge::report {

void print_doctor_report(const Terminal& terminal, const doctor::DoctorReport& doctor_report);

}  // namespace judge::report
