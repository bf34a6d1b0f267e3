#pragma once

#include "judge/apps/cli/command_line.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::cli {

/// The machinery of one command.
struct Session {
    /// `languages` must outlive it.
    Session(const exec::Settings& settings, const Languages& languages);

    /// Makes the problem's tests, with a progress bar. `rules` is the problem as the flags have changed it.
    static evaluate::PreparedProblem prepare(prepare::AuthorTools& tools, const Problem& rules);
    /// "isolation: full; accounting by cgroup".
    std::string protection_line() const;

    exec::Executor executor;
    toolchain::Toolchain toolchain;
};

Exit exit_for(Verdict verdict);

}  // namespace judge::cli
