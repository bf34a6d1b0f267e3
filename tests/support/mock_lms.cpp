#include "tests/support/mock_lms.hpp"

#include "judge/apps/server/identity/remote.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::test {

MockLms::MockLms()
    : daemon_({.arguments = {"/usr/bin/python3", "-B", source_path("tests/web/mock_lms.py")}}, "is open") {
    url = daemon_.find("(http\\S+)");
}

Answer MockLms::register_with(Served& site, nlohmann::json settings) {
    settings.update({{"kind", "lti"}, {"name", "Example LMS"}, {"addresses", url}});
    const std::string link = site.teacher.post("/api/v1/admin/providers", settings).json()["link"];
    path = server::with_query(link.substr(site.url.size()), {{"openid_configuration", url + "/configuration"},
                                                             {"registration_token", "once"}});
    return Caller(site.url).get(path);
}

nlohmann::json MockLms::control(const nlohmann::json& changes) {
    return Caller(url).post("/control", changes).json();
}

NamedTexts MockLms::launch_form(Caller& browser, const nlohmann::json& wish) {
    Answer login = browser.get(server::with_query(
        "/lti/login?window=1", {{"iss", url}, {"login_hint", "hint"}, {"lti_message_hint", wish.dump()}}));
    if (!login.headers["location"].starts_with(url)) throw std::runtime_error(login.body);
    const std::string page = Caller(url).get(login.headers["location"].substr(url.size())).body;
    const auto values = Regex("value=\"([^\"]*)").captures(page);
    return {{"id_token", std::string(values.at(0))}, {"state", std::string(values.at(1))}};
}

Answer MockLms::launch(Caller& browser, const nlohmann::json& wish) {
    // A browser sends no cookie of ours with another site's form.
    Caller cross_site = browser;
    cross_site.cookies.clear();
    cross_site.headers = {"Origin: " + url, "Sec-Fetch-Site: cross-site"};
    return follow(browser, cross_site.send_form("/lti/launch", launch_form(browser, wish)));
}

Answer MockLms::answer(Caller& browser, const NamedTexts& fields) {
    return follow(browser, browser.send_form(path, fields));
}

Answer MockLms::follow(Caller& browser, Answer page) {
    for (int redirects = 0; page.status == 303 && redirects < 10; ++redirects)
        page = browser.get(path = page.headers["location"]);
    const auto tokens = Regex(R"x(name="csrf" value="(\w+)")x").captures(page.body);
    if (!tokens.empty()) browser.form_token = tokens[0];
    return page;
}

void MockLms::connect(Served& site) {
    launch(site.teacher, {{"sub", "t"}, {"roles", {"membership#Instructor"}}, {"link", "week-1"}});
    answer(site.teacher, {{"account", "session"}});
    if (const Answer page = answer(site.teacher, {{"course", "1"}}); path != "/assignments/1")
        throw std::runtime_error(page.body);
}

}  // namespace judge::test
