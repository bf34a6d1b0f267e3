#pragma once

#include "judge/apps/server/db/database.hpp"

namespace judge::server {

struct Change {
    /// None for the server itself, and for a command on its machine.
    UserId author{};
    AssignmentId assignment{};
    UserId student{};
    /// One about a student's score starts with the problem's id and a colon.
    std::string text;
    /// Needed only where there is no assignment. With neither, it concerns the server.
    CourseId course{};
};

/// Call it in the transaction that makes the change.
void log_change(Sql& sql, const Change& change);

/// A record in words: the name and value of each property. An empty or absent one reads as "none".
using Description = std::vector<std::pair<std::string, std::string>>;

/// "due: from A to B", for each property that differs.
Strings differences(const Description& before, const Description& after);
/// Logs each of the lines as `change` with that text. Returns whether there are any.
bool log_each(Sql& sql, Change change, const Strings& lines);

struct LogEntry {
    std::int64_t id = 0;
    Instant at;
    AssignmentId assignment{};
    /// A login.
    std::string author;
    UserId student{};
    std::string student_login;
    std::string student_name;
    std::string text;
    CourseId course{};
};

// Up to 200 entries, newest first.
/// From before the one with this id. With no course, or with `and_server`, those that concern the server.
std::vector<LogEntry> read_log(Sql& sql, std::int64_t before, CourseId course, bool and_server);
std::vector<LogEntry> read_log(Sql& sql, AssignmentId assignment, UserId student);

std::int64_t last_log_id(Sql& sql);
/// Oldest first.
std::vector<LogEntry> logged_after(Sql& sql, std::int64_t id);

}  // namespace judge::server
