#pragma once

#include "judge/apps/server/db/database.hpp"

// The keys with which the server signs for an LMS, as private JWKs. Three are published: the last, the one
// in use and the next. So a platform that keeps our set for a while never meets a key that it lacks.

namespace judge::server {

Strings published_keys(Sql& sql);
/// There has to be one.
std::string key_in_use(Sql& sql);
/// Whether there are too few, or the one in use has served its 90 days.
bool needs_new_key(Sql& sql, Instant at);
/// It becomes the next.
void add_signing_key(Sql& sql, const std::string& jwk);

}  // namespace judge::server
