#include "judge/apps/server/db/assignment_changes.hpp"

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/gradebook.hpp"

namespace judge::server {
namespace {

Description describe(const Allowance& allowance, const std::string& zone) {
    return {{"extension until", allowance.until ? time_text(*allowance.until, zone) : ""},
            {"extra minutes", allowance.extra.count() > 0 ? std::to_string(allowance.extra.count()) : ""},
            {"reason for more time", allowance.reason}};
}

}  // namespace

bool log_score_changes(Sql& sql, const Posting& before, const User& was, const Posting& after, const User& is,
                       UserId author) {
    return log_each(sql, {author, after.id, is.id},
                    score_changes(last_known_grade(sql, before, was), last_known_grade(sql, after, is)));
}

bool log_score_changes(Sql& sql, const Posting& before, const Posting& after, UserId author) {
    bool has_any = false;
    for (const User& student : active_students(sql))
        has_any |= log_score_changes(sql, before, student, after, student, author);
    return has_any;
}

bool store_settings(Sql& sql, const Posting& posting, const Settings& settings, UserId author) {
    settings.check();
    sql.run("UPDATE assignments SET settings = ?, is_exam = ? WHERE id = ?", Binary{encode(settings)},
            settings.exam.any(), posting.id);
    const std::string& zone = settings.time_zone;
    log_each(sql, {author, posting.id},
             differences(posting.settings.describe_rules(), settings.describe_rules()));
    return log_each(sql, {author, posting.id},
                    differences(posting.settings.describe_terms(zone), settings.describe_terms(zone)));
}

bool change_settings(Sql& sql, const Posting& posting, const Settings& settings, UserId author) {
    const bool changes_terms = store_settings(sql, posting, settings, author);
    // Late days are counted in the zone.
    if (!changes_terms && settings.time_zone == posting.settings.time_zone) return false;
    Posting after = posting;
    after.settings = settings;
    return log_score_changes(sql, posting, after, author) || changes_terms;
}

bool grant(Sql& sql, const Posting& posting, const User& student, const Allowance& allowance, UserId author) {
    Posting after = posting;
    if (allowance.until || allowance.extra.count() > 0) {
        after.allowances[student.id] = allowance;
        sql.run("REPLACE INTO extensions VALUES (?, ?, ?, ?, ?)", posting.id, student.id, allowance.until,
                allowance.extra.count(), allowance.reason);
    } else {
        after.allowances.erase(student.id);
        sql.run("DELETE FROM extensions WHERE assignment = ? AND user = ?", posting.id, student.id);
    }
    const std::string& zone = posting.settings.time_zone;
    const bool differs = log_each(sql, {author, posting.id, student.id},
                                  differences(describe(posting.allowance_of(student.id), zone),
                                              describe(after.allowance_of(student.id), zone)));
    log_score_changes(sql, posting, student, after, student, author);
    return differs;
}

}  // namespace judge::server
