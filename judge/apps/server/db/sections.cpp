#include "judge/apps/server/db/sections.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/settings.hpp"
#include "judge/apps/server/db/users.hpp"
#include "judge/course/classroom/person.hpp"

namespace judge::server {
namespace {

std::string loosely(const std::string& name) {
    return lower_case(classroom::is_number(name) ? "0" + std::string(classroom::without_leading_zeros(name))
                                                 : name);
}

std::set<std::string> first_column(const std::vector<Row>& rows) {
    std::set<std::string> values;
    for (const Row& row : rows) values.insert(row[0].text());
    return values;
}

}  // namespace

std::set<std::string> occupied_sections(Sql& sql, CourseId course) {
    return first_column(
        sql.all("SELECT DISTINCT sections FROM members WHERE course = ? AND role = ? AND is_active = 1",
                course, Role::student));
}

std::set<std::string> students_sections(Sql& sql, CourseId course) {
    return first_column(sql.all("SELECT DISTINCT sections FROM members WHERE course = ? AND role = ?", course,
                                Role::student));
}

SectionNames::SectionNames(Sql& sql, CourseId course) {
    for (const Row& row : sql.all("SELECT DISTINCT sections FROM members WHERE course = ?", course)) {
        const std::string lines = row[0].text();
        for (const std::string_view name : split(lines, '\n')) names_.emplace(name);
    }
    for (const Row& row : sql.all("SELECT settings FROM assignments WHERE course = ?", course)) {
        for (const auto& [name, window] : decode<Settings>(row[0].text()).sections) names_.insert(name);
    }
}

std::string SectionNames::spelling_of(const std::string& written) const {
    if (names_.contains(written)) return written;
    const auto found = std::ranges::find(names_, loosely(written), loosely);
    return found != names_.end() ? *found : written;
}

Strings SectionNames::listed_in(const std::string& text) const {
    Strings listed;
    for (const std::string_view line : split(text, '\n')) {
        Strings names;
        for (const std::string_view part : split(line, ','))
            names.push_back(spelling_of(std::string(trim(part))));
        if (!std::ranges::all_of(names, [&](const std::string& name) { return names_.contains(name); }))
            names = {spelling_of(std::string(trim(line)))};
        for (const std::string& name : names) {
            if (!name.empty() && !contains(listed, name)) listed.push_back(name);
        }
    }
    return listed;
}

}  // namespace judge::server
