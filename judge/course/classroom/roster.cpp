#include "judge/course/classroom/roster.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::classroom {
namespace {

/// Empty, and so in no index, if the value is.
std::string key(const char* kind, std::string_view value) {
    return value.empty() ? "" : kind + (" " + lower_case(value));
}

std::string number_key(const std::string& id) {
    return is_number(id) ? "number " + std::string(without_leading_zeros(id)) : "";
}

/// Canvas writes the family name first and runs the words together, so every rotation of them is a key.
Strings name_keys(Strings words) {
    Strings keys;
    for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 8); ++turn) {
        keys.push_back(key("name", join(words, "")));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return keys;
}

/// A name that stands in for an id contradicts nothing.
Strings stated_ids(const Person& person) {
    Strings ids = person.school_ids();
    if (person.id == person.name) std::erase(ids, person.id);
    return ids;
}

/// The first of `ids` that the person would have if it were theirs, and has not.
std::string foreign_id(const Strings& ids, const Person& person) {
    const Strings own = stated_ids(person);
    const auto is_own = [&](const std::string& id) {
        return std::ranges::any_of(own, [&](const std::string& one) {
            return lower_case(without_leading_zeros(one)) == lower_case(without_leading_zeros(id));
        });
    };
    if (std::ranges::any_of(ids, is_own)) return "";
    for (const std::string& id : ids) {
        if (std::ranges::any_of(own, [&](const std::string& one) { return are_comparable(id, one); }))
            return id;
    }
    return "";
}

bool differ(const std::string& a, const std::string& b) { return !a.empty() && !b.empty() && a != b; }

std::string not_their_id(const std::string& id, const Person& person) {
    return id.empty() ? "" : "the id " + in_quotes(id) + " is not that of " + person.id;
}

void add_new(std::vector<std::size_t>& positions, const std::vector<std::size_t>& more) {
    std::set<std::size_t> known(positions.begin(), positions.end());
    for (const std::size_t position : more) {
        if (known.insert(position).second) positions.push_back(position);
    }
}

}  // namespace

Roster::Roster(std::vector<Person> people) : people_(std::move(people)) {
    for (std::size_t index = 0; index < people_.size(); ++index) {
        const Person& person = people_[index];
        Strings keys = name_keys(name_words(person.name));
        for (const std::string& id : person.school_ids()) {
            keys.insert(keys.end(), {key("id", id), number_key(id)});
            if (contains(id, "@")) keys.push_back(key("mailbox", id.substr(0, id.find('@'))));
        }
        keys.insert(keys.end(), {key("participant", person.participant), key("canvas", person.canvas_id),
                                 key("group", join(name_words(person.group), ""))});
        for (const std::string& one : std::set(keys.begin(), keys.end())) {
            if (!one.empty()) index_.emplace(one, index);
        }
    }
}

Roster::Positions Roster::under(const Strings& keys) const {
    std::set<std::size_t> found;
    for (const std::string& one : keys) {
        for (auto [entry, end] = index_.equal_range(one); entry != end; ++entry) found.insert(entry->second);
    }
    return {found.begin(), found.end()};
}

Roster::Positions Roster::with_school_id(const std::string& id) const {
    for (const std::string& one : {key("id", id), number_key(id), key("mailbox", id)}) {
        if (Positions found = under({one}); !found.empty()) return found;
    }
    return {};
}

Roster::Positions Roster::with_name(const Person& sought) const {
    Strings words = name_words(sought.name);
    if (Positions found = under(name_keys(words)); !found.empty() || sought.name == sought.id) return found;
    // Some sites put the student number into the name.
    std::erase_if(words, [](const std::string& word) { return !long_numbers_in(word).empty(); });
    return under(name_keys(words));
}

Match Roster::confirm(Positions by_id, const Person& sought) const {
    if (by_id.size() > 1) return {std::move(by_id)};
    const Person& person = people_[by_id[0]];
    Strings numbers = stated_ids(sought);
    std::erase_if(numbers, [](const std::string& id) { return !is_number(id); });
    Match match{by_id, Match::Basis::id, not_their_id(foreign_id(numbers, person), person)};
    if (sought.name.empty() || sought.name == sought.id || names_agree(sought.name, person.name))
        return match;
    add_new(match.candidates, with_name(sought));
    // Moodle writes a group's id where it writes a participant's, and only the name tells them apart.
    if (!sought.participant.empty() && sought.participant == person.participant && !person.name.empty())
        match.objection = in_quotes(sought.name) + " is not the name of " + person.id;
    return match;
}

Match Roster::match_across_namespaces(const Person& sought) const {
    Positions equal = sought.has_lms_id() ? with_school_id(sought.id)
                                          : under({key("participant", sought.id), key("canvas", sought.id)});
    if (equal.size() != 1) return {};
    const Person& person = people_[equal[0]];
    if (!sought.name.empty() && sought.name != sought.id && !person.name.empty())
        return names_agree(sought.name, person.name) ? Match{equal, Match::Basis::name} : Match();
    return sought.has_lms_id() ? Match() : Match{equal, Match::Basis::lms_number};
}

Match Roster::match(const Person& sought) const {
    std::vector<Positions> by_each{under({key("participant", sought.participant)}),
                                   under({key("canvas", sought.canvas_id)})};
    for (const std::string& id : sought.school_ids()) by_each.push_back(with_school_id(id));
    std::erase_if(by_each, [](const Positions& found) { return found.empty(); });
    if (!by_each.empty()) {
        Positions by_any;
        for (const Positions& found : by_each) add_new(by_any, found);
        Positions by_all = by_any;
        for (const Positions& found : by_each)
            std::erase_if(by_all, [&](std::size_t one) { return !std::ranges::binary_search(found, one); });
        return confirm(by_all.empty() ? by_any : by_all, sought);
    }
    Match match = match_across_namespaces(sought);
    if (match.basis == Match::Basis::lms_number) return match;
    const bool is_confirmed = !match.candidates.empty();
    if (!is_confirmed) match = {with_name(sought), Match::Basis::name};
    if (match.candidates.size() != 1) return match;
    const Person& person = people_[match.candidates[0]];
    std::string foreign = is_confirmed ? "" : foreign_id(stated_ids(sought), person);
    if (differ(sought.participant, person.participant)) foreign = sought.participant;
    if (differ(sought.canvas_id, person.canvas_id)) foreign = sought.canvas_id;
    match.objection = not_their_id(foreign, person);
    return match;
}

Match Roster::match_label(const std::string& label) const {
    if (Match whole = match({.id = label, .name = label}); !whole.candidates.empty()) return whole;
    static const Regex part(R"(([^\s_,()\[\]-]+))");
    Strings words = name_words(label);
    Strings names;
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t last = first; last < std::min(words.size(), first + 6); ++last)
            names.push_back(key("name", run += words[last]));
    }
    for (const std::string_view whole : part.captures(label)) words.emplace_back(whole);
    // The 3 of `hw3` is not student 3.
    std::erase_if(words, [lower = lower_case(label)](const std::string& word) {
        return word.size() < (lower.starts_with(lower_case(word)) ? 2U : 4U);
    });
    const Positions by_name = under(names);
    Match match;
    for (const std::string& word : words) add_new(match.candidates, with_school_id(word));
    for (const std::string& word : match.candidates.empty() ? words : Strings()) {
        const Positions equal = under({key("participant", word), key("canvas", word)});
        if (equal.size() != 1) continue;
        if (contains(by_name, equal[0])) return {equal, Match::Basis::name};
        if (by_name.empty()) match = {equal, Match::Basis::lms_number};
    }
    if (match.candidates.size() == 1 && (by_name.empty() || contains(by_name, match.candidates[0])))
        return match;
    // One student's id beside another's name is a mistake that only the teacher can settle.
    if (match.candidates.empty()) match.basis = Match::Basis::name;
    add_new(match.candidates, by_name);
    if (match.candidates.size() != 1) return match;
    std::erase_if(words, [](const std::string& word) { return std::ranges::count_if(word, is_digit) < 4; });
    const Person& person = people_[match.candidates[0]];
    match.objection = not_their_id(foreign_id(words, person), person);
    return match;
}

std::vector<std::size_t> Roster::find(const Person& sought) const {
    Match found = match(sought);
    return found.objection.empty() ? std::move(found.candidates) : Positions();
}

std::vector<std::size_t> Roster::members_of(const std::string& group) const {
    return under({key("group", join(name_words(group), ""))});
}

bool Roster::lists_ids_like(const std::string& id) const {
    return !people_.empty() && !foreign_id({id}, people_.front()).empty();
}

void drop_chance_matches(std::vector<Match>& matches) {
    if (std::ranges::count(matches, Match::Basis::lms_number, &Match::basis) * 2 > std::ssize(matches))
        return;
    for (Match& match : matches) {
        if (match.basis == Match::Basis::lms_number) match = {};
    }
}

}  // namespace judge::classroom
