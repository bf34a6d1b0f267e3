// An administrator's list of platforms and of providers of OpenID Connect.

#include <boost/algorithm/string/case_conv.hpp>

#include "judge/apps/server/db/signing_keys.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/oidc.hpp"
#include "judge/apps/server/identity/remote.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

auto texts_of(auto& provider) {
    return std::array{std::pair("name", &provider.name),
                      std::pair("issuer", &provider.issuer),
                      std::pair("client_id", &provider.client_id),
                      std::pair("authorization_url", &provider.authorization_url),
                      std::pair("token_url", &provider.token_url),
                      std::pair("keys_url", &provider.keys_url),
                      std::pair("audience", &provider.audience),
                      std::pair("id_claim", &provider.id_claim)};
}

auto lists_of(auto& provider) {
    return std::array{std::pair("addresses", &provider.addresses),
                      std::pair("deployments", &provider.deployments),
                      std::pair("domains", &provider.domains)};
}

std::string kind_name(Provider::Kind kind) { return kind == Provider::Kind::lti ? "lti" : "oidc"; }

report::Json provider_json(const Provider& provider) {
    report::Json json{{"id", provider.id},
                      {"kind", kind_name(provider.kind)},
                      {"enabled", provider.is_enabled},
                      {"trust_ids", provider.trusts_ids}};
    for (const auto& [name, text] : texts_of(provider)) json[name] = *text;
    for (const auto& [name, list] : lists_of(provider)) json[name] = *list;
    return json;
}

/// With the fields that the request has.
Provider provider_as_sent(const RequestContext& context) {
    const auto stored = find_provider(context.sql, ProviderId{context.count("id")});
    if (!stored && (context.count("id") != 0 || !contains(Strings{"lti", "oidc"}, context.field("kind"))))
        throw BadRequest("Give the 'id' of a provider, or a 'kind', which is lti or oidc.");
    Provider provider = stored.value_or(
        Provider{.kind = context.field("kind") == "lti" ? Provider::Kind::lti : Provider::Kind::oidc});
    for (const auto& [name, text] : texts_of(provider)) {
        if (context.has(name)) *text = context.field(name);
    }
    for (const auto& [name, list] : lists_of(provider)) {
        if (context.has(name)) *list = context.list(name);
    }
    if (!context.field("client_secret").empty()) provider.client_secret = context.field("client_secret");
    if (context.has("enabled")) provider.is_enabled = context.flag("enabled");
    if (context.has("trust_ids")) provider.trusts_ids = context.flag("trust_ids");
    return provider;
}

void complete_platform(Provider& platform) {
    Strings urls = platform.addresses;
    if (urls.empty()) throw BadRequest(tr("Give the address at which people open the LMS."));
    if (!(platform.issuer + platform.client_id).empty()) {
        if (platform.issuer.empty() || platform.client_id.empty())
            throw BadRequest(tr("Give both the issuer and the client ID."));
        if (platform.authorization_url.empty() || platform.token_url.empty() || platform.keys_url.empty())
            throw BadRequest(
                tr("Give all three URLs: for authorization, access tokens and the public key set."));
        urls.insert(urls.end(), {platform.authorization_url, platform.token_url, platform.keys_url});
    }
    platform.addresses = origins_of(urls);
}

void complete_oidc_provider(Provider& provider) {
    if (provider.client_id.empty() || provider.client_secret.empty())
        throw BadRequest(tr("Give both the client ID and its secret."));
    for (std::string& domain : provider.domains) {
        if (domain.size() > 1 && domain[0] == '@') domain.erase(0, 1);
    }
    // At Microsoft, these are addresses too.
    const bool is_microsofts_name =
        contains(provider.issuer, "login.microsoftonline.") &&
        contains(Strings{"preferred_username", "upn", "unique_name"}, provider.id_claim);
    if (provider.id_claim == "email" || is_microsofts_name)
        throw BadRequest(
            tr("A mail address can be changed or reused, so it cannot say whose account is whose."));
    // It has to be possible to turn off one that is down.
    if (provider.is_enabled) discover(provider);
}

void show_provider_form(const RequestContext& context, const HtmlView& view, Provider provider) {
    const bool is_refused = !context.error.empty() && context.raw("id") == id_text(provider.id) &&
                            context.raw("kind") == kind_name(provider.kind);
    const TemplateContext fields = view.add(provider.kind == Provider::Kind::lti ? "PLATFORMS" : "PROVIDERS");
    fields.set("ID", id_text(provider.id))
        .set("HEADING", provider.id == ProviderId{} ? context.translate("Add one") : provider.name)
        .show_if(provider.id != ProviderId{}, "STORED")
        .show_if(is_refused, "OPEN")
        .show_if(provider.is_enabled, "ENABLED")
        .show_if(provider.trusts_ids, "TRUSTS_IDS")
        .show_if(provider.id != ProviderId{} && !provider.is_usable(), "UNUSED");
    for (const auto& [name, text] : texts_of(provider))
        fields.set(boost::to_upper_copy(std::string(name)), is_refused ? context.raw(name) : *text);
    for (const auto& [name, list] : lists_of(provider))
        fields.set(boost::to_upper_copy(std::string(name)),
                   is_refused ? replace_all(context.raw(name), "\r", "") : join(*list, "\n"));
}

Response remove_provider(RequestContext& context) {
    const auto provider = find_provider(context.sql, ProviderId{context.count("id")});
    if (!provider) throw_not_found();
    context.write([&](Sql& sql) { delete_provider(sql, *provider, context.user->id); });
    return done(context, "/admin/providers");
}

}  // namespace

Response providers_page(RequestContext& context) {
    std::vector<Provider> providers = all_providers(context.sql);
    if (context.is_api()) {
        report::Json list = report::Json::array();
        for (const Provider& provider : providers) list.push_back(provider_json(provider));
        return json_document({{"providers", std::move(list)}});
    }
    const HtmlView view(context, "providers.html", context.translate("LMS and sign-in"));
    view.set("SITE", context.base_url());
    providers.insert(providers.end(),
                     {Provider{.kind = Provider::Kind::lti}, Provider{.kind = Provider::Kind::oidc}});
    for (const Provider& provider : providers) show_provider_form(context, view, provider);
    return view.respond();
}

Response change_provider(RequestContext& context) {
    if (context.flag("remove")) return remove_provider(context);
    Provider provider = provider_as_sent(context);
    if (provider.name.empty()) throw BadRequest(tr("Give it a name, which users will see."));
    const bool is_lti = provider.kind == Provider::Kind::lti;
    is_lti ? complete_platform(provider) : complete_oidc_provider(provider);
    if (is_lti) renew_signing_keys(context.app);
    std::string link;
    context.write([&](Sql& sql) {
        provider.id = save_provider(sql, provider, context.user->id);
        revoke_registration_link(sql, provider.id);
        if (is_lti && provider.issuer.empty() && provider.is_enabled)
            link = context.base_url() + "/lti/register/" +
                   issue_registration_link(sql, {provider.id, context.user->id});
    });
    if (link.empty())
        return done(context, "/admin/providers", tr("Saved: {1}.", provider.name), {{"id", provider.id}});
    if (context.is_api()) return json_response({{"id", provider.id}, {"link", link}});
    return show_secret(context, tr("The link for dynamic registration"),
                       tr("Paste it into the LMS. It works once, and for a day."), "link", link);
}

Response rotate_keys(RequestContext& context) {
    renew_signing_keys(context.app);
    const std::string key = new_signing_key();
    context.write([&](Sql& sql) {
        add_signing_key(sql, key);
        log_change(sql, {.author = context.user->id, .text = "changed the signing key"});
    });
    return done(context, "/admin/providers", tr("The next key is now in use."));
}

}  // namespace judge::server
