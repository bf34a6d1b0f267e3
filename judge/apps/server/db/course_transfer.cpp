#include "judge/apps/server/db/course_transfer.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/apps/server/db/disclosure.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/user_changes.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

/// Copies a course's rows from one database to another, and gives them new ids. It learns the columns and
/// what they refer to from the schema of the target.
class CourseCopier {
public:
    CourseCopier(Sql& from, Sql& to, CourseId course) : from_(from), to_(to), course_(course) {}

    /// Returns the new course.
    CourseId copy() {
        const std::string assignments = "(SELECT id FROM assignments WHERE course = ?1 AND trial_of IS NULL)";
        const std::string own = "assignment IN " + assignments;
        const std::string of_submissions = "submission IN (SELECT id FROM submissions WHERE " + own + ")";
        copy_table("courses", "id = ?1");
        for (const char* table : {"members", "categories"}) copy_table(table, "course = ?1");
        copy_table("assignments", "id IN " + assignments);
        for (const char* table :
             {"revisions", "teams", "submissions", "extensions", "overrides", "adjustments", "drafts",
              "working_copies", "working_files", "rubrics", "rubric_items", "marks", "marking_shares",
              "saved_comments", "appeals", "team_members", "invitations", "shared_attempts"})
            copy_table(table, own);
        for (const char* table : {"sources", "results", "details", "comments"})
            copy_table(table, of_submissions);
        copy_table("ticks", "mark IN (SELECT id FROM marks WHERE " + own + ")");
        copy_table("log", "course = ?1");
        // Assignments and their versions refer to each other.
        for (const Row& row :
             from_.all("SELECT id, revision FROM assignments WHERE id IN " + assignments, course_))
            to_.run("UPDATE assignments SET revision = ? WHERE id = ?", id_in("revisions", row[1]),
                    id_in("assignments", row[0]));
        for (const Row& row : from_.all(
                 "SELECT submission, revision FROM jobs WHERE NOT is_search AND " + of_submissions, course_))
            enqueue(to_, id_in("submissions", row[0]).whole<SubmissionId>(),
                    id_in("revisions", row[1]).whole<RevisionId>(), Lane::regrades);
        return id_in("courses", course_).whole<CourseId>();
    }

private:
    using Ids = std::map<std::int64_t, std::int64_t>;

    Value id_in(const std::string& table, const Value& old) {
        if (old.is_null()) return {};
        Ids& ids = ids_[table == "working_copies" ? "assignments" : table];
        if (table == "users" && !ids.contains(old.whole()))
            ids[old.whole()] = number_of(account_for(old.whole<UserId>()));
        const auto found = ids.find(old.whole());
        return found == ids.end() ? Value() : Value(found->second);
    }

    UserId account_for(UserId old) {
        const User person = find_account(from_, old).value();
        if (const auto known = find_account(to_, person.login)) {
            require_same_name(*known, person.name);
            return known->id;
        }
        return save_account(to_, {.login = person.login, .name = person.name, .aliases = person.aliases});
    }

    /// An override holds the newest id that there was on the whole server, which need not be in the course.
    Value newest_submission_up_to(const Value& old) {
        const Ids& ids = ids_["submissions"];
        const auto later = ids.upper_bound(old.whole());
        return later == ids.begin() ? 0 : std::prev(later)->second;
    }

    void copy_table(const std::string& table, const std::string& condition) {
        Strings columns;
        for (const Row& row : to_.all("SELECT name FROM pragma_table_info(?)", table))
            columns.push_back(row[0].text());
        std::map<std::string, std::string> parents;
        for (const Row& row : to_.all(R"(SELECT "from", "table" FROM pragma_foreign_key_list(?))", table))
            parents[row[0].text()] = row[1].text();
        const bool has_id = columns[0] == "id";
        const std::string insert = "INSERT INTO " + table + " VALUES (" +
                                   join(Strings(columns.size(), "?"), ", ") + ") RETURNING rowid";
        from_.for_each(
            "SELECT " + join(columns, ", ") + " FROM " + table + " WHERE " + condition + " ORDER BY rowid",
            {course_}, [&](Row row) {
                const Value old = has_id ? std::exchange(row[0], Value()) : Value();
                for (std::size_t index = 0; index < columns.size(); ++index) {
                    if (parents.contains(columns[index]))
                        row[index] = id_in(parents[columns[index]], row[index]);
                    if (columns[index] == "last_submission") row[index] = newest_submission_up_to(row[index]);
                    if (columns[index] == "once") row[index] = {};
                }
                to_.for_each(insert, row, [&](const Row& made) {
                    if (has_id) ids_[table][old.whole()] = made[0].whole();
                });
            });
    }

    Sql& from_;
    Sql& to_;
    CourseId course_;
    std::map<std::string, Ids> ids_;
};

/// SQLite lets a file that was edited by hand hold any value in any column. Throws a HostError.
void require_sound_rows(Sql& sql) {
    if (const auto dangling = sql.first("PRAGMA foreign_key_check"))
        throw HostError("a row of " + (*dangling)[0].text() + " refers to one that is not there");
    const auto quoted = [](const Value& name) { return '"' + replace_all(name.text(), "\"", "\"\"") + '"'; };
    for (const Row& column :
         sql.all("SELECT t.name, c.name, lower(c.type) FROM sqlite_schema t, pragma_table_info(t.name) c "
                 "WHERE t.type = 'table' AND c.type != ''")) {
        const std::string type = column[2].text();
        // Text and blobs are read alike.
        const std::string alike = type == "blob" ? "text" : type == "text" ? "blob" : type;
        const std::string condition = "typeof(" + quoted(column[1]) + ") NOT IN ('null', ?, ?)";
        if (sql.first("SELECT 1 FROM " + quoted(column[0]) + " WHERE " + condition + " LIMIT 1", type, alike))
            throw HostError(column[0].text() + "." + column[1].text() + " holds a value that is no " + type);
    }
}

/// A course whose grades cannot be worked out would break its pages for good. Throws a HostError.
void require_grades(Sql& sql, CourseId course) try {
    CourseAssignments assignments;
    const std::vector<User> students = active_students(sql, course);
    for (const CourseAssignment& assignment : assignments.all(sql, course))
        disclosed_scorecards(sql, assignment, students, {.assignment = true, .results = true, .marks = true});
} catch (const std::exception& error) {
    throw HostError(std::string("its grades cannot be worked out: ") + error.what());
}

}  // namespace

void export_course(DataFolder& data, CourseId course, const std::string& work, const os::Fd& out) {
    std::set<std::string> digests;
    {
        Database copy(work + "/judge.db");
        copy.migrate(schema_steps());
        const auto reader = data.reader();
        const Sql::Transaction snapshot(*reader);
        digests = copy.write([&](Sql& sql) {
            sql.run("DELETE FROM courses");
            CourseCopier(*reader, sql, course).copy();
            return files_in_use(sql);
        });
    }
    os::ZipWriter zip(out);
    zip.add("judge.db", os::open(work + "/judge.db", O_RDONLY), false);
    for (const std::string& digest : digests) zip.add("files/" + digest, data.open_needed(digest), false);
    zip.finish();
}

CourseId import_course(DataFolder& data, const std::string& folder, const User& author) {
    const auto refuse = [](const std::string& cause) {
        return BadRequest(tr("This is not a course that judge exported: {1}", cause));
    };
    if (!os::is_plain_file(folder + "/judge.db")) throw refuse("it has no judge.db");
    try {
        Database source(folder + "/judge.db");
        source.migrate(schema_steps());
        const auto reader = source.reader();
        require_sound_rows(*reader);
        const std::vector<Course> courses = all_courses(*reader);
        if (courses.size() != 1) throw refuse("it holds " + counted(courses.size(), "course"));
        for (const std::string& digest : files_in_use(*reader)) {
            const os::Fd file = std::ranges::all_of(digest, is_word_character)
                                    ? os::try_open(folder + "/files/" + digest, O_RDONLY)
                                    : os::Fd();
            if (!file || data.keep("", os::MappedFile(file).bytes()).digest != digest)
                throw refuse("files/" + digest + " is missing or changed");
        }
        data.require_space(os::open(folder + "/judge.db", O_RDONLY).size());
        return data.write([&](Sql& sql) {
            const CourseId course = CourseCopier(*reader, sql, courses[0].id).copy();
            User teacher = find_account(sql, author.id).value();
            std::tie(teacher.course, teacher.role) = std::pair(course, Role::teacher);
            if (!find_user(sql, course, author.id)) save_user(sql, teacher);
            for (const User& member : all_users(sql, course))
                save_user(sql, member);  // which lets them sign in
            require_grades(sql, course);
            log_change(sql, {.author = author.id,
                             .text = "imported the course; earlier lines have the old numbers of submissions",
                             .course = course});
            return course;
        });
    } catch (const HostError& error) {
        throw refuse(error.what());
    } catch (const UserError& error) {
        throw refuse(error.diagnostics()[0].message);
    }
}

}  // namespace judge::server
