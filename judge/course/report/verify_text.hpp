#pragma once

#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/verify.hpp"

namespace judge::report {

void print_verification(const Terminal& terminal, const authoring::Verification& verification);

}  // namespace judge::report
