#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// The user's students, narrowed by the request's `section` and by `find`, a part of a name or ID.
std::vector<User> chosen_students(const RequestContext& context);

/// Adds a SECTIONS section for each that the user has students in.
void show_section_choices(const RequestContext& context, const TemplateContext& page);

}  // namespace judge::server
