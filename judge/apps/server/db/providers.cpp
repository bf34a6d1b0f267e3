#include "judge/apps/server/db/providers.hpp"

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/log.hpp"
#include "judge/common/base/digest.hpp"

namespace judge::server {
namespace {

Provider provider_in(const Row& row) {
    return {row[0].whole<ProviderId>(),
            row[1].whole<Provider::Kind>(),
            row[2].text(),
            row[3].text(),
            row[4].text(),
            row[5].text(),
            row[6].text(),
            row[7].text(),
            row[8].text(),
            row[9].text(),
            row[10].lines(),
            row[11].lines(),
            row[12].lines(),
            row[13].text(),
            row[14].whole<bool>(),
            row[15].whole<bool>()};
}

/// Without its secret.
Description describe_provider(const Provider& provider) {
    return {{"name", provider.name},
            {"issuer", provider.issuer},
            {"client_id", provider.client_id},
            {"authorization_url", provider.authorization_url},
            {"token_url", provider.token_url},
            {"keys_url", provider.keys_url},
            {"audience", provider.audience},
            {"addresses", join(provider.addresses, ", ")},
            {"deployments", join(provider.deployments, ", ")},
            {"domains", join(provider.domains, ", ")},
            {"id_claim", provider.id_claim},
            {"trust_ids", provider.trusts_ids ? "yes" : "no"},
            {"enabled", provider.is_enabled ? "yes" : "no"}};
}

bool has_links(Sql& sql, ProviderId provider) {
    return sql
        .first(
            "SELECT 1 FROM identities WHERE provider = ?1 UNION ALL SELECT 1 FROM lms_courses WHERE provider "
            "= ?1 LIMIT 1",
            provider)
        .has_value();
}

}  // namespace

std::optional<Provider> find_provider(Sql& sql, ProviderId id) {
    const auto row = sql.first("SELECT * FROM providers WHERE id = ?", id);
    return row ? std::optional(provider_in(*row)) : std::nullopt;
}

std::vector<Provider> all_providers(Sql& sql) {
    std::vector<Provider> providers;
    for (const Row& row : sql.all("SELECT * FROM providers ORDER BY id"))
        providers.push_back(provider_in(row));
    return providers;
}

std::vector<Provider> usable_providers(Sql& sql, Provider::Kind kind) {
    std::vector<Provider> providers = all_providers(sql);
    std::erase_if(providers, [&](const Provider& one) { return one.kind != kind || !one.is_usable(); });
    return providers;
}

ProviderId save_provider(Sql& sql, const Provider& provider, UserId author) {
    const Provider was = find_provider(sql, provider.id).value_or(Provider());
    if (was.issuer != provider.issuer && has_links(sql, provider.id))
        throw Conflict(tr(
            "The issuer cannot change, as accounts are linked by it. Add a new one, and turn this one off."));
    if (!provider.issuer.empty() &&
        sql.first("SELECT 1 FROM providers WHERE (kind, issuer, client_id) = (?, ?, ?) AND id != ?",
                  provider.kind, provider.issuer, provider.client_id, provider.id))
        throw Conflict(tr("That issuer and client ID are registered already."));
    const auto id = sql.integer<ProviderId>(
        "INSERT INTO providers VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, "
        "?14, ?15, ?16) "
        "ON CONFLICT DO UPDATE SET (name, issuer, client_id, client_secret, authorization_url, token_url, "
        "keys_url, "
        "audience, addresses, deployments, domains, id_claim, trusts_ids, is_enabled) = "
        "(?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16) RETURNING id",
        provider.id, provider.kind, provider.name, provider.issuer, provider.client_id,
        provider.client_secret, provider.authorization_url, provider.token_url, provider.keys_url,
        provider.audience, join(provider.addresses, "\n"), join(provider.deployments, "\n"),
        join(provider.domains, "\n"), provider.id_claim, provider.trusts_ids, provider.is_enabled);
    for (const std::string& line : differences(describe_provider(was), describe_provider(provider)))
        log_change(sql, {.author = author, .text = provider.name + ": " + line});
    return id;
}

void delete_provider(Sql& sql, const Provider& provider, UserId author) {
    if (has_links(sql, provider.id))
        throw Conflict(
            tr("Accounts or courses are linked by it, so it cannot be deleted. Turn it off instead."));
    revoke_registration_link(sql, provider.id);
    sql.run("DELETE FROM providers WHERE id = ?", provider.id);
    log_change(sql, {.author = author, .text = provider.name + ": deleted"});
}

std::string issue_registration_link(Sql& sql, const RegistrationLink& link) {
    std::string secret = new_secret();
    sql.run("REPLACE INTO registration_links VALUES (?, ?, ?, ?)", link.provider, digest_of(secret).hex(),
            link.maker, now() + std::chrono::days(1));
    return secret;
}

std::optional<RegistrationLink> find_registration_link(Sql& sql, const std::string& secret) {
    const auto row = sql.first(
        "SELECT provider, maker FROM registration_links JOIN users ON id = maker "
        "WHERE digest = ? AND expires >= ? AND is_admin",
        digest_of(secret).hex(), now());
    if (!row) return std::nullopt;
    return RegistrationLink{(*row)[0].whole<ProviderId>(), (*row)[1].whole<UserId>()};
}

bool revoke_registration_link(Sql& sql, ProviderId provider) {
    return sql.run("DELETE FROM registration_links WHERE provider = ?", provider) > 0;
}

}  // namespace judge::server
