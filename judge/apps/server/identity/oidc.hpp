#pragma once

#include "judge/apps/server/db/identities.hpp"
#include "judge/apps/server/identity/json_fields.hpp"

// OpenID Connect's code flow. Every function here throws an HttpError.

namespace judge::server {

/// Fills in the endpoints and addresses from what the issuer publishes.
void discover(Provider& provider);

struct CodeRequest {
    std::string redirect_uri;
    std::string state;
    std::string nonce;
    std::string verifier;
};

std::string authorization_address(const Provider& provider, const CodeRequest& request);
/// Returns the ID token.
std::string redeem_code(const Provider& provider, const CodeRequest& request, const std::string& code);
/// From verified claims. Refuses somebody from outside the school.
RemotePerson person_in_claims(const Provider& provider, const nlohmann::json& claims);

}  // namespace judge::server
