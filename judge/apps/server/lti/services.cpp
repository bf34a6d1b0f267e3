#include "judge/apps/server/lti/services.hpp"

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/signing_keys.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/lti/launch.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

/// Its failure is the whole platform's, whatever the status.
nlohmann::json request_access(Sql& sql, const Provider& provider, const std::string& scope) try {
    const auto seconds = now().time_since_epoch().count();
    const std::string assertion = sign_token(
        key_in_use(sql), {{"iss", provider.client_id},
                          {"sub", provider.client_id},
                          {"aud", provider.audience.empty() ? provider.token_url : provider.audience},
                          {"iat", seconds},
                          {"exp", seconds + 300},
                          {"jti", new_secret()}});
    const std::string form =
        form_encoded({{"grant_type", "client_credentials"},
                      {"scope", scope},
                      {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
                      {"client_assertion", assertion}});
    nlohmann::json granted =
        ask_provider(provider, {provider.token_url, "", "application/x-www-form-urlencoded", form});
    if (text_at(granted, "access_token").empty()) throw_unexpected_answer(provider.token_url);
    return granted;
} catch (const RemoteError& error) {
    throw RemoteError(tr("The LMS gave no access token. {1}", error.message()));
}

std::string iso_with_fraction(Instant instant) { return iso_text(instant).substr(0, 19) + ".000+00:00"; }

}  // namespace

std::string next_page_in(const std::string& header) {
    static const Regex next(R"x(<([^<>]*+)>[^<]*?;\s*rel\s*=\s*"?(?:[a-z]+ )*next(?![\w-]))x", true);
    const auto match = next.find(header);
    return match ? std::string(match->at(1)) : "";
}

Response LmsServices::call(Sql& sql, const Provider& provider, const std::string& scope,
                           RemoteRequest request) {
    require_own_address(provider, request.url);
    AccessToken& token = tokens_[{provider.token_url, provider.client_id, provider.audience, scope}];
    for (bool is_fresh = false;; token = {}) {
        if (token.expires <= now()) {
            const nlohmann::json granted = request_access(sql, provider, scope);
            const auto life = std::clamp<std::int64_t>(
                parse_integer(text_at(granted, "expires_in")).value_or(0), 0, 86'400);
            token = {text_at(granted, "access_token"), now() + std::chrono::seconds(life * 9 / 10)};
            is_fresh = true;
        }
        request.authorization = "Bearer " + token.text;
        try {
            return call_provider(provider, request);
        } catch (const RemoteError& error) {
            if (error.remote_status != 401 || is_fresh) throw;
        }
    }
}

void LmsServices::send_score(Sql& sql, const Provider& provider, const std::string& line_item,
                             const LmsScore& score, Instant stamp) {
    nlohmann::json body{{"userId", score.subject},
                        {"timestamp", iso_with_fraction(stamp)},
                        {"scoreGiven", score.score},
                        {"scoreMaximum", score.max_score},
                        {"activityProgress", "Completed"},
                        {"gradingProgress", "FullyGraded"},
                        // Otherwise each score uses up one of the attempts that Canvas allows.
                        {"https://canvas.instructure.com/lti/submission", {{"new_submission", false}}}};
    if (score.submitted) body["submission"] = {{"submittedAt", iso_with_fraction(*score.submitted)}};
    // Moodle's address has a query.
    const std::size_t query = std::min(line_item.find('?'), line_item.size());
    call(sql, provider, score_scope,
         {line_item.substr(0, query) + "/scores" + line_item.substr(query), "",
          "application/vnd.ims.lis.v1.score+json", body.dump()});
}

std::vector<LmsMember> LmsServices::members(Sql& sql, const Provider& provider, const std::string& url) {
    constexpr std::size_t max_members = 50'000;
    const Instant deadline = now() + std::chrono::minutes(2);
    std::vector<LmsMember> members;
    std::set<std::string> pages;
    for (std::string next = url; !next.empty();) {
        if (!pages.insert(next).second || members.size() > max_members || now() > deadline)
            throw RemoteError(tr("The LMS's roster does not end, so nothing was changed."));
        const Response response =
            call(sql, provider, roster_scope,
                 {next, "", "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"});
        const nlohmann::json page = parse_object(response.body);
        if (!member_at(page, "members").is_array()) throw_unexpected_answer(url);
        for (const nlohmann::json& one : page["members"]) {
            const auto role = role_among(texts_at(one, "roles"));
            if (role && !text_at(one, "user_id").empty() &&
                contains(Strings{"", "Active"}, text_at(one, "status")))
                members.push_back({{text_at(one, "user_id"), label_at(one, "name"), label_at(one, "email"),
                                    provider.trusts_ids ? label_at(one, "lis_person_sourcedid") : ""},
                                   *role});
        }
        next.clear();
        for (const auto& [name, value] : response.headers) {
            if (name == "link" && next.empty()) next = next_page_in(value);
        }
    }
    return members;
}

}  // namespace judge::server
