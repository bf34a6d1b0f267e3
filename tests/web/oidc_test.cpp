#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class OpenIdConnect : public JudgeCourse {
protected:
    OpenIdConnect() {
        teacher
            .post(providers, {{"kind", "oidc"},
                              {"name", "Example School"},
                              {"issuer", issuer},
                              {"client_id", "judge"},
                              {"client_secret", "a secret: 100%"},
                              {"domains", "@example.edu"}})
            .json();
    }

    /// The path to which the provider sends the browser back.
    std::string callback(Caller& browser, const std::string& who) {
        Caller there(issuer);
        if (!who.empty()) there.cookies["who"] = who;
        std::string next = browser.get("/oidc/start?provider=1&next=/assignments/1").headers["location"];
        for (int step = 0; step < 5 && !next.starts_with(url); ++step)
            next =
                there.get(next.substr(next.starts_with(issuer) ? issuer.size() : 0)).headers.at("location");
        return next.substr(url.size());
    }
    Answer open(Caller& browser, const std::string& start) {
        Answer page = browser.get(place = start);
        for (int step = 0; step < 5 && page.status == 303; ++step)
            page = browser.get(place = page.headers["location"]);
        return page;
    }
    Answer sign_in(Caller& browser, const std::string& who) { return open(browser, callback(browser, who)); }

    const std::string providers = "/api/v1/admin/providers";
    Daemon provider{{.arguments = {"/usr/bin/env", "node", source_path("tests/web/oidc_provider.mjs"),
                                   url + "/oidc/callback"}},
                    "is open"};
    const std::string issuer = provider.find("(http\\S+) is open");
    Caller visitor{url};
    std::string place;
};

TEST_F(OpenIdConnect, AnOwnerLinksTheirAccountAndAnAddressLinksNobody) {
    teacher.post("/api/v1/people/" + ann.id, {{"email", "ann@example.edu"}}).json();
    EXPECT_THAT(visitor.get("/sign-in"), Is(200, "Sign in with Example School"));
    EXPECT_THAT(sign_in(visitor, "ann@example.edu"), Is(200, "Which account"));
    EXPECT_THAT(visitor.send_form(place, {{"account", "new"}}), Is(403));
    EXPECT_THAT(sign_in(ann, "ann@example.edu"), Is(200, "I am ann"));
    open(ann, ann.send_form(place, {{"account", "session"}}).headers["location"]);
    EXPECT_THAT(sign_in(visitor, "ann@example.edu"), Is(200));
    EXPECT_EQ(place, "/assignments/1");
    EXPECT_EQ(visitor.get("/api/v1/me").json()["login"], "ann");

    ann.enter("/sign-in", {{"login", "ann"}, {"password", password}});
    EXPECT_THAT(ann.send_form("/account/unlink", {{"provider", "1"}}), Is(303));
    EXPECT_THAT(sign_in(visitor, "ann@example.edu"), Is(200, "Which account"));
}

TEST_F(OpenIdConnect, ATrustedIdLinksStudentsButNoStaffAndExamRulesHold) {
    EXPECT_THAT(teacher.post(providers, {{"id", 1}, {"id_claim", "email"}}), Is(400, "changed or reused"));
    teacher.post(providers, {{"id", 1}, {"id_claim", "student_number"}}).json();
    EXPECT_THAT(sign_in(visitor, "teacher@example.edu"), Is(200, "Which account"));
    sign_in(visitor, "bo@example.edu");
    EXPECT_EQ(visitor.get("/api/v1/me").json()["login"], "bo");
    set({{"opens", from_now(-hours(1))}, {"closes", from_now(hours(1))}, {"one_device", true}}).json();
    ann.get("/assignments/1");
    EXPECT_THAT(sign_in(visitor, "ann@example.edu"), Is(403, "only one device"));
}

TEST_F(OpenIdConnect, AWrongClaimOrSecretIsNamed) {
    EXPECT_THAT(sign_in(visitor, "bo@example.edu").body, Not(HasSubstr("sent no")));
    teacher.post(providers, {{"id", 1}, {"id_claim", "student_numbre"}}).json();
    EXPECT_THAT(sign_in(visitor, "bo@example.edu").body,
                AllOf(HasSubstr("sent no"), HasSubstr("student_numbre")));
    teacher.post(providers, {{"id", 1}, {"client_secret", "another"}}).json();
    EXPECT_THAT(sign_in(visitor, "bo@example.edu"), Is(502, "secret for Example School is wrong"));
}

TEST_F(OpenIdConnect, AProviderIsDeletedOnlyWhileItLinksNobody) {
    const json removal{{"id", 1}, {"remove", true}};
    sign_in(ann, "ann@example.edu");
    open(ann, ann.send_form(place, {{"account", "session"}}).headers["location"]);
    EXPECT_THAT(teacher.post(providers, removal), Is(409, "Turn it off"));
    ann.enter("/sign-in", {{"login", "ann"}, {"password", password}});
    ann.send_form("/account/unlink", {{"provider", "1"}});
    const std::string back = callback(visitor, "bo@example.edu");
    EXPECT_THAT(teacher.post(providers, removal), Is(200));
    EXPECT_EQ(teacher.get(providers).json()["providers"], json::array());
    EXPECT_THAT(open(visitor, back), Is(400, "turned off"));
    EXPECT_THAT(teacher.post(providers, removal), Is(404));
}

TEST_F(OpenIdConnect, OutsidersAndOtherBrowsersAndUsedCodesAreRefused) {
    EXPECT_THAT(sign_in(visitor, "ann@elsewhere.example"), Is(403, "not one of example.edu"));
    EXPECT_THAT(sign_in(visitor, "ann"), Is(403, "not one of example.edu"));
    EXPECT_THAT(sign_in(visitor, ""), Is(400, "access_denied"));
    const std::string back = callback(visitor, "ann@example.edu");
    EXPECT_THAT(open(bo, back), Is(403, "not started in this browser"));
    EXPECT_THAT(open(visitor, back), Is(502, "invalid_grant"));
    EXPECT_THAT(
        teacher.get(providers).body + teacher.get("/admin").body + teacher.get("/admin/providers").body,
        Not(HasSubstr("a secret")));
    json other{{"kind", "oidc"},
               {"name", "x"},
               {"issuer", issuer + "/"},
               {"client_id", "x"},
               {"client_secret", "x"}};
    EXPECT_THAT(teacher.post(providers, other), Is(400, "calls itself"));
}

}  // namespace
}  // namespace judge::test
