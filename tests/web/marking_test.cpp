#include <thread>

#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

/// 10 points beside the tests' 100. Item 1 takes 2 of them, and item 2 takes 5.
class Marking : public JudgeCourse {
protected:
    Marking() {
        teacher.post(problem + "/rubric", {{"points", 10}, {"starts_full", true}}).json();
        teacher.post(problem + "/rubric/items", {{"text", "POOR-NAMES"}, {"points", -2}}).json();
        teacher.post(problem + "/rubric/items", {{"text", "Repeats itself"}, {"points", -5}}).json();
    }

    std::string marking(int attempt) const { return problem + "/marking/" + std::to_string(attempt); }
    Answer mark(Caller& marker, int attempt, const std::vector<int>& items) {
        return marker.post(marking(attempt),
                           {{"items", items}, {"revision", marker.get(marking(attempt)).json()["revision"]}});
    }
    static json own_grade(Caller& student) {
        return student.get("/api/v1/assignments/1/grades").json()["students"][0];
    }

    const std::string problem = "/api/v1/assignments/1/problems/sum";
};

TEST_F(Marking, UnmarkedWorkIsBlankAndMarksStayHiddenUntilReleased) {
    submit(ann, half_right_sum);
    EXPECT_EQ(grade_of("ann")["score"], nullptr);
    EXPECT_THAT(grade_of("ann")["flags"], ElementsAre("sum: not marked yet"));
    EXPECT_EQ(grade_of("bo")["score"], 0);
    mark(teacher, 1, {1}).json();
    teacher.post(marking(1) + "/comments", {{"text", "LINE-NOTE"}, {"line", 1}, {"save", true}}).json();
    EXPECT_EQ(grade_of("ann")["score"], 58);
    EXPECT_EQ(grade_of("ann")["max_score"], 110);
    EXPECT_EQ(teacher.get(problem + "/marking").json()["saved_comments"], json({"LINE-NOTE"}));

    const auto seen = [&] {
        std::string all;
        for (const char* page : {"/", "/totals", "/assignments/1", "/assignments/1/problems/sum",
                                 "/submissions/1", "/api/v1/submissions/1", "/api/v1/assignments/1/grades"})
            all += ann.get(page).body;
        return all;
    };
    EXPECT_EQ(own_grade(ann)["score"], 50);
    EXPECT_EQ(ann.get("/api/v1/totals").json()["students"][0]["total"], 50);
    EXPECT_THAT(seen(), Not(testing::AnyOf(HasSubstr("POOR-NAMES"), HasSubstr("LINE-NOTE"),
                                           HasSubstr("new comment"))));
    set({{"release_marks", true}}).json();
    EXPECT_EQ(own_grade(ann)["score"], 58);
    EXPECT_THAT(seen(),
                AllOf(HasSubstr("POOR-NAMES"), HasSubstr("class=\"finding\">Teacher Example: LINE-NOTE"),
                      HasSubstr("new comment")));
}

TEST_F(Marking, ChangingAnItemChangesEverybodyWhoHasIt) {
    submit(ann, right_sum);
    submit(bo, right_sum);
    mark(teacher, 1, {1, 2}).json();
    mark(teacher, 2, {2}).json();
    const json preview =
        teacher.post(problem + "/rubric/items/1", {{"points", -20}, {"preview", true}}).json();
    EXPECT_THAT(column(preview["changes"], "text"), testing::Contains("sum: score: from 103 to 100"));
    EXPECT_EQ(grade_of("ann")["score"], 103);
    teacher.post(problem + "/rubric/items/2", {{"points", -1}}).json();
    EXPECT_EQ(grade_of("ann")["score"], 107);
    EXPECT_EQ(grade_of("bo")["score"], 109);
    teacher.post(problem + "/rubric/items/2", {{"remove", true}}).json();
    EXPECT_EQ(grade_of("bo")["score"], 110);
    EXPECT_THAT(mark(teacher, 2, {2}), Is(409, "rubric has changed"));

    set({{"due", from_now(-hours(1))}, {"late_per_day", 50}}).json();
    EXPECT_EQ(grade_of("bo")["score"], 55);
    teacher
        .post("/api/v1/assignments/1/students/" + bo.id + "/override",
              {{"problem", "sum"}, {"score", 90}, {"reason", "why"}})
        .json();
    EXPECT_EQ(grade_of("bo")["score"], 95);
}

TEST_F(Marking, ALateAttemptCountsOnlyIfItOutweighsThePenaltyOnTheMarksToo) {
    teacher.post(problem + "/rubric", {{"points", 900}}).json();
    teacher.post(problem + "/rubric/items/1", {{"points", -800}}).json();
    submit(ann, half_right_sum);
    const std::string due = from_now(1s);
    std::this_thread::sleep_for(2s);
    submit(ann, right_sum);
    set({{"due", due}, {"late_per_day", 10}}).json();
    mark(teacher, 1, {}).json();
    EXPECT_EQ(grade_of("ann")["score"], 950);
    EXPECT_THAT(grade_of("ann")["flags"], IsEmpty());
    mark(teacher, 1, {1}).json();
    EXPECT_EQ(grade_of("ann")["score"], 150);
    EXPECT_THAT(grade_of("ann")["flags"],
                ElementsAre("sum: another attempt would earn more with these marks"));
}

TEST_F(Marking, LateWorkThatEarnsOnlyMarksSpendsLateDays) {
    teacher.post("/api/v1/settings", {{"late_days", 3}}).json();
    set({{"due", from_now(-hours(1))}, {"late_per_day", 10}}).json();
    submit(ann, "print(0)");
    EXPECT_EQ(ann.get("/api/v1/totals").json()["students"][0]["late_days_used"], 1);
}

TEST_F(Marking, TwoMarkersNeverOverwriteEachOther) {
    Caller helper = add("helper", {"A"}, "assistant");
    submit(ann, right_sum);
    const json seen = helper.get(marking(1)).json()["revision"];
    mark(teacher, 1, {1}).json();
    EXPECT_THAT(helper.post(marking(1), {{"items", {2}}, {"revision", seen}}), Is(409, "teacher has marked"));
    EXPECT_THAT(helper.post(marking(1), {{"items", {2}}}), Is(409));
    EXPECT_EQ(grade_of("ann")["score"], 108);
    mark(helper, 1, {2}).json();
    EXPECT_THAT(teacher.get("/log"), Is(200, "sum: marks: from 8 (POOR-NAMES) to 5 (Repeats itself)"));
}

TEST_F(Marking, ANewerAttemptFlagsTheMarksEvenIfItCameWhileThePageWasOpen) {
    submit(ann, right_sum);
    const json seen = teacher.get(marking(1)).json()["revision"];
    submit(ann, half_right_sum);
    teacher.post(marking(1), {{"items", {1}}, {"revision", seen}}).json();
    EXPECT_THAT(grade_of("ann")["flags"], ElementsAre("sum: submission 2 came after the marking"));
    mark(teacher, 1, {1}).json();
    EXPECT_THAT(grade_of("ann")["flags"], IsEmpty());

    submit(ann, right_sum + "# tidied");
    EXPECT_EQ(grade_of("ann")["score"], 108);
    const json item = teacher.get(problem + "/marking").json()["attempts"][0];
    EXPECT_EQ(item["submission"], 3);
    EXPECT_EQ(item["state"], "outdated");
    mark(teacher, 3, {}).json();
    EXPECT_EQ(grade_of("ann")["score"], 110);
}

TEST_F(Marking, AShareLetsAnAssistantMarkItWithoutLearningWhoseItIs) {
    Caller first = add("first", {}, "assistant");
    Caller second = add("second", {}, "assistant");
    submit(ann, right_sum);
    submit(bo, right_sum);
    EXPECT_THAT(first.get(marking(1)), Is(404));
    set({{"hide_names", true}}).json();
    teacher.post(problem + "/shares", {{"markers", {"first", "second"}}}).json();
    std::set<int> dealt;
    for (Caller* marker : {&first, &second}) {
        const json share = marker->get(problem + "/marking").json()["attempts"];
        ASSERT_EQ(share.size(), 1U);
        const int attempt = share[0]["submission"];
        dealt.insert(attempt);
        const std::string shown = share.dump() + marker->get(marking(attempt).substr(7)).body;
        EXPECT_THAT(shown, AllOf(HasSubstr("Name hidden"), Not(testing::ContainsRegex("\\b(ann|bo)\\b"))));
        mark(*marker, attempt, {}).json();
        EXPECT_THAT(marker->get(marking(3 - attempt)), Is(404));
    }
    EXPECT_EQ(dealt.size(), 2U);
}

TEST_F(Marking, ThoseWhoFailInTheSameWayAreMarkedTogether) {
    Caller cy = add("cy");
    Caller di = add("di");
    for (Caller* student : {&ann, &bo, &cy}) submit(*student, half_right_sum + "#" + student->id);
    submit(di, "print(71234 if '6' in input() else 3)");
    ASSERT_EQ(grade_of("di")["problems"][0]["earned"], 50);
    EXPECT_EQ(teacher.get(marking(1)).json()["alike"], json({"2", "3"}));
    mark(teacher, 3, {}).json();
    const json saved = teacher.post(marking(1), {{"items", {2}}, {"alike", {2, 3, 4}}}).json();
    EXPECT_EQ(saved["others"], 1);
    EXPECT_EQ(saved["warnings"].size(), 1U);
    EXPECT_EQ(grade_of("bo")["score"], 55);
    EXPECT_EQ(grade_of("cy")["score"], 60);
    EXPECT_EQ(grade_of("di")["score"], nullptr);
}

using Appeals = JudgeCourse;

TEST_F(Appeals, AStudentAsksInTimeAndStaffAnswerBesideTheReplay) {
    const std::string ask = "/api/v1/assignments/1/problems/sum/appeals";
    const std::string appeal = "/api/v1/assignments/1/appeals/1";
    submit(ann, half_right_sum);
    EXPECT_THAT(ann.post(ask, {{"text", "Why?"}}), Is(403));
    set({{"appeals_until", from_now(hours(1))}}).json();
    EXPECT_EQ(ann.post(ask, {{"text", "Why?"}}).json()["id"], 1);
    EXPECT_EQ(ann.post(ask, {{"text", "Why?"}}).json()["id"], 1);
    EXPECT_THAT(ann.post(ask, {{"text", "And?"}}), Is(409));
    EXPECT_THAT(bo.get("/api/v1/appeals").json()["appeals"], IsEmpty());
    EXPECT_THAT(add("stranger", {"B"}, "assistant").get("/api/v1/appeals").json()["appeals"], IsEmpty());

    json seen;
    ASSERT_TRUE(eventually([&] { return !(seen = teacher.get(appeal).json())["replay"].is_null(); }));
    EXPECT_EQ(seen["replay_agrees"], true);
    EXPECT_THAT(ann.get("/api/v1/submissions/2"), Is(404));
    EXPECT_EQ(grade_of("ann")["problems"][0]["attempts"], 1);
    EXPECT_THAT(teacher.post(appeal, {{"text", "You are right."}, {"score", 700}}), Is(400));
    teacher.post(appeal, {{"text", "You are right."}, {"score", 70}}).json();
    EXPECT_THAT(teacher.post(appeal, {{"text", "No."}}), Is(409));
    EXPECT_EQ(grade_of("ann")["score"], 70);
    EXPECT_THAT(ann.get("/"), Is(200, "has been answered"));
    EXPECT_THAT(ann.get("/assignments/1/problems/sum"), Is(200, "You are right."));
    EXPECT_THAT(ann.get("/").body, Not(HasSubstr("has been answered")));
    EXPECT_THAT(teacher.get("/log").body,
                AllOf(HasSubstr("appeal: Why?"), HasSubstr("appeal: You are right.")));

    set({{"appeals_until", from_now(-hours(1))}}).json();
    EXPECT_THAT(bo.post(ask, {{"text", "Why?"}}), Is(403));
}

TEST_F(Appeals, AReplayReallyRunsTheProgramAgain) {
    set({{"appeals_until", from_now(hours(1))}, {"smallest_input", false}}).json();
    const json id = submit(ann, "import time\nprint(time.time_ns())")["id"];
    ann.post("/api/v1/assignments/1/problems/sum/appeals", {{"text", "Why?"}}).json();
    json replay;
    ASSERT_TRUE(eventually([&] {
        return !(replay = teacher.get("/api/v1/assignments/1/appeals/1").json()["replay"]).is_null();
    }));
    EXPECT_NE(replay["tests"][0]["message"], result_of(teacher, id)["result"]["tests"][0]["message"]);
}

}  // namespace
}  // namespace judge::test
