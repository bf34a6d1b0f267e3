#include "judge/course/classroom/owners.hpp"

#include <algorithm>
#include <span>

#include "judge/common/base/printable.hpp"

namespace judge::classroom {
namespace {

/// The teacher's placements sort last, so that they join the students whom the download names.
std::string key_of(const PathInfo& info, const Person& named) {
    return join(
        {info.has_placed_owners ? "b" : "a", info.label, named.id, named.name, join(named.aliases, " ")},
        "\n");
}

/// Of a person with an account at an LMS, or one named by the teacher's own pattern.
bool is_account(const PathInfo& info) { return info.label.empty() && !info.has_placed_owners; }

}  // namespace

Owners::Owners(const PathInfos& infos, const Roster* roster) : roster_(roster) {
    for (const PathInfo& info : infos) {
        for (const Person& named : info.is_ignored ? std::span<const Person>() : info.owners)
            accounts_.try_emplace(key_of(info, named), Account{&info, &named});
    }
    roster != nullptr ? find_on_roster() : find_without_roster();
}

void Owners::find_without_roster() {
    std::multimap<std::string, std::size_t> by_id;
    for (auto& [key, account] : accounts_) {
        Person named = *account.named;
        if (account.info->has_placed_owners) named.name.clear();
        const auto [first, end] = by_id.equal_range(named.id);
        const auto same =
            std::find_if(first, end, [&, is_strict = is_account(*account.info)](const auto& entry) {
                const std::string& name = students_[entry.second].name;
                return !is_strict || name.empty() || named.name.empty() || names_agree(name, named.name);
            });
        account.owner.students = {same != end ? same->second : students_.size()};
        if (same != end) {
            if (students_[same->second].name.empty()) students_[same->second].name = named.name;
            continue;
        }
        const bool is_taken = first != end;
        by_id.emplace(named.id, students_.size());
        if (is_taken) {
            account.owner.note = "somebody else in the download has the id " + in_quotes(named.id) + " too";
            named.id += " " + named.name;
        }
        students_.push_back(std::move(named));
    }
}

Owner Owners::owner_for(const Account& account, const Match& match) const {
    const PathInfo& info = *account.info;
    const Person& named = *account.named;
    Owner owner{match.candidates};
    if (match.candidates.empty()) {
        const Strings ids = info.label.empty() ? named.school_ids() : student_numbers_in(info.label);
        const std::string who = named.name == named.id ? named.id : named.name + " " + named.id;
        owner.error = in_quotes(trim(info.label.empty() ? who : info.label)) + " is not on the roster";
        owner.cause = SkippedFile::Cause::not_on_roster;
        owner.may_be_anyones = std::ranges::none_of(ids, [&](const std::string& id) {
            return (id != named.name || is_number(id)) && roster_->lists_ids_like(id);
        });
    } else if (!match.is_certain()) {
        Strings ids;
        for (const std::size_t index : match.candidates) {
            if (ids.size() < 10) ids.push_back(students_[index].id);
        }
        owner.error = "it could belong to " + join(ids, " or ") +
                      (ids.size() == 1 ? ", but " + match.objection : "") + "; say whose it is under 'place'";
        owner.cause = SkippedFile::Cause::doubtful_owner;
        owner.may_be_anyones = !named.participant.empty() && match.basis == Match::Basis::id;
    } else if (const Person& student = students_[match.candidates[0]];
               !named.canvas_id.empty() && !student.name.empty() && !named.name.empty() &&
               !names_agree(named.name, student.name)) {
        // Canvas names a group's work after the group, and gives it one member's id.
        owner.note = "it was handed in under the name " + in_quotes(named.name) +
                     "; if that is a group, place it for each member";
        owner.may_be_anyones = true;
    }
    return owner;
}

void Owners::find_on_roster() {
    students_ = roster_->people();
    std::vector<Match> matches;
    std::vector<Account*> named_by_files;
    for (auto& [key, account] : accounts_) {
        const PathInfo& info = *account.info;
        Match match = info.label.empty() ? roster_->match(*account.named) : roster_->match_label(info.label);
        if (info.has_placed_owners) {
            account.owner = owner_for(account, match);
            continue;
        }
        matches.push_back(std::move(match));
        named_by_files.push_back(&account);
    }
    drop_chance_matches(matches);
    std::map<std::size_t, std::set<std::string>> accounts_of;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        Account& account = *named_by_files[index];
        Match& match = matches[index];
        const bool may_be_a_team =
            !account.named->participant.empty() && !(match.is_certain() && match.basis == Match::Basis::id);
        const auto team =
            may_be_a_team ? roster_->members_of(account.named->name) : std::vector<std::size_t>();
        if (!team.empty()) match = {team, Match::Basis::name, "they are a team"};
        account.owner = team.empty() ? owner_for(account, match) : Owner{team};
        if (!is_account(*account.info) || !account.owner.error.empty()) continue;
        for (const std::size_t student : account.owner.students)
            accounts_of[student].insert(account.named->id);
    }
    for (std::size_t index = 0; index < matches.size(); ++index) {
        Account& account = *named_by_files[index];
        Owner& owner = account.owner;
        if (!is_account(*account.info) || !owner.error.empty()) continue;
        Person& student = students_[owner.students[0]];
        // Two accounts that fit one student by name are two people.
        if (matches[index].basis == Match::Basis::name && accounts_of[owner.students[0]].size() > 1) {
            owner.error = "several people in the download have the name of " + student.id +
                          "; say whose it is under 'place'";
            owner.cause = SkippedFile::Cause::doubtful_owner;
        } else if (matches[index].is_certain()) {
            if (student.canvas_id.empty() && account.named->canvas_id != student.id)
                student.canvas_id = account.named->canvas_id;
            if (student.participant.empty() && account.named->participant != student.id)
                student.participant = account.named->participant;
        }
    }
}

Owner Owners::of(const PathInfo& info, const Person& named) const {
    Owner owner = accounts_.at(key_of(info, named)).owner;
    if (roster_ == nullptr || info.label.empty() || !owner.error.empty()) return owner;
    // Another student's number further down says that the folder is not one student's after all.
    for (const std::string& number : student_numbers_in(info.inner)) {
        const Match other = roster_->match({number});
        if (!other.is_certain() || other.basis != Match::Basis::id || other.candidates == owner.students)
            continue;
        return owner_for({&info, &named}, {{owner.students[0], other.candidates[0]}});
    }
    return owner;
}

}  // namespace judge::classroom
