#include "judge/server/records/log.hpp"

namespace judge::server {

void log_change(Sql& sql, const Change& change) {
    sql.run(
        "INSERT INTO log (at, author, assignment, student, text) VALUES (?, nullif(?, 0), nullif(?, 0), "
        "nullif(?, 0), ?)",
        now(), change.author, change.assignment, change.student, change.text);
}

std::vector<LogEntry> read_log(Sql& sql, std::int64_t before, AssignmentId assignment, UserId student) {
    std::vector<LogEntry> entries;
    for (const Row& row : sql.all("SELECT log.id, at, assignment, a.login, s.login, text FROM log "
                                  "LEFT JOIN users a ON a.id = author LEFT JOIN users s ON s.id = student "
                                  "WHERE log.id < ?1 AND (?2 = 0 OR assignment = ?2) AND (?3 = 0 OR student "
                                  "= ?3) ORDER BY log.id DESC LIMIT 200",
                                  before, assignment, student))
        entries.push_back({row[0].whole(), row[1].instant(), row[2].whole<AssignmentId>(), row[3].text(),
                           row[4].text(), row[5].text()});
    return entries;
}

}  // namespace judge::server
