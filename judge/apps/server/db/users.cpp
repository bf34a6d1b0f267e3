#include "judge/apps/server/db/users.hpp"

#include <algorithm>

#include "judge/apps/server/http/smtp.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

const std::string select_users =
    "SELECT id, login, name, role, sections, aliases, password != '', members.is_active, course, is_admin, "
    "team "
    "FROM users JOIN members ON user = id ";
const std::string select_accounts =
    "SELECT id, login, name, 0, '', aliases, password != '', is_active, 0, is_admin, '' FROM users ";

User user_in(const Row& row) {
    return {row[0].whole<UserId>(),   row[1].text(),        row[2].text(),
            row[3].whole<Role>(),     row[4].lines(),       row[5].lines(),
            row[6].whole<bool>(),     row[7].whole<bool>(), false,
            row[8].whole<CourseId>(), row[9].whole<bool>(), row[10].text()};
}

std::optional<User> user_if_any(const std::optional<Row>& row) {
    return row ? std::optional(user_in(*row)) : std::nullopt;
}

std::vector<User> sorted_users(const std::vector<Row>& rows) {
    std::vector<User> users(rows.size());
    std::ranges::transform(rows, users.begin(), user_in);
    std::ranges::stable_sort(users, [](const User& a, const User& b) {
        return a.role != b.role ? a.role > b.role : natural_less(a.login, b.login);
    });
    return users;
}

void update_activity(Sql& sql, UserId id) {
    sql.run(
        "UPDATE users SET is_active = is_admin OR EXISTS (SELECT 1 FROM members WHERE user = id AND "
        "members.is_active) WHERE id = ?",
        id);
}

std::string as_lines(Strings texts) {
    for (std::string& text : texts) text = printable_line(clip(text, 200));
    return join(texts, "\n");
}

}  // namespace

UserMessage in_words(Role role) {
    return std::vector{tr("student"), tr("assistant"), tr("teacher")}.at(number_of(role));
}

std::string to_string(Role role) { return in_words(role).english(); }

bool User::oversees(const User& other) const {
    if (course != other.course) return false;
    return can(*this, Permission::oversee_everybody) ||
           (can(*this, Permission::review_work) && other.is_student() && contains(sections, other.section()));
}

std::string User::email() const {
    // A roster's logins, which can look like addresses, are stored before its addresses.
    std::string address = contains(login, "@") ? login : "";
    for (const std::string& alias : aliases) address = contains(alias, "@") ? alias : address;
    return address;
}

void User::set_email(const std::string& address) {
    if (!address.empty() && !is_mail_address(address))
        throw BadRequest(tr("{1} is no mail address.", in_quotes(address)));
    std::erase_if(aliases, [](const std::string& alias) { return contains(alias, "@"); });
    if (!address.empty()) aliases.push_back(address);
}

bool User::goes_by(const std::string& student_id) const {
    const auto is_same = [&](const std::string& own) {
        return lower_case(own) == lower_case(student_id) ||
               (std::ranges::all_of(own, is_digit) &&
                classroom::without_leading_zeros(own) == classroom::without_leading_zeros(student_id));
    };
    return is_same(login) || std::ranges::any_of(aliases, [&](const std::string& alias) {
               return !std::ranges::all_of(alias, is_digit) && is_same(alias);
           });
}

std::optional<User> find_account(Sql& sql, UserId id) {
    return user_if_any(sql.first(select_accounts + "WHERE id = ?", id));
}

std::optional<User> find_account(Sql& sql, const std::string& login) {
    return user_if_any(sql.first(select_accounts + "WHERE login = ?", login));
}

UserId active_account_id(Sql& sql, const std::string& login) {
    return sql.integer<UserId>("SELECT id FROM users WHERE login = ? AND is_active", login);
}

std::vector<User> all_accounts(Sql& sql) { return sorted_users(sql.all(select_accounts)); }

bool has_admin(Sql& sql) { return sql.first("SELECT 1 FROM users WHERE is_admin").has_value(); }

std::optional<User> find_user(Sql& sql, CourseId course, UserId id) {
    return user_if_any(sql.first(select_users + "WHERE course = ? AND id = ?", course, id));
}

std::optional<User> find_user(Sql& sql, CourseId course, const std::string& login) {
    return user_if_any(sql.first(select_users + "WHERE course = ? AND login = ?", course, login));
}

std::vector<User> memberships_of(Sql& sql, UserId id) {
    std::vector<User> memberships;
    for (const Row& row : sql.all(select_users + "WHERE id = ? ORDER BY course", id))
        memberships.push_back(user_in(row));
    return memberships;
}

std::vector<User> all_users(Sql& sql, CourseId course) {
    return sorted_users(sql.all(select_users + "WHERE course = ?", course));
}

std::vector<User> active_students(Sql& sql, CourseId course) {
    return sorted_users(sql.all(select_users + "WHERE course = ? AND role = ? AND members.is_active = 1",
                                course, Role::student));
}

std::vector<User> students_of(Sql& sql, const User& staff) {
    std::vector<User> users = active_students(sql, staff.course);
    std::erase_if(users, [&](const User& user) { return !staff.oversees(user); });
    return users;
}

bool has_teacher(Sql& sql, CourseId course) {
    return sql
        .first("SELECT 1 FROM members WHERE course = ? AND role = ? AND is_active", course, Role::teacher)
        .has_value();
}

bool controls_account(Sql& sql, UserId author, UserId owner) {
    if (author == owner || find_account(sql, author).value().is_admin) return true;
    const std::vector<User> memberships = memberships_of(sql, owner);
    return !memberships.empty() && std::ranges::all_of(memberships, [&](const User& member) {
        const auto staff = find_user(sql, member.course, author);
        return !member.is_admin && staff && staff->is_active && staff->oversees(member);
    });
}

UserId save_account(Sql& sql, const User& user) {
    if (user.login.empty() || user.login.size() > 200 || printable_line(user.login) != user.login)
        throw BadRequest(tr("{1} cannot be an ID. Use 1 to 200 visible characters.", in_quotes(user.login)));
    if (const auto other = find_account(sql, user.login); other && other->id != user.id) {
        const auto member = find_user(sql, user.course, other->id);
        throw Conflict(tr("The ID {1} is taken by a {2}.", in_quotes(user.login),
                          member ? in_words(member->role) : tr("member of another course")));
    }
    return sql.integer<UserId>(
        "INSERT INTO users (id, login, name, aliases, is_active) VALUES (nullif(?1, 0), ?2, ?3, ?4, 0) "
        "ON CONFLICT (id) DO UPDATE SET login = ?2, name = ?3, aliases = ?4 RETURNING id",
        user.id, user.login, as_lines({user.name}), as_lines(user.aliases));
}

UserId save_user(Sql& sql, const User& user) {
    const UserId id = save_account(sql, user);
    sql.run("REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?)", user.course, id, user.role,
            as_lines(user.sections), user.is_active, as_lines({user.roster_team}));
    update_activity(sql, id);
    return id;
}

void set_admin(Sql& sql, UserId id, bool is_admin) {
    sql.run("UPDATE users SET is_admin = ? WHERE id = ?", is_admin, id);
    update_activity(sql, id);
}

}  // namespace judge::server
