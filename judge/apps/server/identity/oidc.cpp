#include "judge/apps/server/identity/oidc.hpp"

#include <sodium.h>

#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/remote.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {

void discover(Provider& provider) {
    provider.addresses = {origin_of(provider.issuer)};
    if (provider.addresses[0] == "https://accounts.google.com" && provider.domains.empty())
        throw BadRequest(tr("Anybody can have an account with this provider. Give your school's domain."));
    const std::string root = provider.issuer.substr(0, provider.issuer.find_last_not_of('/') + 1);
    const nlohmann::json stated = ask_provider(provider, {root + "/.well-known/openid-configuration"});
    if (text_at(stated, "issuer") != provider.issuer)
        throw BadRequest(
            tr("The provider calls itself {1}. Give exactly that as the issuer, and for Microsoft that of "
               "your own tenant.",
               in_quotes(text_at(stated, "issuer"), 200)));
    provider.authorization_url = text_at(stated, "authorization_endpoint");
    provider.token_url = text_at(stated, "token_endpoint");
    provider.keys_url = text_at(stated, "jwks_uri");
    provider.addresses =
        origins_of({provider.issuer, provider.authorization_url, provider.token_url, provider.keys_url});
}

std::string authorization_address(const Provider& provider, const CodeRequest& request) {
    std::string challenge(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(reinterpret_cast<unsigned char*>(challenge.data()),
                       reinterpret_cast<const unsigned char*>(request.verifier.data()),
                       request.verifier.size());
    return with_query(provider.authorization_url, {{"response_type", "code"},
                                                   {"scope", "openid profile email"},
                                                   {"client_id", provider.client_id},
                                                   {"redirect_uri", request.redirect_uri},
                                                   {"state", request.state},
                                                   {"nonce", request.nonce},
                                                   {"code_challenge", base64url(challenge)},
                                                   {"code_challenge_method", "S256"}});
}

std::string redeem_code(const Provider& provider, const CodeRequest& request, const std::string& code) {
    // RFC 6749, 2.3.1: every provider has to take this form.
    const std::string client =
        base64(percent_encoded(provider.client_id) + ":" + percent_encoded(provider.client_secret));
    const std::string form = form_encoded({{"grant_type", "authorization_code"},
                                           {"code", code},
                                           {"redirect_uri", request.redirect_uri},
                                           {"code_verifier", request.verifier}});
    try {
        return text_at(ask_provider(provider, {provider.token_url, "Basic " + client,
                                               "application/x-www-form-urlencoded", form}),
                       "id_token");
    } catch (const RemoteError& error) {
        // RFC 6749, 5.2: the status for a client whose Authorization header is wrong.
        if (error.remote_status != 401) throw;
        throw RemoteError(tr(
            "The client ID or secret for {1} is wrong, or has expired. An administrator can correct it. {2}",
            provider.name, error.message()));
    }
}

RemotePerson person_in_claims(const Provider& provider, const nlohmann::json& claims) {
    // Google's domain and Microsoft's tenant. The domain of a mail address proves nothing.
    const auto is_theirs = [&](const std::string& domain) {
        return lower_case(domain) == lower_case(text_at(claims, "hd")) ||
               lower_case(domain) == lower_case(text_at(claims, "tid"));
    };
    if (!provider.domains.empty() && std::ranges::none_of(provider.domains, is_theirs))
        throw Forbidden(tr("That account is not one of {1}. Sign in with your school's account.",
                           join(provider.domains, ", ")));
    return {text_at(claims, "sub"), label_at(claims, "name"), label_at(claims, "email"),
            provider.id_claim.empty() ? "" : label_at(claims, provider.id_claim)};
}

}  // namespace judge::server
