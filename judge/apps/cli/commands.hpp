#pragma once

#include "judge/apps/cli/command_line.hpp"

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
Command restore_command();
Command access_command();
/// What an exported autograder calls.
Command hosted_command();
/// Prints the man page or a shell's completions, for installing.
Command manual_command();

inline std::vector<Command> all_commands() {
    return {run_command(),    generate_command(), verify_command(),  stress_command(), harden_command(),
            new_command(),    grade_command(),    similar_command(), export_command(), serve_command(),
            worker_command(), backup_command(),   restore_command(), access_command(), doctor_command(),
            hosted_command(), manual_command()};
}

}  // namespace judge::cli
