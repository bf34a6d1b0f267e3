#include "tests/web/lms_fixture.hpp"

namespace judge::test {
namespace {

class LmsGrades : public JudgeLms {
protected:
    LmsGrades() { launch(learner("ann")); }

    json anns_score() { return lms.control()["scores"]["lms-ann"]["given"]; }
    bool arrives(const std::string& score) {
        return eventually([&] { return anns_score() == score; });
    }
    json delivery(std::size_t student = 0) {
        return teacher.get("/api/v1/lms").json()["links"][0]["students"][student];
    }
    void override_with(int score) {
        teacher
            .post("/api/v1/assignments/1/students/" + ann.id + "/override",
                  {{"problem", "sum"}, {"score", score}, {"reason", "why"}})
            .json();
    }
};

TEST_F(LmsGrades, EveryKindOfChangeArrives) {
    EXPECT_EQ(delivery()["state"], "no_attempt");
    set({{"due", from_now(-hours(1))}, {"late_per_day", 10}}).json();
    submit(ann, half_right_sum);
    EXPECT_TRUE(arrives("45/100"));
    teacher.post("/api/v1/assignments/1/students/" + ann.id + "/extension", {{"extra_minutes", 600}}).json();
    EXPECT_TRUE(arrives("50/100"));
    upload({{"sum.yaml", replace_all(sum_problem, "61234 10000, output: 71234", "1 1, output: 2")}}, true);
    EXPECT_TRUE(arrives("100/100"));
    override_with(70);
    EXPECT_TRUE(arrives("70/100"));

    submit(bo, right_sum);
    EXPECT_EQ(delivery(1)["state"], "not_linked");
    EXPECT_TRUE(eventually([&] { return contains(teacher.get("/").body, "has not taken: 1"); }));
    launch(learner("bo"));
    EXPECT_TRUE(eventually([&] { return delivery(1)["state"] == "delivered"; }));
    EXPECT_EQ(lms.control()["requests"], 5);
}

TEST_F(LmsGrades, WhatIsWithheldOrBlankIsNotSent) {
    const std::string problem = "/api/v1/assignments/1/problems/sum";
    set({{"opens", from_now(-hours(1))}, {"closes", from_now(hours(1))}, {"withhold_results", true}}).json();
    teacher.post(problem + "/rubric", {{"points", 10}, {"starts_full", true}}).json();
    submit(ann, right_sum);
    EXPECT_EQ(delivery()["state"], "withheld");
    set({{"withhold_results", false}}).json();
    EXPECT_EQ(delivery()["state"], "marks_not_released");
    set({{"release_marks", true}}).json();
    EXPECT_EQ(delivery()["state"], "unsettled");
    teacher.post(problem + "/marking/1").json();
    EXPECT_TRUE(arrives("110/110"));
    EXPECT_EQ(lms.control()["requests"], 1);
}

TEST_F(LmsGrades, AnAssignmentWithAttemptsAndNoColumnSaysSoToItsTeacher) {
    const auto tells = [](Caller& who) {
        return contains(who.get("/assignments/1").body, "no grade column");
    };
    teacher.post("/api/v1/lms", {{"remove", 1}}).json();
    EXPECT_FALSE(tells(teacher));
    submit(ann, right_sum);
    EXPECT_TRUE(tells(teacher));
    EXPECT_FALSE(tells(ann));
    lms.launch(teacher, {{"sub", "t"}, {"roles", {"membership#Instructor"}}, {"link", "week-1"}});
    EXPECT_TRUE(arrives("100/100"));
    EXPECT_FALSE(tells(teacher));
}

TEST_F(LmsGrades, ARefusalIsShownAndOnlyTheNewestScoreIsSentAfterAKill) {
    lms.control({{"refusal", {422, "This assignment is <unpublished>"}}});
    override_with(10);
    ASSERT_TRUE(eventually([&] { return !delivery()["error"].is_null(); }));
    EXPECT_THAT(teacher.get("/lms"), Is(200, "answered 422: This assignment is &lt;unpublished&gt;"));
    EXPECT_THAT(teacher.get("/"), Is(200, "has not taken: 1"));
    lms.control({{"refusal", {503, "down"}}});
    override_with(20);
    kill();
    const int before = lms.control({{"refusal", nullptr}})["requests"];
    start();
    EXPECT_TRUE(arrives("20/100"));
    EXPECT_EQ(lms.control()["requests"], before + 1);
}

TEST_F(LmsGrades, TheTeacherIsToldWhileTheLmsShowsAnotherScore) {
    const auto is_told = [&] { return contains(teacher.get("/").body, "has not taken: 1"); };
    override_with(10);
    ASSERT_TRUE(eventually([&] { return delivery()["state"] == "delivered"; }));
    set({{"published", false}}).json();
    EXPECT_THAT(teacher.get("/lms").body, Not(HasSubstr("an earlier score")));
    override_with(20);
    EXPECT_TRUE(eventually(is_told));
    EXPECT_THAT(teacher.get("/lms"), Is(200, "an earlier score"));
    set({{"published", true}}).json();
    EXPECT_TRUE(arrives("20/100"));
    ASSERT_TRUE(eventually([&] { return !is_told(); }));

    teacher.post("/api/v1/admin/providers", {{"id", 1}, {"enabled", false}}).json();
    override_with(30);
    EXPECT_TRUE(eventually(is_told));
    teacher.post("/api/v1/admin/providers", {{"id", 1}, {"enabled", true}}).json();
    EXPECT_TRUE(arrives("30/100"));
}

TEST_F(LmsGrades, AWrongSettingShowsAtOnceAndAStudentWhoLeftIsStillListed) {
    override_with(10);
    ASSERT_TRUE(arrives("10/100"));
    teacher.post("/api/v1/admin/providers", {{"id", 1}, {"audience", "another"}}).json();
    override_with(20);
    ASSERT_TRUE(eventually([&] { return contains(delivery()["error"].dump(), "no access token"); }));
    teacher.post("/api/v1/people/" + ann.id, {{"active", false}}).json();
    EXPECT_THAT(teacher.get("/lms"), Is(200, "so nothing is sent: the LMS still shows an earlier score"));
    EXPECT_TRUE(eventually([&] { return !contains(teacher.get("/").body, "has not taken"); }));
}

TEST_F(LmsGrades, AScoreWhoseAnswerWasLostIsReplacedEvenByTheOneBefore) {
    override_with(10);
    ASSERT_TRUE(arrives("10/100"));
    // The next request is stored, and gets no answer.
    lms.control({{"requests", 199}, {"fail_every", 100}});
    override_with(20);
    ASSERT_TRUE(arrives("20/100"));
    override_with(10);
    EXPECT_TRUE(arrives("10/100"));
    EXPECT_EQ(lms.control()["stale"], 0);
}

TEST_F(LmsGrades, OurNextKeyIsKnownBeforeItIsUsedAndARevokedTokenIsRenewed) {
    override_with(10);
    ASSERT_TRUE(arrives("10/100"));
    const json first = lms.control({{"tokens", json::object()}})["tool_key"];
    teacher.post("/api/v1/admin/keys").json();
    override_with(20);
    EXPECT_TRUE(arrives("20/100"));
    EXPECT_NE(lms.control()["tool_key"], first);
    const json keys = visitor.get("/lti/keys").json()["keys"];
    EXPECT_THAT(column(keys, "kid"), testing::Contains(first.get<std::string>()));
    for (const json& key : keys) EXPECT_FALSE(key.contains("d"));
}

}  // namespace
}  // namespace judge::test
