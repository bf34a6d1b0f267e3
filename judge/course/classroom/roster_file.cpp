#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/person_columns.hpp"
#include "judge/course/classroom/roster.hpp"

namespace judge::classroom {

Roster read_roster(const std::string& path, Diagnostics& warnings) {
    static const Regex rounded(R"(\A\d[.,]\d+E\+\d+\z)", true);
    const Table table(
        path, [](const Table::Row& row) { return PersonColumns(row).rank(); },
        "start it with headings such as 'id,name' or '학번,이름'");
    const PersonColumns columns(table.header);
    columns.check(table);
    std::ranges::move(columns.near_misses(table), std::back_inserter(warnings));
    const Person headings = columns.read(table.header);
    std::vector<Person> people;
    std::map<std::string, int> lines;
    Diagnostics faults;
    for (const Table::Row& row : table.rows) {
        Person person = columns.read(row);
        const Location at{path, row.line};
        if (person.id == headings.id || is_points_row(row) || (person.id + person.name).empty()) continue;
        if (person.id.empty() ||
            (person.name.empty() && !headings.name.empty() && std::ranges::none_of(person.id, is_digit)) ||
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
    if (!faults.empty()) throw UserError(std::move(faults));
    return Roster(std::move(people));
}

}  // namespace judge::classroom
