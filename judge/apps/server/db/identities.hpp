#pragma once

#include "judge/apps/server/db/providers.hpp"
#include "judge/apps/server/db/users.hpp"

// Which account is whose at a provider. Every change here is logged.

namespace judge::server {

/// What a provider says of somebody. Only `subject` identifies them.
struct RemotePerson {
    std::string subject;
    std::string name;
    std::string email;
    /// Empty unless an administrator has said that the provider's can be trusted.
    std::string school_id;
};

/// None if nobody is linked.
UserId linked_account(Sql& sql, ProviderId provider, const std::string& subject);
/// The same, but none while the link is suspended.
UserId account_to_sign_in(Sql& sql, ProviderId provider, const std::string& subject);
/// Empty if they are not linked.
std::string subject_of(Sql& sql, ProviderId provider, UserId user);

/// Also ends a suspension. Throws an HttpError if either is linked to another, unless that link of the
/// account is suspended.
void link_identity(Sql& sql, const Provider& provider, const std::string& subject, UserId user,
                   bool is_by_owner);
void unlink_identity(Sql& sql, const Provider& provider, UserId user, UserId author);
/// Those that the account's holder linked, who may not have been its owner. `except` may be none.
void suspend_identities(Sql& sql, UserId user, ProviderId except = {});

/// A new account, linked. It is in no course yet.
UserId add_linked_account(Sql& sql, const Provider& provider, const RemotePerson& person);
/// Whether there is an account with their ID, or an unlinked student of the course with their address.
bool has_likely_account(Sql& sql, const Provider& provider, const RemotePerson& person, CourseId course);
/// Links the student's account that has their school's ID. None if there is none, or if it is not sure.
UserId link_by_school_id(Sql& sql, const Provider& provider, const RemotePerson& person);
/// The same for a student of the course, who gets a new account if it is sure that they have none.
UserId link_or_add_student(Sql& sql, const Provider& provider, const RemotePerson& person, CourseId course);

}  // namespace judge::server
