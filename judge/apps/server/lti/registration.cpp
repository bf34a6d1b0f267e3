#include "judge/apps/server/lti/registration.hpp"

#include "judge/apps/server/lti/services.hpp"

namespace judge::server {
namespace {

const std::string tool_configuration = "https://purl.imsglobal.org/spec/lti-tool-configuration";

nlohmann::json tool_settings(const nlohmann::json& platform, const std::string& site) {
    Strings scopes{score_scope, roster_scope};
    if (const Strings offered = texts_at(platform, "scopes_supported"); !offered.empty())
        std::erase_if(scopes, [&](const std::string& scope) { return !contains(offered, scope); });
    const nlohmann::json linking{{"type", "LtiDeepLinkingRequest"},
                                 {"target_link_uri", site + "/lti/select"},
                                 {"label", "judge"},
                                 {"placements", {"assignment_selection", "link_selection", "ContentArea"}}};
    const nlohmann::json menu{{"type", "LtiResourceLinkRequest"},
                              {"label", "judge"},
                              {"placements", {"course_navigation"}},
                              {"https://canvas.instructure.com/lti/display_type", "new_window"}};
    return {{"application_type", "web"},
            {"client_name", "judge"},
            {"grant_types", {"client_credentials", "implicit"}},
            {"response_types", {"id_token"}},
            {"initiate_login_uri", site + "/lti/login"},
            {"redirect_uris", {site + "/lti/launch"}},
            {"jwks_uri", site + "/lti/keys"},
            {"token_endpoint_auth_method", "private_key_jwt"},
            {"scope", join(scopes, " ")},
            {tool_configuration,
             {{"domain", site.substr(site.find("//") + 2)},
              {"target_link_uri", site + "/lti/launch"},
              {"claims", {"iss", "sub", "name", "email"}},
              {"messages", nlohmann::json::array({linking, menu})},
              // Otherwise Canvas withholds names.
              {"https://canvas.instructure.com/lti/privacy_level", "public"}}}};
}

}  // namespace

Provider register_with(Provider provider, const std::string& configuration_url, const std::string& token,
                       const std::string& site) {
    const std::string authorization = token.empty() ? "" : "Bearer " + token;
    const nlohmann::json platform = ask_provider(provider, {configuration_url, authorization});
    provider.issuer = text_at(platform, "issuer");
    provider.authorization_url = text_at(platform, "authorization_endpoint");
    provider.token_url = text_at(platform, "token_endpoint");
    provider.keys_url = text_at(platform, "jwks_uri");
    for (const std::string& url :
         {provider.issuer, provider.authorization_url, provider.token_url, provider.keys_url})
        require_own_address(provider, url);
    const nlohmann::json granted =
        ask_provider(provider, {text_at(platform, "registration_endpoint"), authorization, "application/json",
                                tool_settings(platform, site).dump()});
    provider.client_id = label_at(granted, "client_id");
    if (provider.client_id.empty()) throw_unexpected_answer(configuration_url);
    for (const std::string& deployment : {label_at(member_at(granted, tool_configuration), "deployment_id"),
                                          label_at(granted, "deployment_id")}) {
        if (!deployment.empty() && !contains(provider.deployments, deployment))
            provider.deployments.push_back(deployment);
    }
    return provider;
}

}  // namespace judge::server
