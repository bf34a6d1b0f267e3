#include "judge/apps/server/db/teams.hpp"

#include <algorithm>

#include "judge/apps/server/db/scorecards.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

Team read_team(Sql& sql, const CourseAssignment& assignment, TeamId id) {
    Team team{id, sql.value("SELECT name FROM teams WHERE id = ?", id).text()};
    for (const Row& row : sql.all("SELECT user FROM team_members WHERE team = ? ORDER BY user", id))
        team.members.push_back(find_user(sql, assignment.course, row[0].whole<UserId>()).value());
    return team;
}

void require_can_form(const CourseAssignment& assignment, const User& student, Instant at) {
    if (!can_form_team(assignment, student, at))
        throw Forbidden(tr("Only a teacher can change teams for this assignment now."));
}

void require_room(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation, Instant at) {
    require_can_form(assignment, invitation.sender, at);
    require_can_form(assignment, invitation.receiver, at);
    const auto own = team_of(sql, assignment, invitation.receiver.id);
    if (own && own->members.size() > 1)
        throw Conflict(tr("{1} is in a team already.", invitation.receiver.login));
    const auto team = team_of(sql, assignment, invitation.sender.id);
    if (team && std::ssize(team->members) >= assignment.settings.team_size)
        throw Conflict(tr("A team may have at most {1} members.", assignment.settings.team_size));
}

/// Otherwise each could use all their attempts first, and then join.
void require_attempts_within_limit(Sql& sql, const CourseAssignment& assignment,
                                   const Invitation& invitation) {
    std::map<std::string, int> used;
    for (const UserId student : {invitation.sender.id, invitation.receiver.id}) {
        for (const Submission& attempt : attempts_of(sql, assignment.id, student)) {
            if (assignment.settings.attempts > 0 && ++used[attempt.task] > assignment.settings.attempts)
                throw Conflict(
                    tr("Together you would have used more attempts than are allowed. Ask your teacher."));
        }
    }
}

/// The student loses the team's attempts, and the team those that the student brought along.
void undo_sharing(Sql& sql, UserId student, TeamId team) {
    sql.run(
        "DELETE FROM shared_attempts WHERE submission IN (SELECT id FROM submissions s WHERE team = ?1 AND "
        "(shared_attempts.user = ?2 OR (s.user = ?2 AND was_alone)))",
        team, student);
    sql.run("UPDATE submissions SET team = NULL WHERE team = ? AND user = ? AND was_alone", team, student);
}

std::string unused_team_name(Sql& sql, const CourseAssignment& assignment) {
    for (auto number = sql.integer("SELECT count(*) FROM teams WHERE assignment = ?", assignment.id) + 1;;
         ++number) {
        std::string name = "#" + std::to_string(number);
        if (!sql.first("SELECT 1 FROM teams WHERE assignment = ? AND name = ?", assignment.id, name))
            return name;
    }
}

}  // namespace

std::optional<Team> team_of(Sql& sql, const CourseAssignment& assignment, UserId student) {
    const TeamId id = team_id_of(sql, assignment.id, student);
    return id == TeamId{} ? std::nullopt : std::optional(read_team(sql, assignment, id));
}

std::vector<Team> teams_of(Sql& sql, const CourseAssignment& assignment) {
    std::vector<Team> teams;
    for (const Row& row :
         sql.all("SELECT DISTINCT team FROM team_members WHERE assignment = ?", assignment.id))
        teams.push_back(read_team(sql, assignment, row[0].whole<TeamId>()));
    std::ranges::sort(teams, natural_less, &Team::name);
    return teams;
}

bool move_to_team(Sql& sql, const CourseAssignment& assignment, const User& student, const std::string& name,
                  UserId author, bool keeps_attempts) {
    if (!student.is_student()) throw BadRequest(tr("Only students can be in a team."));
    const Team old = team_of(sql, assignment, student.id).value_or(Team());
    const auto id = name.empty() ? TeamId{}
                                 : sql.integer<TeamId>(
                                       "INSERT INTO teams (assignment, name) VALUES (?, ?) ON CONFLICT DO "
                                       "UPDATE SET name = name RETURNING id",
                                       assignment.id, printable_line(name));
    if (id == old.id) return false;
    const Team team = read_team(sql, assignment, id);
    std::vector<User> affected = old.id == TeamId{} ? std::vector{student} : old.members;
    affected.insert(affected.end(), team.members.begin(), team.members.end());
    std::vector<StudentGrade> before;
    before.reserve(affected.size());
    for (const User& member : affected) before.push_back(last_known_grade(sql, assignment, member));

    sql.run("DELETE FROM team_members WHERE assignment = ? AND user = ?", assignment.id, student.id);
    sql.run("DELETE FROM invitations WHERE assignment = ?1 AND (receiver = ?2 OR (sender = ?2 AND ?3))",
            assignment.id, student.id, old.id != TeamId{});
    if (!keeps_attempts) undo_sharing(sql, student.id, old.id);
    if (id != TeamId{}) {
        sql.run("INSERT INTO team_members VALUES (?, ?, ?)", assignment.id, student.id, id);
        sql.run(
            "UPDATE submissions SET team = ?, was_alone = 1 WHERE assignment = ? AND user = ? AND kind = ? "
            "AND "
            "id NOT IN (SELECT submission FROM shared_attempts WHERE assignment = submissions.assignment)",
            id, assignment.id, student.id, JobKind::attempt);
        share_attempts(sql, id);
    }
    log_each(sql, {author, assignment.id, student.id},
             differences({{"team", old.name}}, {{"team", team.name}}));
    for (std::size_t index = 0; index < before.size(); ++index)
        log_each(sql, {author, assignment.id, affected[index].id},
                 score_changes(before[index], last_known_grade(sql, assignment, affected[index])));
    return true;
}

std::vector<Invitation> invitations_of(Sql& sql, const CourseAssignment& assignment, UserId student) {
    std::vector<Invitation> invitations;
    for (const Row& row :
         sql.all("SELECT sender, receiver FROM invitations WHERE assignment = ? AND ? IN (sender, receiver)",
                 assignment.id, student))
        invitations.push_back({find_user(sql, assignment.course, row[0].whole<UserId>()).value(),
                               find_user(sql, assignment.course, row[1].whole<UserId>()).value()});
    return invitations;
}

bool can_form_team(const CourseAssignment& assignment, const User& student, Instant at) {
    const StudentDeadlines times = assignment.deadlines_for(student);
    return assignment.settings.team_size > 1 && !assignment.is_trial() && student.is_student() &&
           student.is_active && times.is_open(at) && times.due.value_or(at) >= at;
}

void invite(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation, Instant at) {
    if (invitation.sender.id == invitation.receiver.id) throw BadRequest(tr("That is your own ID."));
    require_room(sql, assignment, invitation, at);
    sql.run("INSERT OR IGNORE INTO invitations VALUES (?, ?, ?)", assignment.id, invitation.sender.id,
            invitation.receiver.id);
}

void accept_invitation(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation,
                       Instant at) {
    const auto& [sender, receiver] = invitation;
    if (!sql.first("SELECT 1 FROM invitations WHERE assignment = ? AND sender = ? AND receiver = ?",
                   assignment.id, sender.id, receiver.id))
        throw Conflict(tr("There is no such invitation."));
    require_room(sql, assignment, invitation, at);
    require_attempts_within_limit(sql, assignment, invitation);
    const auto team = team_of(sql, assignment, sender.id);
    const std::string name = team ? team->name : unused_team_name(sql, assignment);
    move_to_team(sql, assignment, sender, name, sender.id);
    move_to_team(sql, assignment, receiver, name, receiver.id);
    sql.run("DELETE FROM invitations WHERE assignment = ? AND sender = ?", assignment.id, receiver.id);
}

void drop_invitation(Sql& sql, const CourseAssignment& assignment, const Invitation& invitation) {
    sql.run("DELETE FROM invitations WHERE assignment = ? AND sender = ? AND receiver = ?", assignment.id,
            invitation.sender.id, invitation.receiver.id);
}

void leave_team(Sql& sql, const CourseAssignment& assignment, const User& student, Instant at) {
    require_can_form(assignment, student, at);
    if (sql.first("SELECT 1 FROM submissions WHERE team = ?", team_id_of(sql, assignment.id, student.id)))
        throw Conflict(tr("Your team has submitted, so only a teacher can take you out of it."));
    move_to_team(sql, assignment, student, "", student.id);
}

}  // namespace judge::server
