#pragma once

#include "judge/apps/server/identity/json_fields.hpp"

// JSON Web Tokens, signed with RS256 and nothing else. cjose does the cryptography.

namespace judge::server {

/// A private JWK, with a `kid`.
std::string new_signing_key();
nlohmann::json public_part_of(const std::string& private_key);
std::string sign_token(const std::string& private_key, const nlohmann::json& claims);

// These throw an HttpError that names what is wrong with the token.

/// Empty if it names none.
std::string key_id_of(const std::string& token);
/// The claims, of which nothing is checked yet.
nlohmann::json verify_token(const std::string& token, const nlohmann::json& public_key);

/// With no padding.
std::string base64url(std::string_view bytes);

}  // namespace judge::server
