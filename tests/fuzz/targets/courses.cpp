// An exported course. SQLite reads the file, so it is the rows that are damaged.

#include <fcntl.h>

#include <filesystem>

#include "judge/apps/server/db/course_transfer.hpp"
#include "judge/apps/server/db/term.hpp"
#include "judge/common/os/folders.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/workspace.hpp"

namespace judge::fuzz {
namespace {

namespace fs = std::filesystem;

/// Rows for the tables that came after schema 1.
constexpr const char* later_rows = R"(
UPDATE courses SET late_days = 1;
INSERT INTO categories VALUES (1, 'labs', 1, 0);
INSERT INTO rubrics VALUES (1, 'sum', 10, 0);
INSERT INTO rubric_items VALUES (1, 1, 'sum', 'tidy', 4);
INSERT INTO marks VALUES (1, 1, 1, 1, 1);
INSERT INTO ticks VALUES (1, 1);
INSERT INTO adjustments VALUES (1, 2, 1.5, 'why');
INSERT INTO teams VALUES (1, 1, 'red');
INSERT INTO team_members VALUES (1, 2, 1), (1, 3, 1);
UPDATE submissions SET team = 1;
INSERT INTO shared_attempts SELECT 1, 5 - user, id FROM submissions;
INSERT INTO jobs (submission, revision, is_search, lane, turn) VALUES (2, 1, 0, 0, 0);
)";

/// The folder of a whole course, in today's schema.
const std::string& whole_course() {
    static const os::TemporaryFolder folder("/tmp/judge-fuzz-");
    [[maybe_unused]] static const bool is_made = [] {
        const std::string stored = test::source_path("tests/web/course-1");
        fs::copy(stored + "/files", folder.path() + "/files");
        server::Sql(folder.path() + "/judge.db", true)
            .script(os::open(stored + "/judge.sql", O_RDONLY).read());
        server::Database database(folder.path() + "/judge.db");
        database.migrate(server::schema_steps());
        database.write([](server::Sql& sql) { sql.script(later_rows); });
        return fs::remove(folder.path() + "/judge.db.v1");
    }();
    return folder.path();
}

server::Value value_from(std::string_view text) {
    if (text.empty()) return {};
    if (const auto whole = parse_integer(text)) return *whole;
    if (const auto real = parse_real(text)) return *real;
    return std::string(text);
}

/// Three bytes pick a table, a row and a column, and the rest is its new value. `-` deletes the row.
void damage(server::Sql& sql, std::string_view line) {
    if (line.size() < 3) return;
    const auto pick = [&](std::size_t at, const std::string& query) {
        const std::vector<server::Row> rows = sql.all(query);
        return rows.empty() ? server::Value() : rows[static_cast<unsigned char>(line[at]) % rows.size()][0];
    };
    // An import reads none of the LMS's tables.
    const std::string table =
        pick(0, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'lms%' ORDER BY name")
            .text();
    const server::Value row = pick(1, "SELECT rowid FROM " + table);
    const std::string column = pick(2, "SELECT name FROM pragma_table_info('" + table + "')").text();
    is_taken<HostError>([&] {
        line.substr(3) == "-" ? sql.run("DELETE FROM " + table + " WHERE rowid = ?", row)
                              : sql.run("UPDATE " + table + " SET " + column + " = ? WHERE rowid = ?",
                                        value_from(line.substr(3)), row);
    });
}

}  // namespace

/// Each line damages one value.
void exported_course(std::string_view bytes) {
    const os::TemporaryFolder work("/tmp/judge-fuzz-");
    const std::string exported = work.path() + "/exported";
    fs::copy(whole_course(), exported, fs::copy_options::recursive);
    {
        server::Sql sql(exported + "/judge.db", true);
        sql.script("PRAGMA foreign_keys = OFF; BEGIN");
        for (const std::string_view line : split(bytes, '\n')) damage(sql, line);
        sql.script("COMMIT");
    }
    fs::copy(whole_course(), work.path() + "/server", fs::copy_options::recursive);
    server::DataFolder data(work.path() + "/server", server::DataFolder::Use::attach);
    const auto reader = data.reader();
    server::User teacher = find_account(*reader, "teacher").value();
    if (!is_taken<server::HttpError>([&] { teacher.course = import_course(data, exported, teacher); })) {
        require(!bytes.empty(), "a whole course is imported");
        return require(all_courses(*reader).size() == 1, "a course that is refused leaves nothing");
    }
    teacher.role = server::Role::teacher;
    server::CourseAssignments assignments;
    term_of(*reader, assignments, teacher, active_students(*reader, teacher.course), server::now());
}

}  // namespace judge::fuzz
