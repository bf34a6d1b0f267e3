#pragma once

#include "judge/apps/server/web/html_view.hpp"

// A link goes to whoever makes it, so each of these is only for accounts that the user controls.

namespace judge::server {

Response show_new_link(RequestContext& context, const User& person);
/// For a mail merge: those of the people who have no password. It has no link for an account that the user
/// does not control.
Response new_links_file(RequestContext& context, std::vector<User> people);

}  // namespace judge::server
