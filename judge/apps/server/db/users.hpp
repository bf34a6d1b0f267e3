#pragma once

#include "judge/apps/server/db/database.hpp"
#include "judge/apps/server/db/permissions.hpp"
#include "judge/course/classroom/person.hpp"

namespace judge::server {

/// The numbers are stored.
enum class Role { student = 0, assistant = 1, teacher = 2 };

UserMessage in_words(Role role);
std::string to_string(Role role);

struct User {
    UserId id{};
    std::string login;
    std::string name;
    Role role = Role::student;
    /// A student has at most one. An assistant sees the students of these.
    Strings sections;
    Strings aliases;
    bool has_password = false;
    /// Otherwise they cannot sign in, and are in no gradebook. Their work is kept.
    bool is_active = true;
    /// A teacher in a trial, for one request: their role is then a student's.
    bool is_trying = false;

    /// For who is graded. What somebody may do is for `can` to say.
    bool is_student() const { return role == Role::student; }
    std::string section() const { return is_student() && !sections.empty() ? sections[0] : ""; }
    /// Whether this person, as staff, may see and change the other's work.
    bool oversees(const User& other) const;
    /// Whether a link or token that this person made for the other holds.
    bool can_grant_access_to(const User& other) const { return is_active && oversees(other); }
    /// From a roster, or their ID if that is an address. May be empty.
    std::string email() const;
    /// Whether an assignment's file means this person by that id.
    bool goes_by(const std::string& student_id) const;
    classroom::Person person() const {
        return {.id = login, .name = name, .aliases = aliases, .section = section()};
    }
};

std::optional<User> find_user(Sql& sql, UserId id);
std::optional<User> find_user(Sql& sql, const std::string& login);
/// Staff first, and then in the natural order of logins.
std::vector<User> all_users(Sql& sql);
std::vector<User> active_students(Sql& sql);
/// The active students whom `staff` oversees.
std::vector<User> students_of(Sql& sql, const User& staff);
bool has_teacher(Sql& sql);

/// Adds the user, or with an id changes them. Throws an HttpError if the login is unfit or taken.
UserId save_user(Sql& sql, const User& user);

}  // namespace judge::server
