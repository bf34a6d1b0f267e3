#pragma once

#include "judge/cli/command_line.hpp"

namespace judge::cli {

Command run_command();
Command generate_command();
Command verify_command();
Command doctor_command();

}  // namespace judge::cli
