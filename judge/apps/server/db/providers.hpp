#pragma once

#include "judge/apps/server/db/database.hpp"

namespace judge::server {

/// A site that vouches for who somebody is.
struct Provider {
    /// The numbers are stored.
    enum class Kind { lti = 0, oidc = 1 };

    ProviderId id{};
    Kind kind = Kind::lti;
    std::string name;
    /// Empty until a dynamic registration is done.
    std::string issuer;
    std::string client_id;
    std::string client_secret;
    std::string authorization_url;
    std::string token_url;
    std::string keys_url;
    /// Of our requests for a token, if it is not `token_url`.
    std::string audience;
    /// Origins. The server calls no others for it, and no others may frame its pages.
    Strings addresses;
    Strings deployments;
    /// If there are any, a token's `hd` or `tid` has to be one.
    Strings domains;
    /// The claim of OpenID Connect that holds the school's ID for a person. May be empty.
    std::string id_claim;
    /// Whether an LMS's SIS IDs are the school's, and cannot be edited by their owners.
    bool trusts_ids = false;
    bool is_enabled = true;

    bool is_usable() const { return is_enabled && !issuer.empty(); }
};

std::optional<Provider> find_provider(Sql& sql, ProviderId id);
/// Oldest first.
std::vector<Provider> all_providers(Sql& sql);
std::vector<Provider> usable_providers(Sql& sql, Provider::Kind kind);
/// Adds or changes it, and logs that. Throws an HttpError if it would be a second of its issuer and client,
/// or if its issuer would change after anything was linked by it.
ProviderId save_provider(Sql& sql, const Provider& provider, UserId author);
/// Logs it. Throws an HttpError if anything is linked by it.
void delete_provider(Sql& sql, const Provider& provider, UserId author);

struct RegistrationLink {
    ProviderId provider{};
    UserId maker{};
};

/// Returns the secret, which works for a day, and while its maker is an administrator.
std::string issue_registration_link(Sql& sql, const RegistrationLink& link);
std::optional<RegistrationLink> find_registration_link(Sql& sql, const std::string& secret);
/// False if it had gone already.
bool revoke_registration_link(Sql& sql, ProviderId provider);

}  // namespace judge::server
