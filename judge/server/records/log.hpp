#pragma once

#include "judge/server/records/database.hpp"

namespace judge::server {

struct Change {
    /// None for the server itself, and for a command on its machine.
    UserId author{};
    AssignmentId assignment{};
    UserId student{};
    std::string text;
};

/// Call it in the transaction that makes the change.
void log_change(Sql& sql, const Change& change);

struct LogEntry {
    std::int64_t id = 0;
    Instant at;
    AssignmentId assignment{};
    /// Logins.
    std::string author;
    std::string student;
    std::string text;
};

/// Up to 200 entries from before the one with this id, newest first. A filter that is none lets all through.
std::vector<LogEntry> read_log(Sql& sql, std::int64_t before, AssignmentId assignment, UserId student);

}  // namespace judge::server
