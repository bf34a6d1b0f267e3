// The addresses that an LMS knows.

#include "judge/apps/server/db/signing_keys.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/remote.hpp"
#include "judge/apps/server/lti/registration.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/provider_sign_in.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

/// Schools on hosted Canvas share an issuer.
Provider launching_platform(const RequestContext& context) {
    std::vector<Provider> found = all_providers(context.sql);
    std::erase_if(found, [&](const Provider& one) {
        return one.kind != Provider::Kind::lti || one.issuer.empty() || one.issuer != context.raw("iss") ||
               (context.has("client_id") && one.client_id != context.raw("client_id"));
    });
    if (!found.empty() && std::ranges::none_of(found, &Provider::is_enabled))
        throw BadRequest(tr("An administrator has turned {1} off.", found[0].name));
    std::erase_if(found, [](const Provider& one) { return !one.is_enabled; });
    if (found.size() != 1 && !context.has("client_id"))
        throw BadRequest(
            tr("No single LMS is registered with exactly the issuer {1}. An administrator can check that.",
               in_quotes(context.field("iss"), 200)));
    if (found.size() != 1)
        throw BadRequest(
            tr("No LMS is registered with the issuer {1} and the client ID {2}. An administrator can add it.",
               in_quotes(context.field("iss")), in_quotes(context.field("client_id"))));
    return found[0];
}

/// Those of the names that the request has, unchanged.
FormFields passed_on(const RequestContext& context, std::initializer_list<const char*> names) {
    FormFields fields;
    for (const char* name : names) {
        if (context.has(name)) fields.emplace_back(name, context.raw(name));
    }
    return fields;
}

}  // namespace

Response lti_login(RequestContext& context) {
    context.embedders = {"*"};
    const Provider platform = launching_platform(context);
    context.embedders = platform.addresses;
    // In a frame, cookies may be blocked. In a window of its own they are the site's own.
    const std::string place = context.request.header("sec-fetch-dest");
    const bool may_stay_framed =
        place == "iframe" && context.raw("target_link_uri") == context.base_url() + "/lti/select";
    if (place != "document" && !context.has("window") && !may_stay_framed) {
        const HtmlView view(context, "new-window.html",
                            context.translate("This opens in a window of its own"));
        view.set("ADDRESS",
                 with_query("/lti/login?window=1",
                            passed_on(context, {"iss", "client_id", "login_hint", "lti_message_hint"})));
        return view.respond();
    }
    return send_to_provider(context, platform.id, [&](const std::string& state) {
        FormFields fields = passed_on(context, {"login_hint", "lti_message_hint"});
        fields.insert(fields.end(), {{"client_id", platform.client_id},
                                     {"redirect_uri", context.base_url() + "/lti/launch"},
                                     {"state", state},
                                     {"nonce", context.web.sign_ins.nonce_for(state)},
                                     {"scope", "openid"},
                                     {"response_type", "id_token"},
                                     {"response_mode", "form_post"},
                                     {"prompt", "none"}});
        return with_query(platform.authorization_url, fields);
    });
}

Response lti_launch(RequestContext& context) {
    context.embedders = {"*"};
    const Provider platform = answering_provider(context, Provider::Kind::lti);
    const nlohmann::json claims = context.web.id_tokens.verify(platform, context.raw("id_token"));
    const Launch launch = read_launch(platform, claims, context.base_url());
    return admit(context, claims, {platform.id, launch.person, "", launch});
}

Response lti_keys(RequestContext& context) {
    nlohmann::json keys = nlohmann::json::array();
    for (const std::string& key : published_keys(context.sql)) keys.push_back(public_part_of(key));
    return {Status::ok, "application/json", nlohmann::json{{"keys", std::move(keys)}}.dump()};
}

Response lti_register(RequestContext& context) {
    context.embedders = {"*"};
    const auto link = find_registration_link(context.sql, context.parameter);
    const auto refuse = [] {
        return HttpError(Status::gone,
                         tr("This link has been used, or has expired. An administrator can make a new one."));
    };
    if (!link) throw refuse();
    if (!context.has("openid_configuration"))
        throw BadRequest(tr("Do not open this link yourself. Paste it into the LMS."));
    const Provider platform =
        register_with(find_provider(context.sql, link->provider).value(), context.raw("openid_configuration"),
                      context.raw("registration_token"), context.base_url());
    context.write([&](Sql& sql) {
        if (!revoke_registration_link(sql, platform.id)) throw refuse();
        save_provider(sql, platform, link->maker);
    });
    context.embedders = platform.addresses;
    const HtmlView view(context, "registered.html", context.translate("The LMS is registered"));
    view.show_if(platform.deployments.empty(), "NO_DEPLOYMENT");
    return view.respond();
}

}  // namespace judge::server
