#pragma once

#include "judge/apps/server/http/listener.hpp"
#include "judge/apps/server/web/auth.hpp"

namespace judge::server {

using Handler = Response (*)(RequestContext&);

/// For a handler that checks its fields itself.
inline constexpr std::string_view any_fields = "*";

struct Route {
    std::string_view method;
    /// `{course}`, `{assignment}`, `{task}`, `{submission}` and `{user}` are looked up, and refused to those
    /// who may not see them, before the handler is called. A lone `{name...}` at the end takes the rest of
    /// the path.
    std::string pattern;
    Requirement access;
    Handler handler;
    /// Those that a call of the API takes, separated by spaces. Any other is named in the answer.
    std::string_view fields = "";
    /// The page that shows the form again, with what was typed, if the handler refuses it.
    Handler form = nullptr;
    Bytes body_limit = small_body;
    /// It is the twin, with no course in its path, of a route in a course.
    bool is_in_first_course = false;
};

const std::vector<Route>& routes();
/// Whether an archived course has to refuse it.
bool changes_course(const Route& route);

// For the Listener.
Bytes body_limit_for(WebContext& web, const Request& request);
Response respond(WebContext& web, Request& request);

}  // namespace judge::server
