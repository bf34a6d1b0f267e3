#include "judge/apps/server/identity/id_tokens.hpp"

#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/remote.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

/// Null if there is none. A token may leave its key unnamed if there is only one.
nlohmann::json find_key(const nlohmann::json& keys, const std::string& id) {
    for (const nlohmann::json& key : keys) {
        if (text_at(key, "kty") == "RSA" && text_at(key, "use") != "enc" &&
            (text_at(key, "kid") == id || (id.empty() && keys.size() == 1)))
            return key;
    }
    return nullptr;
}

}  // namespace

nlohmann::json IdTokens::signing_key(const Provider& provider, const std::string& id) {
    // So a key that its owner has withdrawn stops working.
    constexpr auto life = std::chrono::hours(1);
    // Those who arrive together wait for one fetch. `mutex_` is not held meanwhile, for other providers'
    // sake.
    KeySet* set = nullptr;
    {
        const std::lock_guard lock(mutex_);
        set = &sets_[provider.keys_url];
    }
    const std::lock_guard lock(set->mutex);
    const auto known = [&] {
        return now() - set->fetched < life ? find_key(set->keys, id) : nlohmann::json();
    };
    if (known().is_null() && fetches_.allows(provider.keys_url)) {
        const nlohmann::json answer = ask_provider(provider, {provider.keys_url});
        if (!member_at(answer, "keys").is_array())
            throw RemoteError(tr("There is no public key set at {1}. An administrator can check that URL.",
                                 provider.keys_url));
        set->keys = member_at(answer, "keys");
        set->fetched = now();
    }
    if (known().is_null())
        throw BadRequest(
            tr("The token's signature is by a key that {1} has not published. Try again in a minute.",
               provider.name));
    return known();
}

nlohmann::json IdTokens::verify(const Provider& provider, const std::string& token) {
    nlohmann::json claims = verify_token(token, signing_key(provider, key_id_of(token)));
    check_claims(provider, claims, now());
    return claims;
}

void check_claims(const Provider& provider, const nlohmann::json& claims, Instant at) {
    constexpr double slack = 60;
    const std::string issuer = text_at(claims, "iss");
    const bool is_googles_short_form =
        issuer == "accounts.google.com" && provider.issuer == "https://" + issuer;
    if (issuer != provider.issuer && !is_googles_short_form)
        throw BadRequest(tr("The token's issuer is {1}, not {2}.", in_quotes(issuer, 200),
                            in_quotes(provider.issuer, 200)));
    const Strings audience = texts_at(claims, "aud");
    if (!contains(audience, provider.client_id) ||
        ((audience.size() > 1 || claims.contains("azp")) && text_at(claims, "azp") != provider.client_id))
        throw BadRequest(tr("The token's audience is not this server's client ID."));
    const nlohmann::json& issued = member_at(claims, "iat");
    const nlohmann::json& expires = member_at(claims, "exp");
    const nlohmann::json& starts = member_at(claims, "nbf");
    const auto seconds = static_cast<double>(at.time_since_epoch().count());
    if (!issued.is_number() || !expires.is_number())
        throw BadRequest(tr("The token does not state its times."));
    if (expires.get<double>() < seconds - slack)
        throw BadRequest(tr(
            "The token has expired. Start again. If this lasts, one of the two servers has a wrong clock."));
    if (issued.get<double>() > seconds + slack ||
        (starts.is_number() && starts.get<double>() > seconds + slack))
        throw BadRequest(
            tr("The token is dated in the future, so one of the two servers has a wrong clock."));
    if (text_at(claims, "sub").empty() || text_at(claims, "sub").size() > 255)
        throw BadRequest(tr("The token does not say who you are."));
}

}  // namespace judge::server
