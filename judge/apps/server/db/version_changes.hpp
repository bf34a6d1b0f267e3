#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

/// Fills in what a new version does not state, from the one in use. Returns a note on each setting
/// that does not follow it.
Strings inherit_unstated(Manifest& manifest, const CourseAssignment& assignment);

/// The assignment's settings, with those changed that the manifest states otherwise than the one in use.
Settings settings_under(const Manifest& manifest, const CourseAssignment& assignment);

/// How the manifest differs from the one in use, apart from settings, in all that bears on points or times.
Strings manifest_changes(const Manifest& manifest, const CourseAssignment& assignment);

/// The same, with the settings.
Strings changes_under(const Manifest& manifest, const CourseAssignment& assignment);

/// A warning for each extension or adjustment of the manifest that is for no student.
Strings rules_for_nobody(Sql& sql, const Manifest& manifest);

}  // namespace judge::server
