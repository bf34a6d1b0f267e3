#pragma once

#include "judge/apps/server/db/providers.hpp"
#include "judge/apps/server/http/message.hpp"
#include "judge/apps/server/identity/json_fields.hpp"

// Every request to a provider goes through here.

namespace judge::server {

/// A call failed. The message names the address and the cause.
class RemoteError : public HttpError {
public:
    explicit RemoteError(const UserMessage& cause, std::optional<int> answered = std::nullopt)
        : HttpError(Status::bad_gateway, cause), remote_status(answered) {}

    /// Absent if no answer came.
    std::optional<int> remote_status;
};

/// The answer from this address lacks what was asked for.
[[noreturn]] void throw_unexpected_answer(const std::string& url);

/// Like `https://lms.example.edu:8443`. Throws an HttpError unless it is HTTPS, or HTTP on this machine.
std::string origin_of(const std::string& url);
/// Each once. Throws as `origin_of`.
Strings origins_of(const Strings& urls);
/// Throws an HttpError unless it is at one of the provider's addresses.
void require_own_address(const Provider& provider, const std::string& url);

using FormFields = std::vector<std::pair<std::string, std::string>>;

std::string form_encoded(const FormFields& fields);
/// Keeps the query that the URL has.
std::string with_query(const std::string& url, const FormFields& fields);

struct RemoteRequest {
    std::string url;
    std::string authorization;
    /// Of the body, or for a GET of the answer.
    std::string type = "application/json";
    /// With one, it is a POST.
    std::optional<std::string> body;
};

/// Takes at most 10 s and 16 MiB, and follows no redirect. Throws an HttpError unless the status is 2xx.
Response call_provider(const Provider& provider, const RemoteRequest& request);
/// The same, and the answer has to be an object.
nlohmann::json ask_provider(const Provider& provider, const RemoteRequest& request);

}  // namespace judge::server
