#include "judge/common/base/regex.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Mails : public JudgeCourse {
protected:
    Mails() {
        start_smtp();
        environment.insert(environment.end(), {"JUDGE_SMTP_USER=sender", "JUDGE_SMTP_PASSWORD=p@ss word"});
        start_with_mail();
        teacher.post("/api/v1/people/" + ann.id, {{"email", "ann@example.edu"}}).json();
    }

    void start_smtp() {
        smtp.emplace(os::ChildProcess::Setup{.arguments = {"/usr/bin/python3", "-W", "ignore",
                                                           source_path("tests/web/smtp_server.py"), port}},
                     "is open");
        port = smtp->find("port (\\d+)");
    }
    void start_with_mail() {
        start({"--smtp", "smtp://127.0.0.1:" + port, "--mail-from", "judge@example.edu", "--url", url});
    }

    /// Counts from 1.
    json mail(std::size_t number) {
        std::string printed;
        const Regex line("mail (.*)\n");
        if (!eventually([&] { return line.captures(printed = smtp->printed()).size() >= number; }))
            throw std::runtime_error("no mail came: " + printed);
        return json::parse(line.captures(printed)[number - 1]);
    }
    std::string link_in(const json& letter) const {
        const std::string text = letter["text"];
        return text.substr(text.find(url) + url.size(), 70);
    }

    std::optional<Daemon> smtp;
    std::string port = "0";
};

TEST_F(Mails, LinksAreMailedOnceTheMailServerIsBack) {
    teacher
        .post("/api/v1/settings",
              {{"title", "자료구조와 알고리즘 실습, 2027년 봄 학기\r\nBcc: x@example.edu"}})
        .json();
    teacher
        .send_form("/api/v1/people/roster", {},
                   {{"r.csv", "id,email\ncy,cy@example.edu\ndi,unknown@example.edu\ned,\n"}})
        .json();
    smtp.reset();
    const json sent = teacher.post("/api/v1/people/mail").json();
    EXPECT_EQ(sent["queued"], 2);
    EXPECT_THAT(sent["warnings"].dump(), HasSubstr("no mail address: ed"));
    EXPECT_TRUE(eventually([&] { return contains(teacher.get("/people").body, "Mails that wait: 2"); }));
    kill();
    start_smtp();
    start_with_mail();
    EXPECT_EQ(mail(1)["to"], json({"cy@example.edu"}));
    EXPECT_THAT(mail(1)["subject"].get<std::string>(),
                HasSubstr("link for 자료구조와 알고리즘 실습, 2027년 봄 학기"));
    Caller cy(url);
    cy.enter(link_in(mail(1)), {{"password", password}});
    EXPECT_EQ(cy.get("/api/v1/me").json()["login"], "cy");
    EXPECT_TRUE(eventually([&] { return contains(teacher.get("/log").body, "a mail was not delivered"); }));
}

TEST_F(Mails, AnAddressThatAnotherCourseGaveIsPointedOut) {
    teacher.post("/api/v1/courses", {{"title", "Other"}}).json();
    EXPECT_THAT(teacher.post("/api/v1/courses/2/people", {{"login", "ann"}, {"role", "teacher"}}),
                Is(200, "Whoever reads ann@example.edu"));
    EXPECT_THAT(teacher.post("/api/v1/admin/accounts", {{"login", "ann"}, {"admin", true}}),
                Is(200, "Whoever reads ann@example.edu"));
}

TEST_F(Mails, AResetTellsNothingAndFreesNoExamDevice) {
    set({{"opens", from_now(-hours(1))}, {"closes", from_now(hours(1))}, {"one_device", true}}).json();
    ann.get("/assignments/1");
    Caller visitor(url);
    EXPECT_EQ(visitor.post("/api/v1/forgot", {{"login", "nobody"}}).body,
              visitor.post("/api/v1/forgot", {{"login", "ann"}}).body);
    EXPECT_THAT(ann.get("/assignments/1"), Is(200));
    EXPECT_THAT(visitor.send_form(link_in(mail(1)), {{"password", "another password"}}),
                Is(403, "only one device"));
    ann.enter(link_in(mail(1)), {{"password", "another password"}});
    EXPECT_THAT(ann.get("/assignments/1"), Is(200));
    for (int more = 0; more < 2; ++more) visitor.post("/api/v1/forgot", {{"login", "ANN"}}).json();
    EXPECT_THAT(visitor.post("/api/v1/forgot", {{"login", "ann"}}), Is(429));
}

TEST_F(Mails, ReleasedMarksAndAnswersAreAnnounced) {
    const std::string a = "/api/v1/assignments/1";
    submit(ann, right_sum);
    teacher.post(a + "/problems/sum/rubric", {{"points", 5}}).json();
    teacher.post(a + "/problems/sum/marking/1").json();
    set({{"release_marks", true}, {"preview", true}}).json();
    set({{"appeals_until", from_now(hours(1))}}).json();
    ann.post(a + "/problems/sum/appeals", {{"text", "Why?"}}).json();
    teacher.post(a + "/appeals/1", {{"text", "Because."}}).json();
    EXPECT_THAT(mail(1).dump(), HasSubstr("is answered"));
    set({{"release_marks", true}}).json();
    EXPECT_THAT(mail(2).dump(), AllOf(HasSubstr("Marks are out for Sum"), HasSubstr(url + "/assignments/1")));

    start();
    EXPECT_THAT(teacher.post("/api/v1/people/mail"), Is(409, "sends no mail"));
    EXPECT_THAT(Caller(url).get("/sign-in").body, Not(HasSubstr("/forgot")));
}

}  // namespace
}  // namespace judge::test
