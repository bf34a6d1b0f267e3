#include "judge/apps/server/db/user_changes.hpp"

#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/identities.hpp"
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
            {"team on the roster", user.roster_team},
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
    const auto account = find_account(sql, link_maker_of(sql, promoted.id));
    const auto maker = account ? find_user(sql, promoted.course, account->id) : std::nullopt;
    return account && !account->is_admin && !(maker && maker->is_active && maker->oversees(promoted));
}

bool loses(Permission permission, const User& was, const User& is) {
    return was.is_active && can(was, permission) && !(is.is_active && can(is, permission));
}

void erase_password(Sql& sql, const User& user, UserId author, std::vector<UserMessage>& warnings,
                    ProviderId vouching = {}) {
    set_password(sql, user.id, "");
    suspend_identities(sql, user.id, vouching);
    log_change(sql, {author, {}, user.id, "password: erased, with all sessions and tokens", user.course});
    warnings.push_back(
        tr("The password of {1} is erased, because it was chosen with a link whose maker is not a teacher "
           "now. Give them a new sign-in link.",
           user.login));
}

/// It may have been set by the teacher of another course.
void warn_of_address(const User& account, std::vector<UserMessage>& warnings) {
    if (!account.email().empty())
        warnings.push_back(
            tr("Whoever reads {1} can reset the password of {2}. Check that the address is theirs.",
               account.email(), account.login));
}

/// What an author does not control stays as the account has it.
void join_account(Sql& sql, User& user, const User& account, UserId author) {
    require_same_name(account, user.name);
    const bool controls = controls_account(sql, author, account.id);
    user.id = account.id;
    user.login = account.login;
    if (!controls || !account.name.empty()) user.name = account.name;
    if (!controls || user.aliases.empty()) user.aliases = account.aliases;
}

void end_access(Sql& sql, const User& was, const User& is, UserId author,
                std::vector<UserMessage>& warnings) {
    const auto teaches = [](const User& one) { return one.is_active && one.role == Role::teacher; };
    if (is.is_admin && teaches(was) && std::ranges::none_of(memberships_of(sql, is.id), teaches)) {
        // Those who were made administrators as teachers go as teachers. Handing a course over is not that.
        if (author != is.id && find_account(sql, author).value().is_admin) {
            std::ranges::move(change_admin(sql, is, false, author), std::back_inserter(warnings));
        } else {
            warnings.push_back(tr("{1} is still an administrator of the server.", is.login));
        }
    }
    if (!find_account(sql, is.id).value().is_active) revoke_all(sql, is.id);
    if (was.role < is.role && was.has_password && could_be_held_by_a_subordinate(sql, is)) {
        // One course must not be able to lock somebody out of another.
        if (controls_account(sql, author, is.id)) {
            erase_password(sql, is, author, warnings);
        } else {
            warnings.push_back(
                tr("{1} chose their password with a link that somebody outside this course made. Check with "
                   "them that they can sign in.",
                   is.login));
        }
    }
    // Erasing these would lock a whole section out whenever its assistant leaves.
    const std::size_t passwords =
        loses(Permission::grant_access, was, is) ? count_passwords_through(sql, is.course, is.id) : 0;
    if (passwords > 0)
        warnings.push_back(
            tr("{1} made the links for {2} still in use. If they may have followed one themselves, give that "
               "person a new link.",
               is.login, passwords == 1 ? tr("1 password") : tr("{1} passwords", passwords)));
}

}  // namespace

void secure_promoted_account(Sql& sql, const User& promoted, ProviderId vouching) {
    std::vector<UserMessage> unread;
    if (promoted.has_password && could_be_held_by_a_subordinate(sql, promoted))
        erase_password(sql, promoted, {}, unread, vouching);
}

void require_same_name(const User& account, const std::string& name) {
    if (!name.empty() && !account.name.empty() && !classroom::names_agree(name, account.name))
        throw Conflict(
            tr("Nothing was done: somebody with another name than {1} has the ID {2} on this server. Use the "
               "school's own IDs. If it is the same person, an administrator can correct the name.",
               name, in_quotes(account.login)));
}

std::vector<UserMessage> change_admin(Sql& sql, const User& account, bool is_admin, UserId author) {
    std::vector<UserMessage> warnings;
    if (account.is_admin == is_admin) return warnings;
    set_admin(sql, account.id, is_admin);
    if (!has_admin(sql)) throw Conflict(tr("The server needs at least one administrator."));
    log_change(sql, {author,
                     {},
                     account.id,
                     is_admin ? "administrator: from no to yes" : "administrator: from yes to no"});
    const auto maker = find_account(sql, link_maker_of(sql, account.id));
    if (is_admin && account.has_password && maker && !maker->is_admin)
        erase_password(sql, account, author, warnings);
    if (is_admin) warn_of_address(account, warnings);
    if (const std::size_t tokens = is_admin ? 0 : revoke_machine_tokens_by(sql, account.id); tokens > 0)
        warnings.push_back(
            tr("Workers or metrics that use the {1} that {2} made are shut out. Make new ones under Account.",
               tokens == 1 ? tr("1 token") : tr("{1} tokens", tokens), account.login));
    return warnings;
}

UserChange change_user(Sql& sql, const std::vector<CourseAssignment>& assignments, User user, UserId author) {
    const std::optional<User> was = find_user(sql, user.course, user.id);
    const auto account =
        was || find_user(sql, user.course, user.login) ? std::nullopt : find_account(sql, user.login);
    const std::string stated_address = user.email();
    if (account) join_account(sql, user, *account, author);
    if (was &&
        std::tie(was->login, was->name, was->aliases) != std::tie(user.login, user.name, user.aliases) &&
        !controls_account(sql, author, user.id))
        throw Forbidden(
            tr("{1} is in another course too, or is an administrator. Only an administrator can change their "
               "ID, name or address.",
               was->login));
    UserChange change{save_user(sql, user)};
    const User is = find_user(sql, user.course, change.id).value();
    if (account) end_access(sql, *account, is, author, change.warnings);
    if (account && !stated_address.empty() && lower_case(stated_address) != lower_case(is.email())) {
        change.warnings.push_back(
            tr("The account {1} has another mail address than {2}, and keeps it. Whoever reads that can "
               "reset its password. An administrator can change it.",
               is.login, stated_address));
    } else if (account && !is.is_student() && stated_address.empty()) {
        warn_of_address(is, change.warnings);
    }
    if (was && can(*was, Permission::manage_people) && !has_teacher(sql, user.course))
        throw Conflict(tr("The course needs at least one teacher."));
    if (is.role == Role::assistant) {
        const std::set<std::string> occupied = occupied_sections(sql, is.course);
        for (const std::string& section : is.sections) {
            if (!occupied.contains(section))
                change.warnings.push_back(
                    tr("No student is in the section {1}. Write each section on a line of its own.",
                       in_quotes(section)));
        }
    }
    if (!was) {
        const std::string sections = is.sections.empty() ? "" : " of " + join(is.sections, ", ");
        const std::string email = is.email().empty() ? "" : ", " + is.email();
        log_change(sql, {author, {}, is.id, "added as " + to_string(is.role) + sections + email, is.course});
        return change;
    }
    change.alters_account =
        log_each(sql, {author, {}, is.id, "", is.course}, differences(describe(*was), describe(is)));
    if (was->is_student() && is.is_student()) log_effects(sql, assignments, *was, is, author);
    end_access(sql, *was, is, author, change.warnings);
    return change;
}

}  // namespace judge::server
