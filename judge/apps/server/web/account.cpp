#include "judge/apps/server/db/log.hpp"
#include "judge/apps/server/web/handlers.hpp"

namespace judge::server {
namespace {

const Strings token_kinds{"api", "worker", "metrics"};
constexpr std::size_t most_tokens = 100;

const std::string& kind_of(const Credential& token) {
    return token_kinds.at(number_of(token.kind) - number_of(CredentialKind::api_token));
}

std::vector<Credential> own_tokens(const Visit& visit) {
    return tokens_of(visit.sql, visit.user->id, visit.user->is_teacher());
}

}  // namespace

Response account_page(Visit& visit) {
    const Screen screen(visit, "account.html", visit.say("Account"));
    screen.fields().set("LOGIN", visit.user->login);
    for (const Credential& token : own_tokens(visit)) {
        screen.fields()
            .add("TOKENS")
            .set("ID", token.id)
            .set("LABEL", token.label)
            .set("CREATED", iso_text(token.created))
            .set("KIND", kind_of(token));
    }
    return screen.respond();
}

Response make_token(Visit& visit) {
    const std::string kind = visit.field("kind");
    const bool is_own = kind != "worker" && kind != "metrics";
    if (!is_own && !visit.user->is_teacher()) throw Refusal(Status::forbidden, "You may not do this.");
    if (own_tokens(visit).size() >= most_tokens)
        throw Refusal(Status::conflict, "You have too many tokens. Revoke one first.");
    std::string secret;
    visit.write([&](Sql& sql) {
        secret = issue(sql,
                       is_own             ? CredentialKind::api_token
                       : kind == "worker" ? CredentialKind::worker_token
                                          : CredentialKind::metrics_token,
                       is_own ? visit.user->id : UserId{}, visit.field("label"),
                       is_own ? UserId{} : visit.user->id);
        if (!is_own) log_change(sql, {visit.user->id, {}, {}, "made a " + kind + " token"});
    });
    return reveal(visit, "Your new token", "Copy it now. It cannot be shown again.", "token", secret);
}

Response revoke_token(Visit& visit) {
    for (const Credential& token : own_tokens(visit)) {
        if (std::to_string(token.id) != visit.step) continue;
        visit.write([&](Sql& sql) {
            if (revoke(sql, token.id) && token.user == UserId{})
                log_change(sql, {visit.user->id, {}, {}, "revoked a " + kind_of(token) + " token"});
        });
        return done(visit, "/account", "The token is revoked.");
    }
    refuse_as_missing();
}

}  // namespace judge::server
