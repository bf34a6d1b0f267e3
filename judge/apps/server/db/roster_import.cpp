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
        throw Conflict(
            tr("Nothing is imported: the roster would give the account {1} of {2}, with its password and "
               "work, the name {3}. {4} If it is the same person, first change the name on their own page.",
               in_quotes(account.login), account.name,
               owners.empty() ? UserMessage(name)
                              : tr("{1}, which is that of {2}", name, in_quotes(users_[owners[0]].login)),
               is_row_number ? tr("Its IDs look like row numbers; add a column of student numbers.")
                             : tr("Check that each ID is beside the right name.")));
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
                            const classroom::Roster& roster, const User& author) {
    const Accounts accounts(all_users(sql, author.course));
    const SectionNames sections(sql, author.course);
    RosterChanges changes;
    const auto warn = [&](const UserMessage& message) {
        if (!contains(changes.warnings, message)) changes.warnings.push_back(message);
    };
    for (const classroom::Person& person : roster.people()) {
        const User* const account = accounts.find(person.id);
        if (account != nullptr && !account->is_student()) {
            ++changes.left_out;
            warn(tr("{1} is left out, as the ID is that of a member of staff.", person.id));
            continue;
        }
        if (account != nullptr) accounts.require_same_person(*account, person.name);
        User user = account != nullptr ? *account : User{.login = person.id, .course = author.course};
        if (!user.is_active) warn(tr("{1} is on the roster, and stays not active.", user.login));
        if (!person.name.empty()) user.name = person.name;
        if (!person.section.empty()) user.sections = {sections.spelling_of(person.section)};
        if (!person.section.empty() && user.section() != person.section)
            warn(tr("The section {1} is read as {2}.", in_quotes(person.section), in_quotes(user.section())));
        user.aliases = merged_aliases(user.aliases, person);
        if (!person.group.empty()) user.roster_team = person.group;
        if (account != nullptr &&
            std::tie(user.name, user.aliases) != std::tie(account->name, account->aliases) &&
            !controls_account(sql, author.id, user.id)) {
            std::tie(user.name, user.aliases) = std::tie(account->name, account->aliases);
            warn(tr("The names and addresses of those who are in another course too stay as they are."));
        }
        const UserChange change = change_user(sql, assignments, user, author.id);
        std::ranges::for_each(change.warnings, warn);
        changes.added += account == nullptr ? 1 : 0;
        changes.changed += change.alters_account ? 1 : 0;
    }
    std::map<std::string, std::string> owners;
    for (const User& student : active_students(sql, author.course)) {
        const auto [first, is_new] = owners.emplace(lower_case(student.email()), student.login);
        if (!is_new && !student.email().empty())
            warn(tr("{1} and {2} have the same email address, so one would get the other's link.",
                    first->second, student.login));
    }
    return changes;
}

}  // namespace judge::server
