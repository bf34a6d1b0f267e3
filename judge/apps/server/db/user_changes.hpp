#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

struct UserChange {
    UserId id{};
    /// Whether an account that existed is now different.
    bool alters_account = false;
    /// What follows from it, which its author has to know.
    Strings warnings;
};

/// Adds the user, or with an id changes them. Logs what differs, and what that does to their times and scores
/// in `assignments`. Throws an HttpError.
UserChange change_user(Sql& sql, const std::vector<CourseAssignment>& assignments, const User& user,
                       UserId author);

}  // namespace judge::server
