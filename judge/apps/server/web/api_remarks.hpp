#pragma once

#include "judge/apps/server/web/request_context.hpp"

namespace judge::server {

/// Notes in the request context each field of the request that is not among `known`, which are separated by
/// spaces. Throws an HttpError if it asks for a preview that the call does not have.
void note_unknown_fields(RequestContext& context, std::string_view known);

/// Adds the request context's changes, warnings and unknown fields to an answer of the API. An answer that is
/// a file gets its warnings as headers.
void add_remarks(const RequestContext& context, Response& response);

}  // namespace judge::server
