#pragma once

#include "judge/apps/server/db/providers.hpp"
#include "judge/apps/server/http/rate_limiter.hpp"
#include "judge/apps/server/identity/json_fields.hpp"

namespace judge::server {

/// Checks the ID tokens of LTI and OpenID Connect, and keeps the providers' keys. Any thread may use it.
class IdTokens {
public:
    /// The claims, once the signature, issuer, audience, times and subject are checked. Throws an HttpError
    /// that names the cause.
    nlohmann::json verify(const Provider& provider, const std::string& token);

private:
    struct KeySet {
        std::mutex mutex;
        nlohmann::json keys;
        Instant fetched;
    };

    nlohmann::json signing_key(const Provider& provider, const std::string& id);

    std::mutex mutex_;
    /// By address.
    std::map<std::string, KeySet> sets_;
    /// Anybody can send a token that names an unknown key.
    RateLimiter fetches_{5, std::chrono::seconds(20)};
};

/// The part of `verify` that needs no key.
void check_claims(const Provider& provider, const nlohmann::json& claims, Instant at);

}  // namespace judge::server
