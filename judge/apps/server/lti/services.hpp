#pragma once

#include "judge/apps/server/db/lms_roster.hpp"
#include "judge/apps/server/db/score_outbox.hpp"
#include "judge/apps/server/identity/remote.hpp"

namespace judge::server {

inline const std::string score_scope = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
inline const std::string roster_scope =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";

/// Calls an LMS's services, and keeps the access tokens. For one thread at a time. Each call throws an
/// HttpError if it fails.
class LmsServices {
public:
    void send_score(Sql& sql, const Provider& provider, const std::string& line_item, const LmsScore& score,
                    Instant stamp);
    /// Those who are active, and have a role that we know.
    std::vector<LmsMember> members(Sql& sql, const Provider& provider, const std::string& url);

private:
    struct AccessToken {
        std::string text;
        Instant expires;
    };

    /// Each scope has its own token: Canvas refuses a request with any scope that it has not granted.
    Response call(Sql& sql, const Provider& provider, const std::string& scope, RemoteRequest request);

    /// By all that a token is asked for with, so that a wrong setting shows at once.
    std::map<Strings, AccessToken> tokens_;
};

/// The address that a `Link` header gives as the next page. Empty if there is none.
std::string next_page_in(const std::string& header);

}  // namespace judge::server
