#include "judge/apps/server/db/roster_import.hpp"

#include <algorithm>

#include "judge/apps/server/db/sections.hpp"
#include "judge/apps/server/db/user_changes.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

/// The accounts as they were before the import.
class Accounts {
public:
    explicit Accounts(std::vector<User> users)
        : users_(std::move(users)),
          by_id_(listed([](const User& user) { return classroom::Person{.id = user.login}; })),
          by_name_(listed([](const User& user) { return classroom::Person{.name = user.name}; })) {}

    /// Null for somebody new.
    const User* find(const std::string& id) const {
        const std::vector<std::size_t> found = by_id_.find({.id = id});
        return found.size() == 1 && users_[found[0]].goes_by(id) ? &users_[found[0]] : nullptr;
    }

    /// A name may be corrected. But row numbers mean other people in each list, and a column that was sorted
    /// by itself gives each ID a classmate's name.
    void require_same_person(const User& account, const std::string& name) const {
        if (name.empty() || account.name.empty() || classroom::names_agree(name, account.name)) return;
        const bool is_row_number = classroom::is_number(account.login) && account.login.size() <= 3;
        const std::vector<std::size_t> owners = by_name_.find({.name = name});
        if (!is_row_number && owners.empty()) return;
        throw HttpError(
            Status::conflict,
            "Nothing is imported: the roster would give the account " + in_quotes(account.login) + " of " +
                account.name + ", with its password and work, the name " + name +
                (owners.empty() ? "" : ", which is that of " + in_quotes(users_[owners[0]].login)) +
                (is_row_number ? ". Its IDs look like row numbers; add a column of student numbers"
                               : ". Check that each ID is beside the right name") +
                ". If it is the same person, first change the name on their own page.");
    }

private:
    classroom::Roster listed(classroom::Person (*part_of)(const User&)) const {
        std::vector<classroom::Person> people(users_.size());
        std::ranges::transform(users_, people.begin(), part_of);
        return classroom::Roster(std::move(people));
    }

    std::vector<User> users_;
    classroom::Roster by_id_;
    classroom::Roster by_name_;
};

/// A new alias replaces only one of its own kind: an address does not erase Canvas's number.
Strings merged_aliases(Strings aliases, const classroom::Person& person) {
    Strings stated = person.aliases;
    std::erase(stated, person.id);
    if (!person.canvas_id.empty()) stated.insert(stated.begin(), person.canvas_id);
    std::erase_if(aliases, [&](const std::string& old) {
        return !contains(stated, old) && std::ranges::any_of(stated, [&](const std::string& fresh) {
            return classroom::are_comparable(old, fresh) || (contains(old, "@") && contains(fresh, "@"));
        });
    });
    for (const std::string& alias : stated) {
        if (!contains(aliases, alias)) aliases.push_back(alias);
    }
    return aliases;
}

}  // namespace

RosterChanges import_roster(Sql& sql, const std::vector<CourseAssignment>& assignments,
                            const classroom::Roster& roster, UserId author) {
    const Accounts accounts(all_users(sql));
    const SectionNames sections(sql);
    RosterChanges changes;
    const auto warn = [&](const std::string& words) {
        if (!contains(changes.warnings, words)) changes.warnings.push_back(words);
    };
    for (const classroom::Person& person : roster.people()) {
        const User* const account = accounts.find(person.id);
        if (account != nullptr && !account->is_student()) {
            ++changes.left_out;
            warn(person.id + " is left out, as the ID is that of a member of staff.");
            continue;
        }
        if (account != nullptr) accounts.require_same_person(*account, person.name);
        User user = account != nullptr ? *account : User{.login = person.id};
        if (!user.is_active) warn(user.login + " is on the roster, and stays not active.");
        if (!person.name.empty()) user.name = person.name;
        if (!person.section.empty()) user.sections = {sections.spelling_of(person.section)};
        if (!person.section.empty() && user.section() != person.section)
            warn("The section " + in_quotes(person.section) + " is read as " + in_quotes(user.section()) +
                 ".");
        user.aliases = merged_aliases(user.aliases, person);
        const bool alters_account = change_user(sql, assignments, user, author).alters_account;
        changes.added += account == nullptr ? 1 : 0;
        changes.changed += alters_account ? 1 : 0;
    }
    std::map<std::string, std::string> owners;
    for (const User& student : active_students(sql)) {
        const auto [first, is_new] = owners.emplace(lower_case(student.email()), student.login);
        if (!is_new && !student.email().empty())
            warn(first->second + " and " + student.login +
                 " have the same email address, so one would get the other's link.");
    }
    return changes;
}

}  // namespace judge::server
