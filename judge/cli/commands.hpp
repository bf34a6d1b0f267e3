#pragma once

#include "judge/cli/command_line.hpp"

namespace judge::cli {

Command run_command();
Command generate_command();
Command verify_command();
Command stress_command();
Command harden_command();
Command new_command();
Command grade_command();
Command similar_command();
Command export_command();
Command doctor_command();
Command serve_command();
Command worker_command();
Command backup_command();
Command access_command();
/// What an exported autograder calls.
Command hosted_command();

}  // namespace judge::cli
