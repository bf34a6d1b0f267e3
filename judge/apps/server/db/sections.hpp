#pragma once

#include <set>

#include "judge/apps/server/db/database.hpp"

namespace judge::server {

/// Those that active students are in. The empty one stands for students with none.
std::set<std::string> occupied_sections(Sql& sql, CourseId course);
/// The same, counting students who are not active.
std::set<std::string> students_sections(Sql& sql, CourseId course);

/// The names of sections that the course uses: for a student, an assistant or an assignment's times.
class SectionNames {
public:
    SectionNames(Sql& sql, CourseId course);

    /// The name in use that differs only in case or leading zeros, which Excel drops; or else `written`.
    std::string spelling_of(const std::string& written) const;
    /// One name to a line. A line that lists names in use, with commas, counts as those.
    Strings listed_in(const std::string& text) const;

private:
    std::set<std::string> names_;
};

}  // namespace judge::server
