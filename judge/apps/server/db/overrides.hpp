#pragma once

#include "judge/apps/server/db/scorecards.hpp"

namespace judge::server {

/// Sets what the tests give. With no score, it removes the override. Throws an HttpError if the score or
/// reason is unfit, or if an assistant would undo a teacher's.
void override_score(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    std::optional<double> score, const std::string& reason, const User& author);
/// Replaces the points that are added to the student's total. Throws an HttpError if there is no reason.
void adjust_total(Sql& sql, const CourseAssignment& assignment, const User& student, double amount,
                  const std::string& reason, UserId author);
/// Gives each override that schema 1 stored its `own_score`.
void complete_overrides(Sql& sql, CourseAssignments& assignments);

}  // namespace judge::server
