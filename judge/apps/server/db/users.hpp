#pragma once

#include "judge/apps/server/db/database.hpp"
#include "judge/apps/server/db/permissions.hpp"
#include "judge/course/classroom/person.hpp"

namespace judge::server {

/// The numbers are stored.
enum class Role { student = 0, assistant = 1, teacher = 2 };

UserMessage in_words(Role role);
std::string to_string(Role role);

/// A person as a member of one course. With no course, it is the account alone.
struct User {
    UserId id{};
    std::string login;
    std::string name;
    Role role = Role::student;
    /// A student has at most one. An assistant sees the students of these.
    Strings sections;
    Strings aliases;
    bool has_password = false;
    /// Otherwise they cannot enter the course, and are in none of its gradebooks. Their work is kept. An
    /// account is active if it can sign in.
    bool is_active = true;
    /// A teacher in a trial, for one request: their role is then a student's.
    bool is_trying = false;
    CourseId course = first_course;
    bool is_admin = false;
    /// As the roster names it.
    std::string roster_team;

    /// For who is graded. What somebody may do is for `can` to say.
    bool is_student() const { return role == Role::student; }
    std::string section() const { return is_student() && !sections.empty() ? sections[0] : ""; }
    /// Whether this person, as staff, may see and change the other's work.
    bool oversees(const User& other) const;

    /// From a roster, or their ID if that is an address. May be empty.
    std::string email() const;
    /// Replaces the addresses among the aliases. Throws an HttpError unless it is one, or is empty.
    void set_email(const std::string& address);
    /// Whether an assignment's file means this person by that id.
    bool goes_by(const std::string& student_id) const;
    classroom::Person person() const {
        return {.id = login, .name = name, .aliases = aliases, .section = section()};
    }
};

std::optional<User> find_account(Sql& sql, UserId id);
std::optional<User> find_account(Sql& sql, const std::string& login);
/// None if there is no such active account. It works on every schema, which the command line may meet.
UserId active_account_id(Sql& sql, const std::string& login);
/// In the natural order of logins.
std::vector<User> all_accounts(Sql& sql);
bool has_admin(Sql& sql);

/// Empty unless they are a member, active or not.
std::optional<User> find_user(Sql& sql, CourseId course, UserId id);
std::optional<User> find_user(Sql& sql, CourseId course, const std::string& login);
/// The oldest course first.
std::vector<User> memberships_of(Sql& sql, UserId id);
/// Staff first, and then in the natural order of logins.
std::vector<User> all_users(Sql& sql, CourseId course);
std::vector<User> active_students(Sql& sql, CourseId course);
/// The active students whom `staff` oversees.
std::vector<User> students_of(Sql& sql, const User& staff);
bool has_teacher(Sql& sql, CourseId course);

/// Whether somebody may change an account, or make a link that sets its password. That reaches into each of
/// its courses, so they have to be an administrator, or oversee its owner in all of them.
bool controls_account(Sql& sql, UserId author, UserId owner);

// These add one, or with an id change one. They throw an HttpError if the login is unfit or taken.
/// Only the login, name and aliases.
UserId save_account(Sql& sql, const User& user);
/// The account, and the membership.
UserId save_user(Sql& sql, const User& user);
void set_admin(Sql& sql, UserId id, bool is_admin);

}  // namespace judge::server
