#pragma once

#include "judge/authoring/verify.hpp"
#include "judge/report/terminal.hpp"

namespace judge::report {

void print_verification(const Terminal& terminal, const authoring::Verification& verification);

}  // namespace judge::report
