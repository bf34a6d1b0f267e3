#pragma once

#include "judge/apps/server/db/lms_courses.hpp"
#include "judge/apps/server/db/roster_import.hpp"

namespace judge::server {

/// An active member of a course in an LMS.
struct LmsMember {
    RemotePerson person;
    Role role = Role::student;
};

/// Adds members, and makes the linked students who are not listed inactive. Those whose account
/// is in doubt are left out, with a warning. Logs it all.
RosterChanges import_lms_roster(Sql& sql, const Provider& provider, const std::vector<LmsMember>& members,
                                const User& author);

}  // namespace judge::server
