#pragma once

#include "judge/apps/server/web/request_context.hpp"

namespace judge::server {

// Who may do what. Every function here throws an HttpError. What somebody may not see is "not found".

/// `any_site` is `anyone`, and a form on another site may post to it.
enum class Access { anyone, any_site, member, worker, metrics };
/// A permission implies `member`.
using Requirement = std::variant<Access, Permission>;

/// Finds who is asking, by a bearer token or else a session's cookie, and lets them in or not. With a course,
/// they have to be an active member of it.
void authorize(RequestContext& context, Requirement requirement, std::optional<CourseId> course);
/// From here on, the user has their role in this course.
void enter_course(RequestContext& context, CourseId course);
/// The course of what the path parameter `{name}` stands for, if it is in one. None if there is no such
/// thing.
std::optional<CourseId> course_named_by(Sql& sql, std::string_view name, const std::string& text);

/// For after the path is resolved, which can change the user's role.
void require_permission(const RequestContext& context, Requirement requirement);

/// A request that changes something has to come from one of our own pages, unless it has a bearer token.
void require_own_origin(const RequestContext& context);
/// In a session, it also has to have that session's token.
void require_form_token(const RequestContext& context);

/// Looks up what the path parameter `{name}` stands for, and puts it in the request context.
void resolve(RequestContext& context, std::string_view name, const std::string& text);

}  // namespace judge::server
