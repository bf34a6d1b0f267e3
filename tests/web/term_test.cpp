#include "judge/common/os/unpack.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Terms : public JudgeCourse {
protected:
    static json own_term(Caller& student) { return student.get("/api/v1/totals").json()["students"][0]; }

    /// Downloads the newest assignment, and returns each student's score by the command line and by the
    /// server.
    std::pair<Strings, Strings> regraded(int id) {
        write("all.zip", teacher.get("/api/v1/assignments/" + std::to_string(id) + "/submissions.zip").body);
        const auto folder = os::unpack(path("all.zip"), 1_GiB);
        const Reply reply =
            judge({"grade", folder->path() + "/assignment.yaml", folder->path() + "/submissions", "--out",
                   "graded" + std::to_string(id), "--json", "--no-smallest"});
        EXPECT_EQ(reply.exit_status, 0) << reply.errors << reply.output;
        const auto scores = [](const json& document) {
            Strings lines;
            for (const json& student : document["students"])
                lines.push_back(student["id"].dump() + " " + student["score"].dump());
            std::ranges::sort(lines);
            return lines;
        };
        return {scores(json::parse(read("graded" + std::to_string(id) + "/results.json"))),
                scores(teacher.get("/api/v1/assignments/" + std::to_string(id) + "/grades").json())};
    }
};

TEST_F(Terms, TheTotalWeighsCategoriesAndDropsTheLowest) {
    teacher.post("/api/v1/categories", {{"name", "Homework"}, {"weight", 40}, {"drop", 1}}).json();
    teacher.post("/api/v1/categories", {{"name", "Exam"}, {"weight", 60}}).json();
    EXPECT_THAT(teacher.get("/api/v1/totals").json()["warnings"].dump(), HasSubstr("in no category"));
    set({{"category", "Homework"}}).json();
    for (const auto& [weight, source] : {std::pair(1, right_sum), {3, half_right_sum}}) {
        assign();
        set({{"category", "Homework"}, {"weight", weight}}).json();
        submit(ann, source);
    }
    assign();
    set({{"category", "Exam"}, {"due", from_now(hours(1))}}).json();
    EXPECT_THAT(column(own_term(ann)["scores"], "state"),
                ElementsAre("dropped", "counted", "counted", "upcoming"));
    EXPECT_EQ(own_term(ann)["total"], 62.5);
    submit(ann, right_sum);
    EXPECT_EQ(own_term(ann)["total"], 85);
    EXPECT_EQ(ann.get("/api/v1/totals").json()["students"].size(), 1U);
    EXPECT_THAT(teacher.get("/totals.csv").body, HasSubstr("ann,,0,100,50,100,85,100,"));
    EXPECT_THAT(
        teacher.send_form("/api/v1/totals/sheet", {{"column", "Term"}}, {{"s.csv", "id,Term\nann,\nbo,\n"}})
            .body,
        HasSubstr("ann,85\nbo,0\n"));

    set({{"opens", from_now(-hours(1))}, {"closes", from_now(hours(1))}, {"withhold_results", true}}).json();
    EXPECT_EQ(own_term(ann)["total"], 62.5);
    teacher.post("/api/v1/assignments/2/problems/sum/rubric", {{"points", 5}}).json();
    EXPECT_EQ(teacher.get("/api/v1/totals").json()["students"][0]["total"], nullptr);
    set({{"published", false}}).json();
    EXPECT_THAT(teacher.get("/api/v1/totals").json()["warnings"].dump(),
                AllOf(HasSubstr("is not published"), HasSubstr("not marked yet")));
}

TEST_F(Terms, WhatIsDroppedIsWhatHelpsMost) {
    teacher.post("/api/v1/categories", {{"name", ""}, {"weight", 100}, {"drop", 1}}).json();
    submit(ann, right_sum);
    for (const auto& [weight, source] : {std::pair(900, half_right_sum), {25, std::string("print(0)")}}) {
        assign();
        set({{"weight", weight}}).json();
        submit(ann, source);
    }
    EXPECT_THAT(column(own_term(ann)["scores"], "state"), ElementsAre("counted", "dropped", "counted"));
    EXPECT_EQ(own_term(ann)["total"], 80);
}

TEST_F(Terms, LateDaysGoToTheFirstDueAndEveryPageAgrees) {
    teacher.post("/api/v1/settings", {{"late_days", 3}}).json();
    set({{"due", from_now(-hours(30))}, {"late_per_day", 10}}).json();
    submit(ann, right_sum);
    EXPECT_EQ(grade_of("ann")["score"], 100);
    assign();
    set({{"due", from_now(-hours(40))}, {"late_per_day", 10}}).json();
    submit(bo, "print(0)");
    EXPECT_EQ(own_term(bo)["late_days_used"], 0);
    submit(ann, right_sum);
    EXPECT_THAT(column(own_term(ann)["scores"], "score"), ElementsAre("90", "100"));
    EXPECT_EQ(own_term(ann)["late_days_used"], 3);
    EXPECT_EQ(ann.get("/api/v1/submissions/1").json()["score"], 90);
    EXPECT_EQ(teacher.get("/api/v1/assignments/1/grades").json()["students"][0]["score"], 90);

    const json preview = teacher.post("/api/v1/settings", {{"late_days", 1}, {"preview", true}}).json();
    EXPECT_THAT(column(preview["changes"], "text"),
                testing::IsSupersetOf({"sum: score: from 90 to 80", "sum: score: from 100 to 90"}));
    set({{"late_days", false}}).json();
    EXPECT_THAT(column(own_term(ann)["scores"], "score"), ElementsAre("100", "80"));
}

TEST_F(Terms, TheCommandLineGradesADownloadToTheSameScores) {
    submit(ann, half_right_sum);
    EXPECT_THAT(regraded(1).first, ElementsAre("\"ann\" 50", "\"bo\" 0"));

    assign(
        {{"week.zip", zip_of({{"w/a.yaml",
                               "format: 1\nseed: '#1'\nlanguages: [python, c]\nadjustments: [{student: bo, "
                               "add: 2, reason: x}]\n"
                               "problems: [{problem: p/sum.yaml, points: 60, files: [never*]}, {problem: "
                               "middle-number, points: 7}]"},
                              {"w/p/sum.yaml",
                               sum_problem + "input: [{line: {a: 0..99999, b: 0..99999}}]\nreference: r.py"},
                              {"w/p/r.py", right_sum}})}});
    Caller odd = add("김/한글", {"B"});
    Caller di = add("di");
    Caller ed = add("ed");
    const std::string a = "/api/v1/assignments/2";
    teacher.post("/api/v1/settings", {{"late_days", 1}}).json();
    set({{"time_zone", "Asia/Seoul"},
         {"due", from_now(-hours(60))},
         {"due:B", from_now(-hours(30))},
         {"late_per_day", 7.5}})
        .json();
    for (const char* login : {"di", "ed"})
        teacher.post(a + "/teams", {{"login", login}, {"team", "red"}}).json();
    teacher.post(a + "/students/" + ed.id + "/extension", {{"until", from_now(hours(1))}}).json();
    for (Caller* student : {&ann, &bo, &odd, &di}) submit(*student, half_right_sum);
    submit(ann, "print(3)");
    submit(bo, "print(5)", {{"problem", "middle-number"}});
    teacher
        .post(a + "/students/" + odd.id + "/override",
              {{"problem", "middle-number"}, {"score", 3}, {"reason", "a: \"b\""}})
        .json();
    teacher.post(a + "/students/" + di.id + "/adjustment", {{"points", -1.5}, {"reason", "x"}}).json();
    teacher.post(a + "/problems/sum/rubric", {{"points", 9}, {"starts_full", true}}).json();
    const json queue = teacher.get(a + "/problems/sum/marking").json();
    for (const json& item : queue["attempts"])
        teacher.post(a + "/problems/sum/marking/" + item["submission"].dump()).json();
    const auto [by_command, by_server] = regraded(2);
    EXPECT_EQ(by_command, by_server);
    EXPECT_EQ(by_server.size(), 5U);
}

}  // namespace
}  // namespace judge::test
