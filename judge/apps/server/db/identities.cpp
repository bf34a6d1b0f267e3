#include "judge/apps/server/db/identities.hpp"

#include <algorithm>

#include "judge/apps/server/db/log.hpp"
#include "judge/apps/server/http/smtp.hpp"
#include "judge/common/base/packing.hpp"

namespace judge::server {
namespace {

bool has_unlinked_student(Sql& sql, ProviderId provider, CourseId course, const std::string& condition,
                          const Value& value) {
    return sql
        .first(
            "SELECT 1 FROM members m JOIN users u ON u.id = m.user WHERE course = ? AND role = 0 AND "
            "m.is_active "
            "AND NOT EXISTS (SELECT 1 FROM identities WHERE provider = ? AND user = u.id) AND " +
                condition,
            course, provider, value)
        .has_value();
}

}  // namespace

UserId linked_account(Sql& sql, ProviderId provider, const std::string& subject) {
    return sql.integer<UserId>("SELECT user FROM identities WHERE provider = ? AND subject = ?", provider,
                               subject);
}

UserId account_to_sign_in(Sql& sql, ProviderId provider, const std::string& subject) {
    return sql.integer<UserId>(
        "SELECT user FROM identities WHERE provider = ? AND subject = ? AND NOT is_suspended", provider,
        subject);
}

std::string subject_of(Sql& sql, ProviderId provider, UserId user) {
    return sql.value("SELECT subject FROM identities WHERE provider = ? AND user = ?", provider, user).text();
}

void link_identity(Sql& sql, const Provider& provider, const std::string& subject, UserId user,
                   bool is_by_owner) {
    if (account_to_sign_in(sql, provider.id, subject) == user) return;
    sql.run("DELETE FROM identities WHERE provider = ? AND user = ? AND is_suspended", provider.id, user);
    if (sql.run("INSERT OR IGNORE INTO identities VALUES (?, ?, ?, ?, 0)", provider.id, subject, user,
                is_by_owner) == 0)
        throw Conflict(
            tr("One of the two accounts is linked to another already. An administrator can unlink it."));
    // The LMS may hold another account's scores for them.
    sql.run("UPDATE lms_scores SET is_delivered = 0, is_held = 1 WHERE subject = ?", subject);
    log_change(sql, {is_by_owner ? user : UserId{}, {}, user, "linked to " + provider.name});
}

void unlink_identity(Sql& sql, const Provider& provider, UserId user, UserId author) {
    if (sql.run("DELETE FROM identities WHERE provider = ? AND user = ?", provider.id, user) > 0)
        log_change(sql, {author, {}, user, "unlinked from " + provider.name});
}

void suspend_identities(Sql& sql, UserId user, ProviderId except) {
    sql.run("UPDATE identities SET is_suspended = 1 WHERE user = ? AND is_by_owner AND provider != ?", user,
            except);
}

UserId add_linked_account(Sql& sql, const Provider& provider, const RemotePerson& person) {
    User account{.login = person.school_id, .name = person.name, .course = {}};
    if (account.login.empty() || find_account(sql, account.login))
        account.login =
            "lms-" +
            key_of(provider.id, person.subject, now().time_since_epoch().count()).hex().substr(0, 10);
    if (is_mail_address(person.email)) account.set_email(person.email);
    const UserId id = save_account(sql, account);
    link_identity(sql, provider, person.subject, id, false);
    return id;
}

UserId link_by_school_id(Sql& sql, const Provider& provider, const RemotePerson& person) {
    const auto account = find_account(sql, person.school_id);
    if (!account || account->is_admin || !subject_of(sql, provider.id, account->id).empty() ||
        !std::ranges::all_of(memberships_of(sql, account->id), &User::is_student) ||
        !(person.name.empty() || account->name.empty() || classroom::names_agree(person.name, account->name)))
        return {};
    link_identity(sql, provider, person.subject, account->id, false);
    return account->id;
}

bool has_likely_account(Sql& sql, const Provider& provider, const RemotePerson& person, CourseId course) {
    return find_account(sql, person.school_id) ||
           (!person.email.empty() &&
            has_unlinked_student(sql, provider.id, course, "instr(lower(login || aliases), lower(?))",
                                 person.email));
}

UserId link_or_add_student(Sql& sql, const Provider& provider, const RemotePerson& person, CourseId course) {
    if (has_likely_account(sql, provider, person, course)) return link_by_school_id(sql, provider, person);
    // A second account would split their work. With no ID to go by, any unlinked student might be them.
    const bool may_have_one =
        person.school_id.empty()
            ? has_unlinked_student(sql, provider.id, course, "?", true)
            : has_unlinked_student(sql, provider.id, course, "name = nullif(?, '')", person.name);
    return may_have_one ? UserId{} : add_linked_account(sql, provider, person);
}

}  // namespace judge::server
