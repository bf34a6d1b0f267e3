#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

// Each change is logged with its before and after, and so is every score that it moves.

/// Throws an HttpError if the settings contradict each other. Returns whether times or points change.
bool change_settings(Sql& sql, const CourseAssignment& assignment, const Settings& settings, UserId author);

/// Replaces the student's extension. One that gives nothing removes it. Returns whether it differs.
bool grant(Sql& sql, const CourseAssignment& assignment, const User& student, const TimeExtension& extension,
           UserId author);

/// Logs each score of the student that `after` makes different. Returns whether there is any.
bool log_score_changes(Sql& sql, const CourseAssignment& before, const User& was,
                       const CourseAssignment& after, const User& is, UserId author);
/// The same for all students.
bool log_score_changes(Sql& sql, const CourseAssignment& before, const CourseAssignment& after,
                       UserId author);

/// Only stores and logs the settings themselves.
bool store_settings(Sql& sql, const CourseAssignment& assignment, const Settings& settings, UserId author);

}  // namespace judge::server
