#pragma once

#include "judge/apps/server/web/screen.hpp"

namespace judge::server {

/// One flat object.
Response facts_json(const Facts& facts);

/// Turns a JSON object in the body into the parts that a form would have. `files` is a list of `{name,
/// text}`.
void read_json_body(Request& request);

}  // namespace judge::server
