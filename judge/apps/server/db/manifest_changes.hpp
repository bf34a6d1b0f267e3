#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

// What a new version of an assignment's files would change.

namespace judge::server {

/// The assignment's settings, with those changed that the manifest states otherwise than the one in use.
Settings settings_under(const Manifest& manifest, const CourseAssignment& assignment);
/// Fills in what a new version does not state, from the one in use. Returns a note on each setting that does
/// not follow it.
Strings inherit_unstated(Manifest& manifest, const CourseAssignment& assignment);

/// How the manifest differs from the one in use, apart from settings, in all that bears on points or times.
Strings manifest_changes(const Manifest& manifest, const CourseAssignment& assignment);
/// How the manifest differs from the one in use, in points, times and settings.
Strings changes_under(const Manifest& manifest, const CourseAssignment& assignment);
/// A warning for each extension or adjustment of the manifest that is for no student.
std::vector<UserMessage> rules_for_nobody(Sql& sql, CourseId course, const Manifest& manifest);

}  // namespace judge::server
