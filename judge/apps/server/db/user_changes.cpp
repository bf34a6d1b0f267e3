#include "judge/apps/server/db/user_changes.hpp"

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/sections.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

Description describe(const User& user) {
    return {{"ID", user.login},
            {"name", user.name},
            {"role", to_string(user.role)},
            {"section", join(user.sections, ", ")},
            {"other IDs", join(user.aliases, ", ")},
            {"active", user.is_active ? "yes" : "no"}};
}

Description describe(const StudentDeadlines& deadlines, const std::string& zone) {
    const auto text = [&](const std::optional<Instant>& time) { return time ? time_text(*time, zone) : ""; };
    return {
        {"opens", text(deadlines.opens)}, {"due", text(deadlines.due)}, {"closes", text(deadlines.closes)}};
}

void log_effects(Sql& sql, const std::vector<CourseAssignment>& assignments, const User& was, const User& is,
                 UserId author) {
    if (std::tie(was.login, was.sections, was.aliases) == std::tie(is.login, is.sections, is.aliases)) return;
    for (const CourseAssignment& assignment : assignments) {
        const std::string& zone = assignment.settings.time_zone;
        log_each(sql, {author, assignment.id, is.id},
                 differences(describe(assignment.deadlines_for(was), zone),
                             describe(assignment.deadlines_for(is), zone)));
        log_score_changes(sql, assignment, was, assignment, is, author);
    }
}

/// Whoever made a student's link could have used it, and must not come to hold the account of staff.
bool could_be_held_by_a_subordinate(Sql& sql, const User& promoted) {
    const auto maker = find_user(sql, link_maker_of(sql, promoted.id));
    return maker && !maker->can_grant_access_to(promoted);
}

void end_access(Sql& sql, const User& was, const User& is, UserId author, Strings& warnings) {
    if (!is.is_active) revoke_all(sql, is.id);
    if (was.role < is.role && was.has_password && could_be_held_by_a_subordinate(sql, is)) {
        set_password(sql, is.id, "");
        log_change(sql, {author, {}, is.id, "password: erased, with all sessions and tokens"});
        warnings.push_back("The password of " + is.login +
                           " is erased, because it was chosen with a link whose maker is not a teacher now. "
                           "Give them a new sign-in link.");
    }
    const std::size_t tokens = can(was, Permission::manage_tokens) && was.is_active &&
                                       !(can(is, Permission::manage_tokens) && is.is_active)
                                   ? revoke_machine_tokens_by(sql, is.id)
                                   : 0;
    if (tokens > 0)
        warnings.push_back("Workers or metrics that use the " + counted(tokens, "token") + " that " +
                           is.login + " made are shut out. Make new ones under Account.");
    // Erasing these would lock a whole section out whenever its assistant leaves.
    const std::size_t passwords = can(was, Permission::grant_access) && was.is_active &&
                                          !(can(is, Permission::grant_access) && is.is_active)
                                      ? count_passwords_through(sql, is.id)
                                      : 0;
    if (passwords > 0)
        warnings.push_back(
            is.login + " made the links for " + counted(passwords, "password") +
            " still in use. If they may have followed one themselves, give that person a new link.");
}

}  // namespace

UserChange change_user(Sql& sql, const std::vector<CourseAssignment>& assignments, const User& user,
                       UserId author) {
    const std::optional<User> was = find_user(sql, user.id);
    UserChange change{save_user(sql, user)};
    const User is = find_user(sql, change.id).value();
    if (was && can(*was, Permission::manage_people) && !has_teacher(sql))
        throw HttpError(Status::conflict, "The course needs at least one teacher.");
    if (is.role == Role::assistant) {
        const std::set<std::string> occupied = occupied_sections(sql);
        for (const std::string& section : is.sections) {
            if (!occupied.contains(section))
                change.warnings.push_back("No student is in the section " + in_quotes(section) +
                                          ". Write each section on a line of its own.");
        }
    }
    if (!was) {
        log_change(sql, {author,
                         {},
                         is.id,
                         "added as " + to_string(is.role) +
                             (is.sections.empty() ? "" : " of " + join(is.sections, ", ")) +
                             (is.email().empty() ? "" : ", " + is.email())});
        return change;
    }
    change.alters_account = log_each(sql, {author, {}, is.id}, differences(describe(*was), describe(is)));
    if (was->is_student() && is.is_student()) log_effects(sql, assignments, *was, is, author);
    end_access(sql, *was, is, author, change.warnings);
    return change;
}

}  // namespace judge::server
