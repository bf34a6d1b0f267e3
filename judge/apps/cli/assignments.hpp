#pragma once

#include "judge/apps/cli/flags.hpp"
#include "judge/apps/cli/session.hpp"
#include "judge/course/classroom/grader.hpp"

namespace judge::cli {

/// Reads the assignment, prints its warnings and applies the seed.
classroom::Assignment load_assignment(const std::string& name, const RunningFlags& flags);

/// Makes the tests of every task. The flags change how they are judged, but not how they are made.
std::vector<evaluate::PreparedProblem> prepare_tasks(Session& session,
                                                     const classroom::Assignment& assignment,
                                                     const JudgingFlags& flags);

/// Throws a UserError for a problem whose scores make no grade.
void require_full_marks(const classroom::Assignment& assignment);

}  // namespace judge::cli
