#include "tests/support/caller.hpp"

#include "judge/common/base/regex.hpp"

namespace judge::test {

nlohmann::json Answer::json() const {
    if (status >= 300) throw std::runtime_error("the answer is " + std::to_string(status) + ": " + body);
    return nlohmann::json::parse(body);
}

Caller Caller::bearing(const std::string& url, const std::string& token) {
    Caller caller(url);
    caller.headers = {"Authorization: Bearer " + token};
    return caller;
}

Answer Caller::send(const std::string& path, const std::string& type, const std::string& body) {
    client_.headers = headers;
    Strings pairs;
    for (const auto& [name, value] : cookies) pairs.push_back(name + "=" + value);
    if (!pairs.empty()) client_.headers.push_back("Cookie: " + join(pairs, "; "));

    server::Response response = type.empty() ? client_.get(path) : client_.post(path, type, body);
    Answer answer{static_cast<int>(response.status), std::move(response.body)};
    for (const auto& [name, value] : response.headers) {
        answer.headers[name] += (answer.headers.contains(name) ? "\n" : "") + value;
        const std::size_t equals = value.find('=');
        if (name == "set-cookie")
            cookies[value.substr(0, equals)] = value.substr(equals + 1, value.find(';') - equals - 1);
    }
    return answer;
}

Answer Caller::get(const std::string& path) { return send(path, "", ""); }

Answer Caller::post(const std::string& path, nlohmann::json fields) {
    if (!form_token.empty()) fields["csrf"] = form_token;
    return send(path, "application/json", fields.dump());
}

Answer Caller::send_form(const std::string& path, NamedTexts fields, const NamedTexts& files) {
    const std::string boundary = "boundary-7d1f0c2b9a";
    const std::string start = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"";
    fields.emplace_back("csrf", form_token);
    std::string body;
    for (const auto& [name, value] : fields) body += start + name + "\"\r\n\r\n" + value + "\r\n";
    for (const auto& [name, bytes] : files)
        body += start + "files\"; filename=\"" + name + "\"\r\n\r\n" + bytes + "\r\n";
    return send(path, "multipart/form-data; boundary=" + boundary, body + "--" + boundary + "--\r\n");
}

Answer Caller::enter(const std::string& path, const NamedTexts& fields) {
    static const Regex token(R"x(name="csrf" value="(\w+)")x");
    Answer answer = send_form(path, fields);
    if (answer.status != 303) return answer;
    const std::string page = get("/account").body;
    form_token = token.captures(page).at(0);
    id = get("/api/v1/me").json()["id"].dump();
    return answer;
}

}  // namespace judge::test
