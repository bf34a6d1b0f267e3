#include <sys/socket.h>

#include "judge/common/os/unpack.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Grades : public JudgeCourse {
protected:
    Answer mark(Caller& marker, const Caller& student, const json& fields) {
        return marker.post("/api/v1/assignments/1/students/" + student.id + "/override", fields);
    }
    void extend(const Caller& student, const json& fields) {
        teacher.post("/api/v1/assignments/1/students/" + student.id + "/extension", fields).json();
    }
    json score(const std::string& login) { return grade_of(login)["score"]; }
};

TEST_F(Grades, TheBestOrTheLastAttemptCountsAndTriesAreFree) {
    set({{"attempts", 2}});
    EXPECT_EQ(submit(ann, half_right_sum, {{"try", "samples"}})["result"]["tests"].size(), 1);
    EXPECT_EQ(submit(ann, right_sum, {{"try", "input"}, {"input", "40 2"}})["result"]["tests"][0]["actual"],
              "42\n");
    EXPECT_EQ(score("ann"), 0);
    EXPECT_EQ(submit(ann, right_sum)["verdict"], "AC");
    EXPECT_EQ(submit(ann, half_right_sum)["score"], 50);
    EXPECT_THAT(send(ann, right_sum), Is(403, "all your attempts"));
    EXPECT_EQ(score("ann"), 100);
    set({{"last_counts", true}});
    EXPECT_EQ(score("ann"), 50);
}

TEST_F(Grades, TheServerAndTheCommandLineGiveAClassTheSameCsv) {
    const std::string week =
        "format: 1\nproblems: [{problem: sum.yaml, points: 30}]\ndue: " + from_now(-hours(30)) +
        "\nlate: {per_day: 10%}\nextensions: [{student: ann, until: " + from_now(-hours(1)) +
        "}]\nadjustments: [{student: bo, problem: sum, add: 2.5, reason: style}, {student: di, set: 7, "
        "reason: ill}]\n";
    assign({{"week.yaml", week}, {"sum.yaml", sum_problem}});
    add("cy", {"A"});
    add("di", {"B"});
    submit(ann, right_sum);
    submit(bo, half_right_sum);

    write("sum.yaml", sum_problem);
    write("class/ann.py", right_sum);
    write("class/bo.py", half_right_sum);
    const Reply graded =
        judge({"grade", write("week.yaml", week), "class", "--out", "graded", "--roster",
               write("roster.csv", "id,section\nann,A\nbo,B\ncy,A\ndi,B\n"), "--times",
               write("times.csv", "id,time\nann," + from_now({}) + "\nbo," + from_now({}) + "\n")});
    ASSERT_EQ(graded.exit_status, 0) << graded.all();
    EXPECT_EQ(teacher.get("/assignments/2/grades.csv").body, read("graded/grades.csv"));
    EXPECT_THAT(column(teacher.get("/api/v1/assignments/2/grades").json()["students"], "score"),
                ElementsAre("27", "14.5", "0", "7"));
}

TEST_F(Grades, TheResultPageShowsWarningsBesideAFailure) {
    for (const json& kind : {json::object(), json{{"try", "samples"}}, json{{"try", "input"}}}) {
        const json sent = submit(ann, "x = 1\nprint(x is 1, 1 / 0)", kind);
        EXPECT_THAT(ann.get("/submissions/" + sent["id"].dump()), Is(200, "SyntaxWarning")) << kind;
    }
}

TEST_F(Grades, SendingTheSameFormTwiceIsOneAttempt) {
    EXPECT_EQ(send(ann, right_sum, {{"once", "k"}}).json()["id"],
              send(ann, right_sum, {{"once", "k"}}).json()["id"]);
    send(ann, half_right_sum, {{"once", "k"}});
    send(ann, right_sum, {{"once", "k"}});
    EXPECT_EQ(grade_of("ann")["problems"][0]["attempts"], 3);
}

TEST_F(Grades, PenaltiesFollowTheDeadlineAndTheLaterOfItAndAnExtension) {
    submit(ann, right_sum);
    submit(bo, right_sum);
    set({{"due", from_now(-hours(30))}, {"late_per_day", 10}, {"late_cap", 25}}).json();
    EXPECT_EQ(score("ann"), 80);
    extend(ann, {{"until", from_now(-hours(1))}});
    EXPECT_EQ(score("ann"), 90);
    EXPECT_EQ(score("bo"), 80);
    set({{"due", from_now(-hours(300))}});
    EXPECT_EQ(score("bo"), 75);
    set({{"due", from_now(hours(1))}});
    EXPECT_EQ(score("ann"), 100);
    EXPECT_THAT(teacher.get("/log").body,
                AllOf(HasSubstr("extension until"), HasSubstr("to 10% a day up to 25%")));
}

TEST_F(Grades, LatenessGoesByTheLastByteOfTheUpload) {
    const std::string body =
        json{{"assignment", 1}, {"problem", "sum"}, {"language", "python"}, {"source", right_sum}}.dump();
    const os::Fd socket = connect_to(url);
    socket.write(
        "POST /api/v1/submissions HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nAuthorization: "
        "Bearer " +
        access({"token", "ann"}) + "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" +
        body.substr(0, body.size() - 1));
    const std::string due = from_now(1s);
    set({{"due", due}, {"late_per_day", 10}}).json();
    eventually([&] { return from_now(0s) > due; });
    socket.write("}");
    char first = 0;
    ASSERT_EQ(recv(socket.get(), &first, 1, 0), 1);
    EXPECT_EQ(result_of(ann, 1)["score"], 90);
}

TEST_F(Grades, UnfitSettingsAreRefusedWhole) {
    EXPECT_THAT(set({{"due", "2027-11-07 01:30 America/New_York"}, {"attempts", 3}}), Is(400, "clock"));
    EXPECT_THAT(set({{"due", "2027-03-14 02:30"}, {"time_zone", "America/New_York"}}), Is(400, "clock"));
    EXPECT_THAT(set({{"due", "2027-03-14 23:59"}}), Is(400, "no time zone"));
    EXPECT_THAT(set({{"due", from_now(hours(2))}, {"closes", from_now(hours(1))}}), Is(400, "closes before"));
    EXPECT_THAT(set({{"atempts", 3}}), Is(400, "did you mean 'attempts'"));
    EXPECT_THAT(set({{"one_device", true}}), Is(400, "needs an opening and a closing time"));
    EXPECT_THAT(set({{"published", "yes please"}}), Is(400, "true or false"));
    EXPECT_EQ(ann.get("/api/v1/assignments/1").json()["attempts"], 0);
}

TEST_F(Grades, AnOverrideSurvivesARegradeAndAResubmission) {
    submit(ann, half_right_sum);
    EXPECT_THAT(mark(teacher, ann, {{"problem", "sum"}, {"score", 70}}), Is(400, "reason"));
    EXPECT_THAT(mark(teacher, ann, {{"problem", "sum"}, {"score", 101}, {"reason", "why"}}),
                Is(400, "from 0 to 100"));
    mark(teacher, ann, {{"problem", "sum"}, {"score", 70}, {"reason", "a small slip"}}).json();
    teacher.post("/api/v1/assignments/1/regrade").json();
    submit(ann, half_right_sum);
    result_of(ann, 1);
    EXPECT_THAT(grade_of("ann")["flags"], IsEmpty());
    submit(ann, right_sum);
    EXPECT_EQ(score("ann"), 70);
    EXPECT_THAT(grade_of("ann")["flags"].dump(), HasSubstr("after the override and earns more: 100"));
    mark(teacher, ann, {{"problem", "sum"}, {"remove", true}, {"reason", "solved since"}}).json();
    EXPECT_EQ(score("ann"), 100);
    EXPECT_THAT(teacher.get("/log").body, HasSubstr("override, from 50 to 70: a small slip"));
}

TEST_F(Grades, AnOverrideIsFlaggedOnceTheAttemptHasComeToEarnMore) {
    set({{"due", from_now(-hours(100))}, {"late_per_day", 10}}).json();
    submit(ann, right_sum);
    submit(bo, right_sum);
    for (const Caller* student : {&ann, &bo})
        mark(teacher, *student, {{"problem", "sum"}, {"score", 40}, {"reason", "copied in part"}}).json();
    extend(ann, {{"until", from_now(hours(1))}});
    EXPECT_THAT(grade_of("ann")["flags"].dump(), HasSubstr("has come to earn more than the override: 100"));
    EXPECT_THAT(grade_of("bo")["flags"], IsEmpty());
}

TEST_F(Grades, AMendedTestRegradesAndAFaultyVersionChangesNothing) {
    submit(ann, half_right_sum);
    const json refused = upload({{"sum.yaml", sum_problem + "reference: r.py"}, {"r.py", "print(0)"}}, true);
    EXPECT_EQ(refused["state"], "refused");
    EXPECT_EQ(submit(bo, right_sum)["score"], 100);
    EXPECT_EQ(
        upload({{"sum (1).yaml", replace_all(sum_problem, "61234 10000, output: 71234", "6 1, output: 7")}},
               true)["state"],
        "verified");
    EXPECT_EQ(result_of(ann, 1)["score"], 100);
    EXPECT_THAT(teacher.get("/log").body, HasSubstr("from WA 50 to AC 100"));
    EXPECT_THAT(teacher.send_form("/assignments/1/delete", {{"sure", "1"}}), Is(409, "cannot be deleted"));
}

TEST_F(Grades, TheGradebooksAreThoseThatGradeWrites) {
    const std::string sheet =
        "Student,ID,SIS User ID,SIS Login ID,Section,Sum (7)\nPoints "
        "Possible,,,,,100\nAnn,1,ann,ann,A,\nBo,2,bo,bo,B,\n";
    write("sheet.csv", sheet);
    write("roster.csv", "id,name,section\nann,Ann,A\nbo,Bo,B\n");
    teacher.send_form("/api/v1/people/roster", {}, {{"roster.csv", read("roster.csv")}}).json();
    submit(ann, half_right_sum);
    write("in/ann/sum.py", half_right_sum);
    ASSERT_EQ(judge({"grade", write("sum.yaml", sum_problem), "in", "--out", "out", "--roster", "roster.csv",
                     "--sheet", "sheet.csv"})
                  .exit_status,
              0);

    EXPECT_EQ(teacher.get("/assignments/1/grades.csv").body, read("out/grades.csv"));
    EXPECT_EQ(teacher.send_form("/api/v1/assignments/1/sheet", {}, {{"sheet.csv", sheet}}).body,
              read("out/upload.csv"));
    const auto report =
        os::unpack(write("report.zip", teacher.get("/assignments/1/report.zip").body), 10_MiB);
    EXPECT_THAT(os::user_files_below(report->path(), 99),
                testing::IsSupersetOf({"feedback/ann.html", "grades.csv", "index.html", "results.json"}));
}

TEST_F(Grades, ARosterGivesTheSamePeopleHoweverItIsSaved) {
    const std::string roster = "학번,이름,분반\n0007,가나,A\n0008,다라,B\n";
    EXPECT_EQ(
        teacher.send_form("/api/v1/people/roster", {}, {{"명단.csv", encoded_as("CP949", with_crlf(roster))}})
            .json()["added"],
        2);
    EXPECT_EQ(grade_of("0007")["name"], "가나");
    for (const std::string& saved : {"\xEF\xBB\xBF" + roster, replace_all(roster, ",", ";"),
                                     "1학기 명단\n" + roster, replace_all(roster, "000", "")})
        EXPECT_EQ(
            teacher.send_form("/api/v1/people/roster", {}, {{"r.csv", saved}}).json().value("added", -1), 0)
            << saved;
    EXPECT_THAT(teacher.send_form("/people/links", {}).body,
                AllOf(HasSubstr("0008,다라,B," + url + "/link/"), Not(HasSubstr("ann"))));
}

TEST_F(Grades, TheSmallestFailingInputIsShownWhereTheTeacherAllowsIt) {
    assign({{"sum.yaml", sum_problem + "input: [{line: {a: 0..99999, b: 0..99999}}]\nreference: r.py"},
            {"r.py", right_sum}});
    const json failed = submit(ann, "print(min(9, sum(map(int, input().split()))))");
    EXPECT_THAT(failed["smallest_input"].dump(), HasSubstr("\"expected\":\"10\\n\""));
    EXPECT_THAT(ann.get("/submissions/1?lang=ko").body, HasSubstr("가장 작은 입력"));
    set({{"smallest_input", false}});
    EXPECT_EQ(result_of(ann, 1)["smallest_input"], nullptr);
    EXPECT_THAT(ann.get("/submissions/1").body, Not(HasSubstr("가장 작은 입력")));
}

TEST_F(Grades, AnAssignmentMayBarTheLanguageOfTheReference) {
    assign({{"a.yaml", "format: 1\nproblems: [{problem: sum.yaml, languages: [c]}]"},
            {"sum.yaml", sum_problem + "reference: r.py"},
            {"r.py", right_sum}});
    EXPECT_EQ(teacher.get("/api/v1/assignments/2").json()["upload"]["version"], 1);
    EXPECT_THAT(send(ann, right_sum), Is(400, "takes only: C"));
    EXPECT_EQ(submit(ann, sum_in_c, {{"language", "c"}})["verdict"], "AC");
}

TEST_F(Grades, OutputsAreHandedInAsFiles) {
    assign({{"sum.yaml",
             "format: 1\noutput_only: true\ntests: [{name: a, input: 1 2, output: 3}, {name: b, input: 2 2, "
             "output: 4}]"}});
    const std::string page = "/assignments/2/problems/sum";
    EXPECT_THAT(ann.get(page + "/files/1"), Is(200, "2 2"));
    EXPECT_THAT(ann.send_form(page, {}, {{"work.pdf", "%PDF-1.7"}}), Is(400, "takes the outputs themselves"));
    ann.send_form(page, {}, {{"all.zip", zip_of({{"a.out", "3\r\n"}, {"b.out", "5"}})}});
    EXPECT_EQ(result_of(ann, 1)["score"], 50);
}

TEST_F(Grades, SectionsHaveTheirOwnTimes) {
    set({{"closes", from_now(-hours(1))}, {"closes:B", from_now(hours(1))}}).json();
    EXPECT_THAT(send(ann, right_sum), Is(403, "has closed"));
    EXPECT_THAT(send(bo, right_sum), Is(201));
    extend(ann, {{"extra_minutes", 90}});
    EXPECT_THAT(send(ann, right_sum), Is(201));
    set({{"opens:B", from_now(600s)}}).json();
    EXPECT_THAT(bo.get("/assignments/1"), Is(404));
}

TEST_F(Grades, MovingToAnotherSectionMakesNoEarlierWorkLate) {
    set({{"due", from_now(-hours(1))}, {"due:B", from_now(hours(1))}, {"late_per_day", 10}}).json();
    EXPECT_EQ(submit(ann, right_sum)["score"], 90);
    submit(bo, right_sum);
    teacher.post("/api/v1/people/" + ann.id, {{"sections", "B"}}).json();
    teacher.post("/api/v1/people/" + bo.id, {{"sections", "A"}}).json();
    EXPECT_EQ(score("ann"), 100);
    EXPECT_EQ(score("bo"), 100);
}

TEST_F(Grades, TestsAreReleasedOnlyOnceEverySectionHasClosed) {
    submit(ann, half_right_sum);
    set({{"release_tests", true}, {"closes", from_now(-hours(1))}, {"closes:B", from_now(hours(1))}}).json();
    EXPECT_THAT(ann.get("/submissions/1").body, Not(HasSubstr(">71234<")));
    set({{"closes:B", nullptr}}).json();
    EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr(">71234<"));
}

TEST_F(Grades, OverridesGiveWayToTheAssignmentsFile) {
    Caller helper = add("helper", {"A", "B"}, "assistant");
    mark(helper, ann, {{"problem", "sum"}, {"score", 70}, {"reason", "nearly"}}).json();
    upload({{"sum.yaml", sum_problem},
            {"a.yaml",
             "format: 1\nproblems: [{problem: sum.yaml, points: 40}]\nadjustments: [{student: bo, problem: "
             "sum, set: 0, reason: copied}]"}},
           true);
    EXPECT_EQ(score("ann"), 40);
    EXPECT_THAT(grade_of("ann")["flags"].dump(), HasSubstr("more than the problem is now worth"));
    EXPECT_THAT(mark(helper, bo, {{"problem", "sum"}, {"score", 40}, {"reason", "fine"}}), Is(403));
    extend(ann, {{"extra_minutes", 5}, {"reason", "override approved, hospital"}});
    EXPECT_THAT(helper.get("/assignments/1/students/" + ann.id).body, Not(HasSubstr("hospital")));
}

TEST_F(Grades, AnAssistantMarksTheirSectionUnderTheirOwnName) {
    Caller helper = add("helper", {"A"}, "assistant");
    submit(ann, half_right_sum);
    EXPECT_THAT(column(helper.get("/api/v1/assignments/1/grades").json()["students"], "id"),
                ElementsAre("ann"));
    mark(helper, ann, {{"problem", "sum"}, {"score", 60}, {"reason", "nearly"}}).json();
    helper.post("/api/v1/submissions/1/comments", {{"text", "Mind the large sums."}}).json();
    EXPECT_THAT(ann.get("/assignments/1").body, HasSubstr("nearly (helper)"));
    EXPECT_EQ(result_of(ann, 1)["comments"][0]["author"], "helper");
    mark(teacher, ann, {{"problem", "sum"}, {"score", 55}, {"reason", "the rubric"}}).json();
    EXPECT_THAT(mark(helper, ann, {{"problem", "sum"}, {"score", 60}, {"reason", "again"}}), Is(403));
    EXPECT_THAT(helper.post("/api/v1/people/" + teacher.id + "/link"), Is(404));
}

}  // namespace
}  // namespace judge::test
