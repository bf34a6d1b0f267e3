#include <sys/socket.h>

#include <thread>

#include "judge/common/os/folders.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

using Guards = JudgeCourse;

TEST_F(Guards, LinksWorkOnceAndPasswordsAreHashed) {
    EXPECT_THAT(Caller(url).get(server->find("(/link/\\w+)")), Is(410));
    const std::string replaced = link_for(ann.id);
    const std::string link = link_for(ann.id);
    Caller phone(url);
    EXPECT_THAT(phone.get(replaced), Is(410));
    EXPECT_THAT(phone.get(link), Is(200, "ann"));
    EXPECT_THAT(phone.enter(link, {{"password", "short"}}), Is(400, "at least 8"));
    EXPECT_THAT(phone.enter(link, {{"password", "a new password"}}).headers["set-cookie"],
                HasSubstr("HttpOnly; SameSite=Lax"));
    EXPECT_THAT(Caller(url).enter(link, {{"password", "a third password"}}), Is(410));
    EXPECT_THAT(ann.get("/api/v1/submissions"), Is(401));

    EXPECT_THAT(read("course/judge.db") + read("course/judge.db-wal"),
                AllOf(HasSubstr("$argon2id$"), Not(HasSubstr("a new password")),
                      Not(HasSubstr(phone.cookies["session"]))));
}

TEST_F(Guards, SigningOutOrLeavingEndsAccess) {
    Caller stolen = ann;
    ann.send_form("/sign-out", {});
    EXPECT_THAT(stolen.get("/api/v1/me"), Is(401));
    Caller script = Caller::bearing(url, access({"token", "bo"}));
    EXPECT_EQ(script.get("/api/v1/me").json()["login"], "bo");
    teacher.post("/api/v1/people/" + bo.id, {{"active", false}}).json();
    EXPECT_THAT(script.get("/api/v1/me"), Is(401));
    EXPECT_THAT(bo.enter("/sign-in", {{"login", "bo"}, {"password", password}}), Is(401));
    EXPECT_THAT(teacher.post("/api/v1/people/" + teacher.id, {{"role", "student"}}),
                Is(409, "at least one teacher"));
}

TEST_F(Guards, SignInLeadsOnlyToThisSite) {
    EXPECT_EQ(
        ann.enter("/sign-in", {{"login", "ANN"}, {"password", password}, {"next", "//elsewhere.example/\\x"}})
            .headers["location"],
        "/elsewhere.example/%5Cx");
}

TEST_F(Guards, GuessingIsStoppedWithoutLockingOutTheOwner) {
    start({"--proxy", "127.0.0.1", "--url", "https://judge.example"});
    Caller guesser(url);
    guesser.headers = {"X-Forwarded-For: 192.0.2.1"};
    for (int guess = 0; guess < 5; ++guess)
        EXPECT_THAT(guesser.enter("/sign-in", {{"login", "ann"}, {"password", "guess"}}), Is(401));
    guesser.headers = {"X-Forwarded-For: 192.0.2.9, 192.0.2.1"};
    EXPECT_THAT(guesser.enter("/sign-in", {{"login", "ann"}, {"password", password}}), Is(429));
    EXPECT_THAT(ann.enter("/sign-in", {{"login", "ann"}, {"password", password}}).headers["set-cookie"],
                AllOf(HasSubstr("__Host-session="), HasSubstr("; Secure")));
}

TEST_F(Guards, AFloodOfSubmissionsIsStopped) {
    int accepted = 0;
    while (accepted < 100 && send(ann, right_sum).status == 201) ++accepted;
    EXPECT_THAT(accepted, AllOf(testing::Ge(20), testing::Lt(40)));
    EXPECT_THAT(send(bo, right_sum), Is(201));
}

TEST_F(Guards, WhatCannotBeJudgedIsRefusedAndCostsNoAttempt) {
    const std::string page = "/assignments/1/problems/sum";
    EXPECT_THAT(ann.send_form(page, {}, {{"big.py", std::string(9 << 20, '#')}}), Is(413, "too large"));
    EXPECT_THAT(ann.send_form(page, {}, {{"a.zip", zip_of({{"big.py", std::string(2 << 20, '#')}})}}),
                Is(413, "too large"));
    EXPECT_THAT(ann.send_form(page, {}, {{"a.zip", zip_of({{"../../a.py", "pass"}})}}),
                Is(400, "cannot be used"));
    EXPECT_THAT(ann.send_form(page, {}, {{"a.py", "%PDF-1.7\n"}}), Is(400, "PDF"));
    EXPECT_THAT(ann.send_form(page, {}, {{"a.c", sum_in_c}, {"a.py", right_sum}}),
                Is(400, "Send one program"));
    EXPECT_THAT(ann.send_form(page, {}, {{"a.docx", "text"}}), Is(400, "takes only"));
    EXPECT_THAT(ann.send_form(page, {{"source", "KEPT"}, {"language", "cobol"}}), Is(400, "KEPT"));
    EXPECT_THAT(Caller(url).send_form(page, {{"source", "KEPT"}}), Is(401, "KEPT"));
    EXPECT_THAT(Caller(url).send_form("/sign-in", {{"login", std::string(100'000, 'x')}}), Is(413));
    EXPECT_EQ(grade_of("ann")["problems"][0]["attempts"], 0);
}

TEST_F(Guards, AConnectionThatDribblesIsClosed) {
    const os::Fd socket = connect_to(url);
    socket.write("GET / HTTP/1.1\r\nX-Slow: ");
    EXPECT_THAT(ann.get("/"), Is(200));
    EXPECT_TRUE(eventually(
        [&] {
            std::this_thread::sleep_for(500ms);
            return ::send(socket.get(), "x", 1, MSG_NOSIGNAL) < 0;
        },
        50s));
}

TEST_F(Guards, ASubmissionCannotReadTheCourse) {
    const std::string source = "import glob\nprint(glob.glob('" + path("course") + "/*') + glob.glob('" +
                               cache + "/*/*'), 'looked')";
    EXPECT_EQ(submit(ann, source, {{"try", "input"}})["result"]["tests"][0]["actual"], "[] looked\n");
}

TEST_F(Guards, AnUploadCannotNameTheServersFiles) {
    const json state = upload({{"p.yaml", sum_problem + "statement: " + write("private.md", "private")}});
    EXPECT_EQ(state["state"], "refused");
    EXPECT_THAT(state["report"], HasSubstr("not part of the upload"));
    EXPECT_THAT(upload({{"problem.yaml", sum_problem}, {"b.yaml", sum_problem}})["report"],
                HasSubstr("several YAML files"));
}

}  // namespace
}  // namespace judge::test
