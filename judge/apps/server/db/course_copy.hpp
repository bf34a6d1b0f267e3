#pragma once

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/apps/server/db/courses.hpp"

namespace judge::server {

/// Makes a course for another term: the assignments' versions in use, their settings and rubrics, and the
/// weights. Every time is `shift` later on its zone's clock. Nothing is published or released, and `author`
/// is its only member. Throws an HttpError.
CourseId copy_course(Sql& sql, CourseAssignments& assignments, const Course& source, const std::string& title,
                     std::chrono::days shift, const User& author);

}  // namespace judge::server
