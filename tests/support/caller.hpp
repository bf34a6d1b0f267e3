#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "judge/apps/server/http/client.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {

struct Answer {
    int status = 0;
    std::string body;
    /// By their names in lower case. Those of one name are joined by line breaks.
    std::map<std::string, std::string> headers;

    /// Throws, with the body, unless the request succeeded.
    nlohmann::json json() const;
};

/// A browser, which keeps cookies and knows its form token, or with `bearing` a script.
class Caller {
public:
    explicit Caller(const std::string& url) : client_(url) {}
    static Caller bearing(const std::string& url, const std::string& token);

    Strings headers;
    std::map<std::string, std::string> cookies;
    std::string form_token;
    /// The user's number, once signed in.
    std::string id;

    Answer get(const std::string& path);
    Answer post(const std::string& path, nlohmann::json fields = nlohmann::json::object());
    /// As a browser sends a form.
    Answer send_form(const std::string& path, NamedTexts fields, const NamedTexts& files = {});
    /// Posts a form that starts a session, and on success learns the new form token.
    Answer enter(const std::string& path, const NamedTexts& fields);
    Answer send(const std::string& path, const std::string& type, const std::string& body);

private:
    server::Client client_;
};

}  // namespace judge::test
