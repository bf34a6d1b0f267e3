#pragma once

#include "judge/apps/cli/command_line.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/course/classroom/grader.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::cli {

/// The executor and toolchain of one command.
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

/// Reads the assignment, prints its warnings and applies the seed.
classroom::Assignment load_assignment(const std::string& name, const RunningFlags& flags);

/// What `time: auto` came to in an earlier grading.
struct RecordedTimes {
    std::map<std::string, Duration> by_problem;
    /// Whether they hold whatever the reference takes now.
    bool are_final = false;
};

/// Makes the tests of every task. The flags change how they are judged, but not how they are made.
std::vector<evaluate::PreparedProblem> prepare_tasks(Session& session,
                                                     const classroom::Assignment& assignment,
                                                     const JudgingFlags& flags,
                                                     const RecordedTimes& recorded = {});

/// Throws a UserError for a problem whose scores make no grade.
void require_full_marks(const classroom::Assignment& assignment);

}  // namespace judge::cli
