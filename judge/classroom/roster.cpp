#include "judge/classroom/roster.hpp"

#include <algorithm>

#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"

namespace judge::classroom {
namespace {

std::string id_key(const std::string& id) { return "id " + lower_case(id); }

/// Excel drops leading zeros from whichever list it touched.
std::string number_key(const std::string& id) {
    const bool is_number = !id.empty() && std::ranges::all_of(id, is_digit);
    return is_number ? "number " + id.substr(std::min(id.find_first_not_of('0'), id.size())) : "";
}

Strings words_of(std::string_view text) {
    static const Pattern word(R"((\d+|[^\x00-\x7F]+(?<![\p{Z}\p{P}])|[A-Za-z]+))");
    const auto found = word.captures(text);
    return {found.begin(), found.end()};
}

/// Canvas writes the family name first and runs the words together, so every rotation of them is a key.
Strings name_keys(const std::string& name) {
    Strings words = words_of(name);
    Strings keys;
    for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 8); ++turn) {
        keys.push_back("name " + folded(join(words, "")));
        std::rotate(words.begin(), words.begin() + 1, words.end());
    }
    return keys;
}

}  // namespace

PersonColumns::PersonColumns(const Table::Row& header)
    : id_(header.column(
          "학번 학생번호 studentid studentnumber studentno idnumber sisuserid sid matriculationnumber")),
      participant_(header.column("identifier 식별자")),
      name_(header.column("이름 성명 학생명 학생이름 전체이름 fullname studentname name student")),
      family_name_(header.column("lastname surname familyname 성")),
      given_name_(header.column("firstname givenname 이름")),
      section_(header.column("section sections 분반 반 class")) {
    for (const char* headings : {"id 아이디", "sisloginid username userid login loginid netid 사용자id",
                                 "email emailaddress 이메일 이메일주소"}) {
        if (const Column column = header.column(headings)) aliases_.push_back(*column);
    }
    // Beside any other id, these only count the rows.
    if (!has_id()) id_ = header.column("번호 number no");
    if (!has_id() && name_ != header.column("student")) id_ = header.column("student");
}

Person PersonColumns::read(const Table::Row& row) const {
    Person person{.id = row.at(id_), .name = row.at(name_), .section = row.at(section_)};
    if (family_name_ && given_name_ && (!name_ || name_ == given_name_)) {
        const std::string family = row.at(family_name_);
        const std::string given = row.at(given_name_);
        const bool is_korean = family.size() >= 3 && family[0] >= '\xEA' && family[0] <= '\xED';
        person.name = trim(is_korean ? family + given : given + " " + family);
    }
    for (const std::size_t column : aliases_) {
        if (!row.at(column).empty()) person.aliases.push_back(row.at(column));
    }
    const std::string identifier = row.at(participant_);
    person.participant = identifier.substr(identifier.find_last_not_of("0123456789") + 1);
    if (person.id.empty())
        person.id = !person.participant.empty() ? person.participant
                    : !person.aliases.empty()   ? person.aliases[0]
                    : has_id()                  ? ""
                                                : person.name;
    return person;
}

Roster::Roster(std::vector<Person> people) : people_(std::move(people)) {
    for (std::size_t index = 0; index < people_.size(); ++index) {
        const Person& person = people_[index];
        Strings keys = name_keys(person.name);
        Strings ids = person.aliases;
        ids.push_back(person.id);
        for (const std::string& id : ids)
            keys.insert(keys.end(), {id_key(id), id_key(id.substr(0, id.find('@'))), number_key(id)});
        if (!person.participant.empty()) keys.push_back("participant " + person.participant);
        for (const std::string& key : keys) {
            if (!key.empty() && key != "id ") index_.emplace(key, index);
        }
    }
}

std::vector<std::size_t> Roster::under(const Strings& keys) const {
    std::vector<std::size_t> found;
    for (const std::string& key : keys) {
        for (auto [entry, end] = index_.equal_range(key); entry != end; ++entry) {
            if (!contains(found, entry->second)) found.push_back(entry->second);
        }
    }
    return found;
}

std::vector<std::size_t> Roster::find(const Person& sought) const {
    Strings ids = sought.aliases;
    if (sought.id != sought.participant) ids.insert(ids.begin(), sought.id);
    std::vector<Strings> steps{{"participant " + sought.participant}};
    for (const std::string& id : ids) steps.insert(steps.end(), {{id_key(id)}, {number_key(id)}});
    steps.push_back(name_keys(sought.name));
    for (const Strings& keys : steps) {
        if (auto found = under(keys); !found.empty()) return found;
    }
    return {};
}

std::vector<std::size_t> Roster::find_in(const std::string& label) const {
    if (auto found = find({.id = label, .name = label}); !found.empty()) return found;
    static const Pattern part(R"(([^\s_,()\[\]-]+))");
    Strings ids;
    Strings names;
    Strings words = words_of(label);
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t last = first; last < std::min(words.size(), first + 6); ++last)
            names.push_back("name " + (run += folded(words[last])));
    }
    for (const std::string_view whole : part.captures(label)) words.emplace_back(whole);
    for (const std::string& word : words) {
        // The 3 of `hw3` is not student 3.
        if (word.size() >= 4 || (word.size() >= 2 && label.starts_with(word)))
            ids.insert(ids.end(), {id_key(word), number_key(word)});
    }
    std::vector<std::size_t> by_id = under(ids);
    std::vector<std::size_t> by_name = under(names);
    if (by_id.size() == 1 && (by_name.empty() || contains(by_name, by_id[0]))) return by_id;
    // One student's id beside another's name is a slip that only the teacher can settle.
    for (const std::size_t index : by_id) {
        if (!contains(by_name, index)) by_name.push_back(index);
    }
    return by_name;
}

Roster read_roster(const std::string& path, Diagnostics& warnings) {
    static const Pattern rounded(R"(\A\d[.,]\d+E\+\d+\z)", true);
    static const Pattern with_decimals(R"(\A(\d+)[.,]0+\z)");
    const Table table(
        path, [](const Table::Row& row) { return PersonColumns(row).is_usable(); },
        "start it with headings such as 'id,name' or '학번,이름'");
    const PersonColumns columns(table.header);
    std::vector<Person> people;
    std::map<std::string, int> lines;
    Diagnostics faults;
    for (const Table::Row& row : table.rows) {
        Person person = columns.read(row);
        const Location at{path, row.line};
        if (const auto match = with_decimals.find(person.id)) person.id = std::string(match->at(1));
        const bool is_heading = person.id == columns.read(table.header).id ||
                                person.name == "Points Possible" || (person.id + person.name).empty();
        if (is_heading) continue;
        if (person.id.empty() ||
            (person.name.empty() && !columns.read(table.header).name.empty() &&
             std::ranges::none_of(person.id, is_digit)) ||
            (person.name.empty() && contains(person.id, " "))) {
            warnings.push_back({at, "this row is left out, as it does not look like a student",
                                "give it an id and a name if it is one", Severity::warning});
        } else if (rounded.find(person.id)) {
            faults.push_back({at, "Excel has rounded this id to " + in_quotes(person.id),
                              "format the column as text, and paste the ids again"});
        } else if (const auto [first, is_new] = lines.emplace(lower_case(person.id), row.line); !is_new) {
            faults.push_back(
                {at, "the id " + in_quotes(person.id) + " is also on line " + std::to_string(first->second),
                 "give each student their own"});
        } else {
            people.push_back(std::move(person));
        }
    }
    if (people.empty() && faults.empty())
        faults.push_back({{path, table.header.line}, "this roster has no students", "add a row for each"});
    if (!faults.empty()) throw Mistake(std::move(faults));
    return Roster(std::move(people));
}

}  // namespace judge::classroom
