#pragma once

namespace judge::server {

struct User;

/// Whose work or account one applies to is for `User::oversees` to say.
enum class Permission {
    /// Results, hidden tests, flags and grades, before students may.
    review_work,
    /// Comments and overrides.
    mark_work,
    /// To list people, and make their sign-in links.
    grant_access,
    /// From deadlines, exam rules, and limits on attempts.
    be_exempt,
    /// Otherwise only the students of one's own sections.
    oversee_everybody,
    /// To change what other staff wrote, and scores that only such a person set.
    overrule_staff,
    /// Their files, settings and extensions, also before they are published.
    manage_assignments,
    manage_people,
    /// Its title, weights and late days, and to copy, export or archive it.
    manage_course,
    /// The whole log, and the causes of judge errors.
    read_log,

    // An administrator's, whatever their role.
    /// Those of workers and metrics.
    manage_tokens,
    /// Accounts, and the list of courses.
    administer,
};

/// The only place where a role is turned into a right.
bool can(const User& user, Permission permission);

}  // namespace judge::server
