#pragma once

#include "judge/apps/server/web/visit.hpp"

namespace judge::server {

/// Notes in the visit each field of the request that is not among `known`, which are separated by spaces.
/// Throws a Refusal if it asks for a preview that the call does not have.
void note_unknown_fields(Visit& visit, std::string_view known);

/// Adds the visit's changes, warnings and unknown fields to an answer of the API. An answer that is a file
/// gets its warnings as headers.
void add_remarks(const Visit& visit, Response& response);

}  // namespace judge::server
