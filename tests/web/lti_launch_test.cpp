#include "judge/apps/server/http/message.hpp"
#include "judge/common/base/regex.hpp"
#include "tests/web/lms_fixture.hpp"

namespace judge::test {
namespace {

using Launches = JudgeLms;

const std::string claim = "https://purl.imsglobal.org/spec/lti/claim/";

TEST_F(Launches, AStudentLandsInTheAssignmentWithTheRoleThatTheLmsStates) {
    EXPECT_THAT(launch(learner("99990001", {{"name", "예시 학생"}})), Is(200, "예시 학생"));
    EXPECT_EQ(lms.path, "/assignments/1");
    EXPECT_EQ(me()["login"], "99990001");
    EXPECT_EQ(me()["role"], "student");
    launch(learner("ann"));
    EXPECT_EQ(me()["id"].dump(), ann.id);
    launch(learner("ann", {{"roles", {"membership#Instructor", "membership/Instructor#TeachingAssistant"}}}));
    EXPECT_EQ(me()["role"], "assistant");
    EXPECT_THAT(me()["sections"], IsEmpty());
    for (const json& roles : {json{"institution/person#Instructor"}, json{"membership#Mentor"},
                              json{"membership#Learner", "system/person#TestUser"}})
        EXPECT_THAT(launch(learner("x", {{"roles", roles}})), Is(403, "your role"));
    EXPECT_THAT(launch(learner("bo", {{"context", "other"}})), Is(409, "not set this course up"));
    teacher.post("/api/v1/people/" + bo.id, {{"active", false}}).json();
    EXPECT_THAT(launch(learner("bo")), Is(403, "not an active member"));
}

TEST_F(Launches, EachWrongTokenIsRefusedWithItsCause) {
    const auto seconds = server::now().time_since_epoch().count();
    const auto with = [](const std::string& name, const json& value) {
        return json{{"claims", {{name, value}}}};
    };
    const std::vector<std::pair<json, std::string>> faults{
        {{{"signer", "another"}}, "signature is wrong"},
        {{{"kid", "unknown"}}, "has not published"},
        {{{"alg", "none"}}, "only RS256"},
        {{{"alg", "HS256"}}, "only RS256"},
        {{{"alg", "PS256"}}, "only RS256"},
        {with("iss", "https://elsewhere.example"), "issuer is"},
        {with("aud", "another"), "audience"},
        {with("aud", {"client", "another"}), "audience"},
        {with("azp", "another"), "audience"},
        {with("exp", seconds - 300), "has expired"},
        {with("iat", seconds + 300), "in the future"},
        {with("exp", nullptr), "its times"},
        {with("sub", ""), "who you are"},
        {with("nonce", "guess"), "nonce is not"},
        {with(claim + "deployment_id", "another"), "is not registered"},
        {with(claim + "version", "1.1"), "LTI 1.3.0"},
        {with(claim + "target_link_uri", url + ".example/"), "not on this server"},
        {with(claim + "resource_link", 5), "which link"},
        {with(claim + "context", nullptr), "inside a course"}};
    for (const auto& [fault, cause] : faults) {
        EXPECT_THAT(launch(learner("ann", fault)), testing::AnyOf(Is(400, cause), Is(403, cause))) << fault;
        EXPECT_THAT(visitor.get("/api/v1/me"), Is(401));
    }
    const NamedTexts form = lms.launch_form(visitor, learner("ann"));
    const std::string signed_part = form[0].second.substr(0, form[0].second.rfind('.'));
    for (const std::string& token : Strings{"a.b.c", "a=bc.e30.abcd", signed_part + ".a=bc"}) {
        EXPECT_THAT(visitor.send_form("/lti/launch", {{"id_token", token}, form[1]}),
                    Is(400, "not a signed token"));
    }
    EXPECT_THAT(visitor.send_form("/lti/launch", {form[0], {"state", form[1].second + "0"}}),
                Is(400, "nonce is not"));
    const Answer admitted = visitor.send_form("/lti/launch", form);
    EXPECT_THAT(lms.follow(bo, admitted), Is(403, "not started in this browser"));
    EXPECT_THAT(lms.follow(visitor, admitted), Is(200, "Sum"));
    EXPECT_THAT(lms.follow(visitor, admitted), Is(410));
    EXPECT_THAT(visitor.send_form("/lti/launch", form), Is(400, "used before"));
}

TEST_F(Launches, ThePlatformsKeyMayChange) {
    lms.control({{"key", "second"}});
    EXPECT_THAT(launch(learner("ann")), Is(200, "Sum"));
    EXPECT_THAT(launch(learner("ann", {{"kid", "first"}, {"signer", "first"}})),
                Is(400, "has not published"));
}

TEST_F(Launches, AnAccountInDoubtIsLinkedOnlyByItsOwner) {
    teacher.post("/api/v1/people/" + ann.id, {{"email", "ann@example.edu"}}).json();
    EXPECT_THAT(launch(learner("new", {{"claims", {{"email", "ann@example.edu"}}}})),
                Is(200, "Which account"));
    EXPECT_THAT(lms.answer(visitor, {{"account", "new"}}), Is(403));
    EXPECT_THAT(launch(learner("teacher")), Is(200, "Which account"));
    teacher.post("/api/v1/admin/providers", {{"id", 1}, {"trust_ids", false}}).json();
    EXPECT_THAT(launch(learner("ann")), Is(200, "Which account"));
    EXPECT_THAT(lms.answer(visitor, {{"account", "session"}}), Is(401));
    EXPECT_THAT(lms.answer(visitor, {{"login", "ann"}, {"password", "a wrong guess"}}),
                Is(401, "Which account"));
    lms.answer(visitor, {{"login", "ann"}, {"password", password}});
    EXPECT_EQ(me()["login"], "ann");
    launch(learner("bo"));
    EXPECT_THAT(lms.answer(visitor, {{"login", "ann"}, {"password", password}}),
                Is(409, "linked to another"));
    lms.answer(visitor, {{"account", "new"}});
    EXPECT_THAT(me()["login"].get<std::string>(), testing::StartsWith("lms-"));
    EXPECT_THAT(ann.send_form("/account/unlink", {{"provider", "1"}}), Is(403));

    // Whoever made her last link could have linked their own identity.
    ann.enter(link_for(ann.id), {{"password", password}});
    submit(ann, right_sum);
    EXPECT_TRUE(eventually([&] { return lms.control()["scores"]["lms-ann"]["given"] == "100/100"; }));
    EXPECT_THAT(launch(learner("ann")), AllOf(Is(200, "Which account"), Not(Is(200, "no account here"))));
    EXPECT_THAT(lms.answer(visitor, {{"login", "ann"}, {"password", password}}), Is(200, "Sum"));
    teacher.post("/api/v1/admin/accounts", {{"login", "ann"}, {"unlink", true}}).json();
    EXPECT_THAT(launch(learner("ann")), Is(200, "Which account"));
}

TEST_F(Launches, ATeacherOfAnotherCourseGetsNothingOfThisOne) {
    const json stranger{
        {"sub", "s"}, {"roles", {"membership#Instructor"}}, {"context", "c2"}, {"link", "copied"}};
    launch(stranger);
    EXPECT_THAT(lms.answer(visitor, {{"account", "new"}}), Is(200, "Which course"));
    EXPECT_THAT(lms.answer(visitor, {{"course", "1"}}), Is(403));
    EXPECT_THAT(lms.answer(visitor, {{"course", "0"}}), Is(200, "Which assignment"));
    EXPECT_THAT(lms.answer(visitor, {{"assignment", "1"}}), Is(404));
    EXPECT_THAT(lms.answer(visitor, {{"title", "Own"}, {"source", "earlier:1:sum"}}), Not(Is(200)));
    lms.answer(visitor, {{"title", "Own"}, {"source", "bundled:middle-number"}});
    EXPECT_THAT(lms.path, testing::StartsWith("/assignments/2"));
    EXPECT_THAT(visitor.get("/assignments/1"), Is(404));
    EXPECT_THAT(launch(learner("ann", {{"context", "c2"}, {"link", "copied"}})), Is(200, "not open yet"));
}

TEST_F(Launches, DeepLinkingWorksInAFrameWithNoCookiesAndStartsNoSession) {
    const json wish{{"sub", "t"}, {"roles", {"membership#Instructor"}}, {"select", true}};
    const Answer admitted = visitor.send_form("/lti/launch", lms.launch_form(visitor, wish));
    Caller frame(url);
    EXPECT_THAT(lms.follow(frame, admitted), Is(403));
    frame.headers = {"Sec-Fetch-Dest: iframe"};
    EXPECT_THAT(lms.follow(frame, admitted).headers["content-security-policy"],
                testing::EndsWith("frame-ancestors " + lms.url));
    const std::string page = lms.answer(frame, {{"assignment", "1"}}).body;
    const std::string token(Regex("name=\"JWT\" value=\"([^\"]+)").captures(page).at(0));
    EXPECT_THAT(Caller(lms.url).send("/return", "application/x-www-form-urlencoded", "JWT=" + token),
                Is(200));
    EXPECT_EQ(lms.control()["item"]["custom"], json({{"assignment", "1"}}));
    EXPECT_EQ(lms.control()["item"]["lineItem"]["scoreMaximum"], 100);
    EXPECT_THAT(frame.cookies, IsEmpty());
    // Somebody else may have put that frame in front of the account's owner.
    lms.follow(frame,
               visitor.send_form(
                   "/lti/launch",
                   lms.launch_form(visitor, {{"sub", "x"}, {"roles", wish["roles"]}, {"select", true}})));
    EXPECT_THAT(lms.answer(frame, {{"login", "bo"}, {"password", password}}), Is(403));
    EXPECT_THAT(launch(learner("ann", {{"select", true}})), Is(403, "Only a teacher"));
    EXPECT_THAT(ann.get("/").headers["content-security-policy"], testing::EndsWith("frame-ancestors 'none'"));
}

TEST_F(Launches, APromotionErasesAPasswordThatAnAssistantCouldKnow) {
    const std::string link =
        add("helper", {"A"}, "assistant").post("/api/v1/people/" + ann.id + "/link").json()["link"];
    ann.enter(link.substr(link.find("/link/")), {{"password", password}});
    launch(learner("ann"));
    launch(learner("ann", {{"roles", {"membership#Instructor"}}}));
    EXPECT_EQ(me()["role"], "teacher");
    EXPECT_THAT(ann.get("/api/v1/me"), Is(401));
}

TEST_F(Launches, ExamRulesHold) {
    set({{"opens", from_now(-hours(1))}, {"closes", from_now(hours(1))}, {"one_device", true}}).json();
    ann.get("/assignments/1");
    EXPECT_THAT(launch(learner("ann")), Is(403, "only one device"));
    EXPECT_THAT(lms.launch(ann, learner("ann")), Is(200, "Sum"));
    teacher.post("/api/v1/assignments/1/students/" + ann.id + "/device").json();
    EXPECT_THAT(launch(learner("ann")), Is(200, "Sum"));
    EXPECT_THAT(ann.get("/assignments/1"), Is(403, "only one device"));
    set({{"addresses", "10.1.0.0/16"}}).json();
    EXPECT_THAT(launch(learner("cy")), Is(403, "exam room"));
}

TEST_F(Launches, RegistrationTakesALinkOnceAndOnlyTheAddressesGiven) {
    MockLms other;
    other.control({{"configuration", {{"registration_endpoint", lms.url + "/register"}}}});
    EXPECT_THAT(other.register_with(*this), Is(502, "is not among the addresses"));
    other.control({{"configuration", json::object()}});
    EXPECT_THAT(visitor.get(other.path), Is(200, "is registered"));
    EXPECT_THAT(visitor.get(other.path), Is(410));

    const std::string providers = "/api/v1/admin/providers";
    for (const char* address :
         {"http://lms.example.edu", "https://a@lms.example.edu", "file:///x", "https://a b"})
        EXPECT_THAT(teacher.post(providers, {{"kind", "lti"}, {"name", "x"}, {"addresses", address}}),
                    Is(400, "https://"));
    EXPECT_THAT(teacher.post(providers, {{"id", 1}, {"issuer", "https://lms.example.edu"}}), Is(409));
    teacher.post(providers, {{"id", 1}, {"enabled", false}}).json();
    EXPECT_THAT(visitor.get("/lti/login?iss=" + server::percent_encoded(lms.url)), Is(400, "has turned"));
}

TEST_F(Launches, MistakesInARegistrationByHandAreNamedAndCanBeCorrected) {
    const std::string providers = "/api/v1/admin/providers";
    const std::string site = "https://lms.example.edu";
    json form{
        {"kind", "lti"}, {"name", "x"}, {"addresses", site}, {"issuer", site + "/"}, {"client_id", "1"}};
    EXPECT_THAT(teacher.post(providers, form), Is(400, "all three URLs"));
    for (const char* name : {"authorization_url", "token_url", "keys_url"}) form[name] = site;
    const json id = teacher.post(providers, form).json()["id"];
    const std::string login = "/lti/login?iss=" + server::percent_encoded(site);
    EXPECT_THAT(visitor.get(login), Is(400, "exactly the issuer"));
    teacher.post(providers, {{"id", id}, {"issuer", site}}).json();
    EXPECT_THAT(visitor.get(login), Is(200, "window of its own"));

    teacher.post(providers, {{"id", 1}, {"keys_url", lms.url + "/empty"}}).json();
    EXPECT_THAT(launch(learner("ann")), Is(502, "no public key set"));
}

TEST_F(Launches, TheRosterIsPreviewedAndReadToItsEnd) {
    launch(learner("ann"));
    json members = json::array();
    for (int id = 99990000; id < 99990120; ++id)
        members.push_back(
            {{"user_id", id}, {"lis_person_sourcedid", std::to_string(id)}, {"roles", {"Learner"}}});
    members.push_back({{"user_id", "gone"}, {"roles", {"Learner"}}, {"status", "Inactive"}});
    members.push_back({{"user_id", "u"}, {"name", "Example Colleague"}, {"roles", {"Instructor"}}});
    lms.control({{"members", members}});
    const json preview = teacher.post("/api/v1/lms/roster", {{"preview", true}}).json();
    EXPECT_THAT(column(preview["changes"], "text"),
                testing::IsSupersetOf({"added as student", "active: from yes to no"}));
    EXPECT_THAT(preview["warnings"].dump(),
                AllOf(HasSubstr("Example Colleague"), HasSubstr("still on the staff")));
    EXPECT_EQ(teacher.get("/api/v1/people").json()["people"].size(), 3U);
    const json applied = teacher.post("/api/v1/lms/roster").json();
    EXPECT_EQ(applied["added"], 120);
    EXPECT_EQ(applied["changed"], 1);
    EXPECT_THAT(bo.get("/assignments/1"), Is(200));
    EXPECT_THAT(teacher.post("/api/v1/lms/roster").json()["changes"], IsEmpty());
    lms.control({{"next", url + "/healthz"}});
    EXPECT_THAT(teacher.post("/api/v1/lms/roster"), Is(502, "not among the addresses"));
    lms.control({{"next", lms.url + "/members"}});
    EXPECT_THAT(teacher.post("/api/v1/lms/roster"), Is(502, "does not end"));
}

}  // namespace
}  // namespace judge::test
