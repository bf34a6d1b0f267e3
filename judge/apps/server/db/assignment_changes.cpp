#include "judge/apps/server/db/assignment_changes.hpp"

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/scorecards.hpp"

namespace judge::server {
namespace {

Description describe(const TimeExtension& extension, const std::string& zone) {
    return {{"extension until", extension.until ? time_text(*extension.until, zone) : ""},
            {"extra minutes", extension.extra.count() > 0 ? std::to_string(extension.extra.count()) : ""},
            {"reason for more time", extension.reason}};
}

}  // namespace

bool log_score_changes(Sql& sql, const CourseAssignment& before, const User& was,
                       const CourseAssignment& after, const User& is, UserId author) {
    return log_each(sql, {author, after.id, is.id},
                    score_changes(last_known_grade(sql, before, was), last_known_grade(sql, after, is)));
}

bool log_score_changes(Sql& sql, const CourseAssignment& before, const CourseAssignment& after,
                       UserId author) {
    bool has_any = false;
    for (const User& student : active_students(sql, after.course))
        has_any |= log_score_changes(sql, before, student, after, student, author);
    return has_any;
}

bool store_settings(Sql& sql, const CourseAssignment& assignment, const Settings& settings, UserId author) {
    settings.check();
    sql.run("UPDATE assignments SET settings = ?, is_exam = ? WHERE id = ?", Binary{encode(settings)},
            settings.exam.any(), assignment.id);
    const std::string& zone = settings.time_zone;
    log_each(sql, {author, assignment.id},
             differences(assignment.settings.describe_rules(), settings.describe_rules()));
    return log_each(sql, {author, assignment.id},
                    differences(assignment.settings.describe_times_and_points(zone),
                                settings.describe_times_and_points(zone)));
}

bool change_settings(Sql& sql, const CourseAssignment& assignment, const Settings& settings, UserId author) {
    const bool changes_times_or_points = store_settings(sql, assignment, settings, author);
    // Late days are counted in the zone.
    if (!changes_times_or_points && settings.time_zone == assignment.settings.time_zone) return false;
    CourseAssignment after = assignment;
    after.settings = settings;
    return log_score_changes(sql, assignment, after, author) || changes_times_or_points;
}

bool grant(Sql& sql, const CourseAssignment& assignment, const User& student, const TimeExtension& extension,
           UserId author) {
    CourseAssignment after = assignment;
    if (extension.until || extension.extra.count() > 0) {
        after.extensions[student.id] = extension;
        sql.run("REPLACE INTO extensions VALUES (?, ?, ?, ?, ?)", assignment.id, student.id, extension.until,
                extension.extra.count(), extension.reason);
    } else {
        after.extensions.erase(student.id);
        sql.run("DELETE FROM extensions WHERE assignment = ? AND user = ?", assignment.id, student.id);
    }
    const std::string& zone = assignment.settings.time_zone;
    const bool differs = log_each(sql, {author, assignment.id, student.id},
                                  differences(describe(assignment.extension_of(student.id), zone),
                                              describe(after.extension_of(student.id), zone)));
    // A team is in time if any of its members is.
    std::set<UserId> affected{student.id};
    for (const Submission& attempt : attempts_of(sql, assignment.id, student.id)) {
        for (const UserId holder : holders_of(sql, attempt)) affected.insert(holder);
    }
    for (const UserId id : affected) {
        const User one = find_user(sql, assignment.course, id).value();
        log_score_changes(sql, assignment, one, after, one, author);
    }
    return differs;
}

}  // namespace judge::server
