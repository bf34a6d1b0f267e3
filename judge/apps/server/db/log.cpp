#include "judge/apps/server/db/log.hpp"

#include <map>

namespace judge::server {
namespace {

template <class... Values>
std::vector<LogEntry> select(Sql& sql, const std::string& condition, const Values&... values) {
    std::vector<LogEntry> entries;
    for (const Row& row :
         sql.all("SELECT log.id, at, assignment, a.login, student, s.login, s.name, text, course FROM log "
                 "LEFT JOIN users a ON a.id = author LEFT JOIN users s ON s.id = student " +
                     condition,
                 values...))
        entries.push_back({row[0].whole(), row[1].instant(), row[2].whole<AssignmentId>(), row[3].text(),
                           row[4].whole<UserId>(), row[5].text(), row[6].text(), row[7].text(),
                           row[8].whole<CourseId>()});
    return entries;
}

}  // namespace

void log_change(Sql& sql, const Change& change) {
    sql.run(
        "INSERT INTO log (at, author, assignment, student, text) VALUES (?, nullif(?, 0), nullif(?, 0), "
        "nullif(?, 0), ?)",
        now(), change.author, change.assignment, change.student, change.text);
    // Apart, because the command line may meet a database from before there were courses.
    if (change.course != CourseId{} || change.assignment != AssignmentId{})
        sql.run(
            "UPDATE log SET course = coalesce((SELECT course FROM assignments WHERE id = log.assignment), ?) "
            "WHERE id = last_insert_rowid()",
            change.course);
}

Strings differences(const Description& before, const Description& after) {
    std::map<std::string, std::string> was(before.begin(), before.end());
    Strings lines;
    const auto compare = [&](const std::string& name, const std::string& is) {
        const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
        if (was[name] != is) lines.push_back(name + ": from " + shown(was[name]) + " to " + shown(is));
        was.erase(name);
    };
    for (const auto& [name, value] : after) compare(name, value);
    for (const auto& [name, value] : before) compare(name, "");
    return lines;
}

bool log_each(Sql& sql, Change change, const Strings& lines) {
    for (const std::string& line : lines) {
        change.text = line;
        log_change(sql, change);
    }
    return !lines.empty();
}

std::vector<LogEntry> read_log(Sql& sql, std::int64_t before, CourseId course, bool and_server) {
    return select(sql,
                  "WHERE log.id < ? AND (course IS nullif(?, 0) OR (? AND course IS NULL)) ORDER BY log.id "
                  "DESC LIMIT 200",
                  before, course, and_server);
}

std::vector<LogEntry> read_log(Sql& sql, AssignmentId assignment, UserId student) {
    return select(sql, "WHERE assignment = ? AND student = ? ORDER BY log.id DESC LIMIT 200", assignment,
                  student);
}

std::int64_t last_log_id(Sql& sql) { return sql.integer("SELECT max(id) FROM log"); }

std::vector<LogEntry> logged_after(Sql& sql, std::int64_t id) {
    return select(sql, "WHERE log.id > ? ORDER BY log.id", id);
}

}  // namespace judge::server
