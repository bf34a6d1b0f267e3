#pragma once

#include "judge/course/classroom/dry_run.hpp"
#include "judge/course/report/class_summary.hpp"
#include "judge/course/report/terminal.hpp"

namespace judge::report {

void print_alerts(const Terminal& terminal, const std::vector<classroom::Alert>& alerts);

/// The grid, if it is short, then what changed and what needs attention.
void print_class(const Terminal& terminal, const ClassSummary& summary);

/// Every test of one student's grading, and how that differs from the record, if there is a record.
void print_replay(const Terminal& terminal, const std::vector<evaluate::PreparedProblem>& problems,
                  const classroom::GradedStudent& graded, const std::optional<Strings>& differences);

void print_pairs(const Terminal& terminal, const std::vector<classroom::SimilarPair>& pairs, std::size_t max);

/// Everybody who was found, their files, and every doubt with the lines that would settle it.
void print_dry_run(const Terminal& terminal, const classroom::Assignment& assignment,
                   const classroom::DryRun& run);

}  // namespace judge::report
