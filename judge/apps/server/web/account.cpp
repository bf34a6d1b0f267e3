#include "judge/apps/server/db/identities.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

const Strings token_kinds{"api", "worker", "metrics"};
constexpr std::size_t max_tokens = 100;

const std::string& kind_of(const Credential& token) {
    return token_kinds.at(number_of(token.kind) - number_of(CredentialKind::api_token));
}

std::vector<Credential> own_tokens(const RequestContext& context) {
    return tokens_of(context.sql, context.user->id, context.can(Permission::manage_tokens));
}

}  // namespace

Response account_page(RequestContext& context) {
    const HtmlView view(context, "account.html", context.translate("Account"));
    view.set("LOGIN", context.user->login).set_optional("EMAIL", context.user->email());
    for (const Credential& token : own_tokens(context)) {
        view.add("TOKENS")
            .set("ID", token.id)
            .set("LABEL", token.label)
            .set("CREATED", iso_text(token.created))
            .set("KIND", kind_of(token));
    }
    view.show_if(context.user->has_password, "HAS_PASSWORD");
    for (const Provider& provider : all_providers(context.sql)) {
        const bool is_linked =
            account_to_sign_in(context.sql, provider.id,
                               subject_of(context.sql, provider.id, context.user->id)) != UserId{};
        if (provider.kind == Provider::Kind::oidc && (is_linked || provider.is_usable()))
            view.add("PROVIDERS")
                .set("ID", id_text(provider.id))
                .set("NAME", provider.name)
                .add(is_linked ? "LINKED" : "UNLINKED");
    }
    return view.respond();
}

Response unlink_provider(RequestContext& context) {
    const auto provider = find_provider(context.sql, ProviderId{context.count("provider")});
    if (!provider) throw BadRequest(tr("That way of signing in is turned off."));
    // Otherwise a student could stop a lower grade from reaching the LMS.
    if (provider->kind == Provider::Kind::lti) throw Forbidden(tr("You may not do this."));
    if (!context.user->has_password)
        throw Conflict(
            tr("You have no password, so you could not sign in again. Ask your teacher for a sign-in link "
               "first."));
    context.write([&](Sql& sql) { unlink_identity(sql, *provider, context.user->id, context.user->id); });
    return done(context, "/account");
}

Response make_token(RequestContext& context) {
    const std::string kind = context.field("kind");
    const bool is_own = kind != "worker" && kind != "metrics";
    if (!is_own && !context.can(Permission::manage_tokens)) throw Forbidden(tr("You may not do this."));
    if (own_tokens(context).size() >= max_tokens)
        throw Conflict(tr("You have too many tokens. Revoke one first."));
    const std::string secret = context.write([&](Sql& sql) {
        const std::string label = context.field("label");
        if (is_own)
            return issue(sql, CredentialKind::api_token, context.user->id, label, {},
                         context.credential->course);
        log_change(sql, {context.user->id, {}, {}, "made a " + kind + " token"});
        const auto machine = kind == "worker" ? CredentialKind::worker_token : CredentialKind::metrics_token;
        return issue(sql, machine, {}, label, context.user->id);
    });
    return show_secret(context, tr("Your new token"), tr("Copy it now. It cannot be shown again."), "token",
                       secret);
}

Response revoke_token(RequestContext& context) {
    for (const Credential& token : own_tokens(context)) {
        if (std::to_string(token.id) != context.parameter) continue;
        context.write([&](Sql& sql) {
            if (revoke(sql, token.id) && token.user == UserId{})
                log_change(sql, {context.user->id, {}, {}, "revoked a " + kind_of(token) + " token"});
        });
        return done(context, "/account", tr("The token is revoked."));
    }
    throw_not_found();
}

}  // namespace judge::server
