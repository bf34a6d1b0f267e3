#pragma once

#include "judge/apps/server/db/postings.hpp"

namespace judge::server {

struct UserChange {
    UserId id{};
    /// Whether an account that existed is now different.
    bool alters_account = false;
    /// What follows from it, which its author has to know.
    Strings warnings;
};

/// Adds the user, or with an id changes them. Logs what differs, and what that does to their times and scores
/// in `postings`. Throws a Refusal.
UserChange change_user(Sql& sql, const std::vector<Posting>& postings, const User& user, UserId author);

}  // namespace judge::server
