#include "judge/apps/server/identity/oidc.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/provider_sign_in.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

CodeRequest code_request(const RequestContext& context, const std::string& state) {
    return {context.base_url() + "/oidc/callback", state, context.web.sign_ins.nonce_for(state),
            context.web.sign_ins.verifier_for(state)};
}

}  // namespace

Response start_oidc(RequestContext& context) {
    const std::vector<Provider> providers = usable_providers(context.sql, Provider::Kind::oidc);
    const auto provider = std::ranges::find(providers, ProviderId{context.count("provider")}, &Provider::id);
    if (provider == providers.end()) throw BadRequest(tr("That way of signing in is turned off."));
    Response response = send_to_provider(context, provider->id, [&](const std::string& state) {
        return authorization_address(*provider, code_request(context, state));
    });
    response.headers.push_back(
        context.set_cookie("next", percent_encoded(context.field("next")), std::chrono::minutes(30)));
    return response;
}

Response finish_oidc(RequestContext& context) {
    const Provider provider = answering_provider(context, Provider::Kind::oidc);
    // RFC 9207. Otherwise one provider could be sent another's code.
    if (context.has("iss") && context.raw("iss") != provider.issuer)
        throw BadRequest(tr("The token's issuer is {1}, not {2}.", in_quotes(context.field("iss")),
                            in_quotes(provider.issuer)));
    // Each costs a call, so those that fail count as wrong passwords do.
    if (!context.web.failures_per_address.allows(context.address))
        throw HttpError(Status::too_many, tr("Too many wrong passwords. Wait a minute and try again."));
    const nlohmann::json claims = context.web.id_tokens.verify(
        provider, redeem_code(provider, code_request(context, context.raw("state")), context.raw("code")));
    context.web.failures_per_address.forgive(context.address);
    return admit(context, claims, {provider.id, person_in_claims(provider, claims)});
}

}  // namespace judge::server
