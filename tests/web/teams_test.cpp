#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Teams : public JudgeCourse {
protected:
    static Answer act(Caller& student, const std::string& action, const std::string& login = "") {
        return student.post("/api/v1/assignments/1/team", {{"action", action}, {"login", login}});
    }
    void move(const std::string& login, const std::string& team, bool keep = true) {
        teacher.post("/api/v1/assignments/1/teams", {{"login", login}, {"team", team}, {"keep", keep}})
            .json();
    }
};

TEST_F(Teams, AnInvitationMakesATeamThatSharesAttemptsAndAGrade) {
    Caller cy = add("cy");
    EXPECT_THAT(act(ann, "invite", "bo"), Is(403));
    set({{"team_size", 2}, {"attempts", 2}}).json();
    submit(ann, half_right_sum);
    EXPECT_THAT(act(bo, "accept", "ann"), Is(409, "no such invitation"));
    act(ann, "invite", "bo").json();
    act(ann, "invite", "cy").json();
    EXPECT_THAT(bo.get("/submissions/1"), Is(404));
    act(bo, "accept", "ann").json();
    EXPECT_THAT(act(cy, "accept", "ann"), Is(409, "at most 2"));
    EXPECT_THAT(bo.get("/submissions/1"), Is(200, "Sent by: ann"));
    EXPECT_EQ(grade_of("bo")["score"], 50);

    submit(bo, right_sum);
    EXPECT_THAT(send(ann, right_sum), Is(403, "all your attempts"));
    EXPECT_THAT(act(bo, "leave"), Is(409, "only a teacher"));
    teacher
        .post("/api/v1/assignments/1/students/" + bo.id + "/adjustment",
              {{"points", -15}, {"reason", "did less"}})
        .json();
    EXPECT_EQ(grade_of("ann")["score"], 100);
    EXPECT_EQ(grade_of("bo")["score"], 85);
    EXPECT_THAT(cy.get("/submissions/2"), Is(404));
    EXPECT_THAT(teacher.get("/assignments/1/similar"), Is(200, "No two"));
}

TEST_F(Teams, AWrongMoveCanBeUndone) {
    Caller cy = add("cy");
    submit(ann, right_sum);
    move("bo", "red");
    move("cy", "blue");
    move("ann", "red");
    EXPECT_EQ(grade_of("bo")["score"], 100);
    move("ann", "blue", false);
    EXPECT_EQ(grade_of("bo")["score"], 0);
    EXPECT_EQ(grade_of("cy")["score"], 100);
    EXPECT_THAT(teacher.get("/log"), Is(200, "from 100 to none"));
}

TEST_F(Teams, SomebodyWhoChangedTeamsGetsTheMarksOfTheAttemptThatCounts) {
    Caller cy = add("cy");
    const std::string problem = "/api/v1/assignments/1/problems/sum";
    teacher.post(problem + "/rubric", {{"points", 10}}).json();
    teacher.post(problem + "/rubric/items", {{"text", "Clear"}, {"points", 10}}).json();
    for (const char* login : {"ann", "bo"}) move(login, "red");
    submit(ann, half_right_sum);
    for (const char* login : {"bo", "cy"}) move(login, "blue");
    submit(cy, right_sum);
    teacher.post(problem + "/marking/2", {{"items", {1}}}).json();
    teacher.post(problem + "/marking/1").json();
    EXPECT_EQ(grade_of("ann")["score"], 50);
    EXPECT_EQ(grade_of("bo")["score"], 110);
    EXPECT_THAT(grade_of("bo")["flags"].dump(), HasSubstr("another of their teams"));
}

TEST_F(Teams, OneMembersExtensionIsLoggedForAll) {
    set({{"due", from_now(-hours(1))}, {"late_per_day", 10}}).json();
    for (const char* login : {"ann", "bo"}) move(login, "red");
    submit(ann, right_sum);
    const json granted =
        teacher.post("/api/v1/assignments/1/students/" + bo.id + "/extension", {{"extra_minutes", 600}})
            .json();
    EXPECT_THAT(column(granted["changes"], "person"), testing::Contains("ann"));
}

TEST_F(Teams, JoiningGivesNoExtraAttemptsAndEndsAtTheDueTime) {
    set({{"team_size", 2}, {"attempts", 1}}).json();
    for (Caller* student : {&ann, &bo}) submit(*student, half_right_sum);
    act(ann, "invite", "bo").json();
    EXPECT_THAT(act(bo, "accept", "ann"), Is(409, "more attempts"));
    set({{"attempts", 0}, {"due", from_now(-hours(1))}}).json();
    EXPECT_THAT(act(bo, "accept", "ann"), Is(403));
}

TEST_F(Teams, AChangeOfTeamLosesNobodysWorkAndLeaksNone) {
    Caller cy = add("cy");
    teacher.send_form("/api/v1/people/roster", {}, {{"r.csv", "id,team\nann,red\nbo,red\ncy,blue\n"}}).json();
    teacher.post("/api/v1/assignments/1/teams", {{"from_roster", true}}).json();
    submit(bo, half_right_sum);
    move("bo", "blue");
    EXPECT_EQ(grade_of("ann")["score"], 50);
    EXPECT_EQ(grade_of("bo")["score"], 50);
    EXPECT_THAT(cy.get("/submissions/1"), Is(404));
    submit(cy, right_sum);
    EXPECT_EQ(grade_of("ann")["score"], 50);
    EXPECT_EQ(grade_of("bo")["score"], 100);
    move("bo", "", false);
    EXPECT_EQ(grade_of("bo")["score"], 50);
    EXPECT_EQ(grade_of("cy")["score"], 100);
}

TEST_F(Teams, OneMarkAndOneMembersExtensionHoldForAll) {
    for (const char* login : {"ann", "bo"}) move(login, "red");
    set({{"due", from_now(-hours(1))}, {"late_per_day", 10}}).json();
    submit(ann, right_sum);
    EXPECT_EQ(grade_of("ann")["score"], 90);
    teacher.post("/api/v1/assignments/1/students/" + bo.id + "/extension", {{"until", from_now(hours(1))}})
        .json();
    teacher.post("/api/v1/assignments/1/problems/sum/rubric", {{"points", 5}, {"starts_full", true}}).json();
    EXPECT_EQ(teacher.get("/api/v1/assignments/1/problems/sum/marking").json()["attempts"].size(), 1U);
    teacher.post("/api/v1/assignments/1/problems/sum/marking/1").json();
    for (const char* login : {"ann", "bo"}) EXPECT_EQ(grade_of(login)["score"], 105);
}

}  // namespace
}  // namespace judge::test
