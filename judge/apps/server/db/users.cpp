#include "judge/apps/server/db/users.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

const std::string select_users =
    "SELECT id, login, name, role, sections, aliases, password != '', is_active FROM users ";

Strings lines_of(const Value& value) {
    const std::string text = value.text();
    const auto lines = split(text, '\n');
    return {lines.begin(), lines.end()};
}

User user_in(const Row& row) {
    return {row[0].whole<UserId>(), row[1].text(),    row[2].text(),        row[3].whole<Role>(),
            lines_of(row[4]),       lines_of(row[5]), row[6].whole<bool>(), row[7].whole<bool>()};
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
    return can(*this, Permission::oversee_everybody) ||
           (can(*this, Permission::review_work) && other.is_student() && contains(sections, other.section()));
}

std::string User::email() const {
    // A roster's logins, which can look like addresses, are stored before its addresses.
    std::string address = contains(login, "@") ? login : "";
    for (const std::string& alias : aliases) address = contains(alias, "@") ? alias : address;
    return address;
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

std::optional<User> find_user(Sql& sql, UserId id) {
    const auto row = sql.first(select_users + "WHERE id = ?", id);
    return row ? std::optional(user_in(*row)) : std::nullopt;
}

std::optional<User> find_user(Sql& sql, const std::string& login) {
    return find_user(sql, sql.integer<UserId>("SELECT id FROM users WHERE login = ?", login));
}

std::vector<User> all_users(Sql& sql) {
    std::vector<User> users;
    for (const Row& row : sql.all(select_users)) users.push_back(user_in(row));
    std::ranges::sort(users, [](const User& a, const User& b) {
        return a.role != b.role ? a.role > b.role : natural_less(a.login, b.login);
    });
    return users;
}

std::vector<User> active_students(Sql& sql) {
    std::vector<User> users = all_users(sql);
    std::erase_if(users, [](const User& user) { return !user.is_student() || !user.is_active; });
    return users;
}

std::vector<User> students_of(Sql& sql, const User& staff) {
    std::vector<User> users = active_students(sql);
    std::erase_if(users, [&](const User& user) { return !staff.oversees(user); });
    return users;
}

bool has_teacher(Sql& sql) {
    return sql.first("SELECT 1 FROM users WHERE role = ? AND is_active", Role::teacher).has_value();
}

UserId save_user(Sql& sql, const User& user) {
    if (user.login.empty() || user.login.size() > 200 || printable_line(user.login) != user.login)
        throw BadRequest(tr("{1} cannot be an ID. Use 1 to 200 visible characters.", in_quotes(user.login)));
    if (const auto other = find_user(sql, user.login); other && other->id != user.id)
        throw Conflict(tr("The ID {1} is taken by a {2}.", in_quotes(user.login), in_words(other->role)));
    return sql.integer<UserId>(
        "INSERT INTO users (id, login, name, role, sections, aliases, is_active) VALUES (nullif(?1, 0), "
        "?2, ?3, ?4, ?5, ?6, ?7) "
        "ON CONFLICT (id) DO UPDATE SET login = ?2, name = ?3, role = ?4, sections = ?5, aliases = ?6, "
        "is_active = ?7 RETURNING id",
        user.id, user.login, as_lines({user.name}), user.role, as_lines(user.sections),
        as_lines(user.aliases), user.is_active);
}

}  // namespace judge::server
