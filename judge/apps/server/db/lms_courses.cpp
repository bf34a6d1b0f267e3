#include "judge/apps/server/db/lms_courses.hpp"

#include <algorithm>

#include "judge/apps/server/db/log.hpp"
#include "judge/apps/server/db/user_changes.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::optional<LmsCourse> lms_course_in(const std::optional<Row>& found) {
    if (!found) return std::nullopt;
    const Row& row = *found;
    return LmsCourse{row[0].whole<CourseId>(),
                     row[1].whole<ProviderId>(),
                     row[2].text(),
                     row[3].text(),
                     row[4].text(),
                     row[5].text()};
}

LmsLink lms_link_in(const Row& row) {
    return {row[0].whole<LmsLinkId>(),
            row[1].whole<CourseId>(),
            row[2].text(),
            row[3].whole<AssignmentId>(),
            row[4].text(),
            row[5].text()};
}

}  // namespace

std::optional<LmsCourse> find_lms_course(Sql& sql, CourseId course) {
    return lms_course_in(sql.first("SELECT * FROM lms_courses WHERE course = ?", course));
}

std::optional<LmsCourse> find_lms_course(Sql& sql, const LmsCourse& wanted) {
    return lms_course_in(
        sql.first("SELECT * FROM lms_courses WHERE (provider, deployment, context) = (?, ?, ?)",
                  wanted.provider, wanted.deployment, wanted.context));
}

void connect_course(Sql& sql, const LmsCourse& course, UserId author) {
    if (sql.run("INSERT OR IGNORE INTO lms_courses VALUES (?, ?, ?, ?, ?, ?)", course.course, course.provider,
                course.deployment, course.context, course.title, course.members_url) == 0)
        throw Conflict(tr("One of the two courses is connected to another already."));
    log_change(sql,
               {author, {}, {}, "connected to " + in_quotes(course.title) + " in the LMS", course.course});
}

void set_members_url(Sql& sql, CourseId course, const std::string& url) {
    sql.run("UPDATE lms_courses SET members_url = ? WHERE course = ?", url, course);
}

void disconnect_course(Sql& sql, CourseId course, UserId author) {
    if (sql.run("DELETE FROM lms_courses WHERE course = ?", course) > 0)
        log_change(sql, {author, {}, {}, "disconnected from the LMS", course});
}

bool needs_enrolment(Sql& sql, CourseId course, UserId user, Role role) {
    return !sql.first("SELECT 1 FROM lms_roles WHERE (course, user, role) = (?, ?, ?)", course, user, role);
}

void enrol(Sql& sql, CourseId course, UserId user, Role role, UserId author) {
    if (!needs_enrolment(sql, course, user, role)) return;
    sql.run("REPLACE INTO lms_roles VALUES (?, ?, ?)", course, user, role);
    const std::optional<User> was = find_user(sql, course, user);
    User member = was.value_or(find_account(sql, user).value());
    std::tie(member.course, member.role, member.is_active) = std::tuple(course, role, !was || was->is_active);
    if (was && was->role == role) return;
    // A student's section is not one that they assist in.
    member.sections.clear();
    const bool was_student = std::ranges::all_of(memberships_of(sql, user), &User::is_student);
    save_user(sql, member);
    if (was_student && !member.is_student() && !member.is_admin)
        secure_promoted_account(sql, member, find_lms_course(sql, course).value().provider);
    if (!has_teacher(sql, course)) throw Conflict(tr("The course needs at least one teacher."));
    log_each(sql, {author, {}, user, "", course},
             was ? differences({{"role", to_string(was->role)}}, {{"role", to_string(role)}})
                 : Strings{"added as " + to_string(role)});
}

std::optional<LmsLink> find_lms_link(Sql& sql, CourseId course, const std::string& resource_link) {
    return find_lms_link(
        sql, sql.integer<LmsLinkId>("SELECT id FROM lms_links WHERE course = ? AND resource_link = ?", course,
                                    resource_link));
}

std::optional<LmsLink> find_lms_link(Sql& sql, LmsLinkId id) {
    const auto row = sql.first("SELECT * FROM lms_links WHERE id = ?", id);
    return row ? std::optional(lms_link_in(*row)) : std::nullopt;
}

std::vector<LmsLink> lms_links_of(Sql& sql, CourseId course) {
    std::vector<LmsLink> links;
    for (const Row& row : sql.all("SELECT * FROM lms_links WHERE course = ? ORDER BY id", course))
        links.push_back(lms_link_in(row));
    return links;
}

void save_lms_link(Sql& sql, const LmsLink& link, UserId author) {
    const auto was = find_lms_link(sql, link.course, link.resource_link);
    const auto id = sql.integer<LmsLinkId>(
        "INSERT INTO lms_links (course, resource_link, assignment, title, line_item) VALUES (?1, ?2, ?3, ?4, "
        "?5) "
        "ON CONFLICT DO UPDATE SET assignment = ?3, title = ?4, line_item = ?5 RETURNING id",
        link.course, link.resource_link, link.assignment, link.title, link.line_item);
    if (was && std::tie(was->assignment, was->line_item) == std::tie(link.assignment, link.line_item)) return;
    // The rows stay, for their timestamps, and so that a score which the column has from before is replaced.
    sql.run("UPDATE lms_scores SET is_delivered = 0, is_held = 1 WHERE link = ?", id);
    log_change(sql, {author, link.assignment, {}, "opened by " + in_quotes(link.title) + " in the LMS"});
}

void remove_lms_link(Sql& sql, const LmsLink& link, UserId author) {
    sql.run("DELETE FROM lms_links WHERE id = ?", link.id);
    log_change(sql, {author, link.assignment, {}, "no longer sends grades to " + in_quotes(link.title)});
}

}  // namespace judge::server
