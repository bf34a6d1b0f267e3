#include "judge/apps/server/identity/remote.hpp"

#include "judge/apps/server/http/client.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

/// The origin, and the path with its query. It takes only what every parser of URLs reads in the same way.
std::pair<std::string, std::string> url_parts(const std::string& url) {
    static const Regex plain(
        R"(\A(https://[a-z0-9.-]+|http://(?:localhost|127\.0\.0\.\d{1,3}))((?::\d{1,5})?)((?:[/?][!"$-~]*)?)\z)",
        true);
    const auto match = url.size() <= 4000 ? plain.find(url) : std::nullopt;
    if (!match) throw BadRequest(tr("{1} is not an address that starts with https://.", in_quotes(url, 200)));
    const std::string origin = lower_case(match->at(1));
    const std::string port(match->at(2));
    return {origin + (port == (origin.starts_with("https") ? ":443" : ":80") ? "" : port),
            std::string(match->at(3))};
}

}  // namespace

std::string origin_of(const std::string& url) { return url_parts(url).first; }

Strings origins_of(const Strings& urls) {
    Strings origins;
    for (const std::string& url : urls) {
        if (const std::string origin = origin_of(url); !contains(origins, origin)) origins.push_back(origin);
    }
    return origins;
}

void throw_unexpected_answer(const std::string& url) {
    throw RemoteError(tr("The answer of {1} is not the JSON that was asked for.", origin_of(url)));
}

void require_own_address(const Provider& provider, const std::string& url) {
    if (!contains(provider.addresses, origin_of(url)))
        throw HttpError(Status::bad_gateway,
                        tr("{1} is not among the addresses of {2}. An administrator can add it.",
                           origin_of(url), provider.name));
}

std::string form_encoded(const FormFields& fields) {
    Strings pairs;
    for (const auto& [name, value] : fields) pairs.push_back(name + "=" + percent_encoded(value));
    return join(pairs, "&");
}

std::string with_query(const std::string& url, const FormFields& fields) {
    return url + (contains(url, "?") ? "&" : "?") + form_encoded(fields);
}

Response call_provider(const Provider& provider, const RemoteRequest& request) {
    require_own_address(provider, request.url);
    const auto [origin, path] = url_parts(request.url);
    Client client(origin);
    client.limits = {std::chrono::seconds(10), 16_MiB};
    client.headers = {"Accept: " + (request.body ? "application/json" : request.type)};
    if (!request.authorization.empty())
        client.headers.push_back("Authorization: " + printable_line(request.authorization));
    try {
        Response response = request.body ? client.post(path, request.type, *request.body) : client.get(path);
        const auto status = static_cast<int>(response.status);
        if (status / 100 != 2)
            throw RemoteError(
                tr("{1} answered {2}: {3}", origin, status, printable_line(clip(response.body, 300))),
                status);
        return response;
    } catch (const Unreachable& error) {
        throw RemoteError(UserMessage(error.what()));
    }
}

nlohmann::json ask_provider(const Provider& provider, const RemoteRequest& request) {
    nlohmann::json answer = parse_object(call_provider(provider, request).body);
    if (answer.is_null()) throw_unexpected_answer(request.url);
    return answer;
}

}  // namespace judge::server
