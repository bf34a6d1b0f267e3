#pragma once

#include "judge/apps/server/web/html_view.hpp"

namespace judge::server {

/// One flat object.
Response fields_json(const JsonFields& json_fields);

/// Turns a JSON object in the body into the parts that a form would have. `files` is a list of `{name,
/// text}`.
void read_json_body(Request& request);

}  // namespace judge::server
