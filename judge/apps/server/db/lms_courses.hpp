#pragma once

#include "judge/apps/server/db/identities.hpp"

// What ties a course to one in an LMS. Every change here is logged.

namespace judge::server {

struct LmsCourse {
    CourseId course{};
    ProviderId provider{};
    std::string deployment;
    std::string context;
    std::string title;
    /// Empty if the LMS offers no roster.
    std::string members_url;
};

std::optional<LmsCourse> find_lms_course(Sql& sql, CourseId course);
/// By its provider, deployment and context.
std::optional<LmsCourse> find_lms_course(Sql& sql, const LmsCourse& wanted);
/// Throws an HttpError if either is connected to another.
void connect_course(Sql& sql, const LmsCourse& course, UserId author);
void set_members_url(Sql& sql, CourseId course, const std::string& url);
/// Its links and undelivered scores go too. People and their work stay.
void disconnect_course(Sql& sql, CourseId course, UserId author);

/// Whether `enrol` would do anything.
bool needs_enrolment(Sql& sql, CourseId course, UserId user, Role role);
/// Makes them a member with the role that the LMS states, unless it stated the same last time. Throws an
/// HttpError if the course would have no teacher.
void enrol(Sql& sql, CourseId course, UserId user, Role role, UserId author);

/// A place in the LMS's course that opens an assignment.
struct LmsLink {
    LmsLinkId id{};
    CourseId course{};
    std::string resource_link;
    AssignmentId assignment{};
    std::string title;
    /// The address of its grade column. May be empty.
    std::string line_item;

    bool operator==(const LmsLink&) const = default;
};

std::optional<LmsLink> find_lms_link(Sql& sql, CourseId course, const std::string& resource_link);
std::optional<LmsLink> find_lms_link(Sql& sql, LmsLinkId id);
std::vector<LmsLink> lms_links_of(Sql& sql, CourseId course);
/// With another assignment or column than before, all its scores are sent anew.
void save_lms_link(Sql& sql, const LmsLink& link, UserId author);
void remove_lms_link(Sql& sql, const LmsLink& link, UserId author);

}  // namespace judge::server
