#pragma once

#include "judge/apps/cli/command_line.hpp"
#include "judge/problem/model/language.hpp"
#include "judge/problem/model/problem.hpp"
#include "judge/runner/exec/executor.hpp"

// Methods throw a UserError on a value that cannot be read.

namespace judge::cli {

inline const std::string problem_help =
    "A YAML file, a test suite, a Moodle question, a package, a folder of tests, or a bundled problem";

/// The flags of every command that runs programs.
struct RunningFlags {
    bool json = false;
    bool no_cache = false;
    bool no_sandbox = false;
    bool fresh_processes = false;
    std::optional<std::string> jobs;
    std::optional<std::string> seed;

    void declare(Arguments& arguments);
    /// For a command that takes only `--jobs` and `--fresh-processes`.
    void declare_scheduling(Arguments& arguments);
    /// Hides `secrets` and `more` from every program, with the folders that hold them, and the home folder.
    exec::Settings settings(Strings secrets, const Strings& more = {}) const;
    /// Reads the problem, prints its warnings and applies the seed.
    Problem load_problem(const std::string& name) const;
};

/// The further flags of every command that judges.
struct JudgingFlags {
    std::optional<std::string> time_limit;
    std::optional<std::string> max_timeouts;
    std::optional<std::string> memory_limit;
    std::optional<std::string> compare;
    std::optional<std::string> language;

    void declare(Arguments& arguments);

    /// A copy of the problem as the flags change it.
    Problem applied_to(Problem problem) const;
    /// Empty unless one was named.
    std::string forced_language(const Languages& languages) const;
};

[[noreturn]] void reject_flag(const std::string& flag, const std::string& value, const std::string& remedy);
/// A duration of at least a millisecond, given as the value of `flag`.
Duration duration_flag(const std::string& flag, const std::string& value);

}  // namespace judge::cli
