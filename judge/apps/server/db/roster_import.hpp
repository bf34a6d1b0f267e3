#pragma once

#include "judge/apps/server/db/course_assignments.hpp"
#include "judge/course/classroom/roster.hpp"

namespace judge::server {

struct RosterChanges {
    std::size_t added = 0;
    std::size_t changed = 0;
    std::size_t left_out = 0;
    std::vector<UserMessage> warnings;
};

/// Adds students, and changes what the roster states of those who are there. It removes nobody, and leaves
/// staff alone. Throws an HttpError if an account might pass to another person.
RosterChanges import_roster(Sql& sql, const std::vector<CourseAssignment>& assignments,
                            const classroom::Roster& roster, const User& author);

}  // namespace judge::server
