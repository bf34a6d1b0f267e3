#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

struct UserChange {
    UserId id{};
    /// Whether an account that existed is now different.
    bool alters_account = false;
    /// What follows from it, which its author has to know.
    std::vector<UserMessage> warnings;
};

/// Adds the user to their course, with the account of that login if there is one, or with an id changes them.
/// Logs what differs, and what that does to their times and scores in `assignments`. Throws an HttpError.
UserChange change_user(Sql& sql, const std::vector<CourseAssignment>& assignments, User user, UserId author);

/// Logs it. Throws an HttpError if none would be left. Returns warnings.
std::vector<UserMessage> change_admin(Sql& sql, const User& account, bool is_admin, UserId author);

/// For a student whom an LMS has made staff. Erases a password that an assistant could know. They can still
/// come in through that LMS.
void secure_promoted_account(Sql& sql, const User& promoted, ProviderId vouching);

/// Throws an HttpError if the name says that somebody else is meant, who would get this account.
void require_same_name(const User& account, const std::string& name);

}  // namespace judge::server
