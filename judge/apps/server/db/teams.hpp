#pragma once

#include "judge/apps/server/db/submissions.hpp"

// Each assignment has its own teams. Every change here is logged, with the scores that it moves, and throws
// an HttpError if it is not allowed.

namespace judge::server {

struct Team {
    TeamId id{};
    std::string name;
    std::vector<User> members;
};

std::optional<Team> team_of(Sql& sql, const CourseAssignment& assignment, UserId student);
/// Those that have members.
std::vector<Team> teams_of(Sql& sql, const CourseAssignment& assignment);

/// Moves the student to the team of that name, which may be new, or with no name to none. They get its
/// attempts, and it gets those that they made alone. Unless `keeps_attempts` is false, the old team and they
/// keep each other's too. False if they are in it already.
bool move_to_team(Sql& sql, const CourseAssignment& assignment, const User& student, const std::string& name,
                  UserId author, bool keeps_attempts = true);

struct Invitation {
    User sender;
    User receiver;
};

/// Those that the student sent or got.
std::vector<Invitation> invitations_of(Sql& sql, const CourseAssignment& assignment, UserId student);
/// Whether students can still change teams by themselves.
bool can_form_team(const CourseAssignment& assignment, const User& student, Instant at);
void invite(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation, Instant at);
void accept_invitation(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation,
                       Instant at);
void drop_invitation(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation);
/// Only while the team has no attempt, or its work could be carried from team to team.
void leave_team(Sql& sql, const CourseAssignment& assignment, const User& student, Instant at);

}  // namespace judge::server
