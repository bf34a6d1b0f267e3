#include "judge/common/os/unpack.hpp"
#include "tests/web/fixture.hpp"
#include "tests/web/forms.hpp"

namespace judge::test {
namespace {

const std::string settings = "/assignments/1/settings";
const std::string march = "2090-03-14 23:59 Asia/Seoul";

class Changes : public JudgeCourse {
protected:
    static NamedTexts week(const std::string& more, int points = 100) {
        return {{"week.yaml", "format: 1\nproblems: [{problem: sum.yaml, points: " + std::to_string(points) +
                                  "}]\n" + more},
                {"sum.yaml", sum_problem}};
    }
    json assignment() { return teacher.get("/api/v1/assignments/1").json(); }
    Form form(const std::string& page, const std::string& action = "") {
        return {teacher.get(page), action.empty() ? page : action};
    }
    std::string log() { return teacher.get("/log").body; }
    std::string extension_of(const Caller& student) {
        return "/api/v1/assignments/1/students/" + student.id + "/extension";
    }
};

TEST_F(Changes, AStaleFormChangesOnlyWhatItsAuthorChanged) {
    const Form opened = form(settings);
    set({{"due", march}, {"late_per_day", 10}}).json();
    EXPECT_THAT(opened.send(teacher, {{"attempts", "5"}}), Is(303));
    EXPECT_EQ(assignment()["attempts"], 5);
    EXPECT_EQ(assignment()["due"], "2090-03-14T14:59:59Z");

    const Answer refused = opened.send(teacher, {{"late_per_day", "20"}});
    EXPECT_THAT(refused, Is(409, "late_per_day"));
    Form again(refused, settings);
    EXPECT_EQ(again.fields["late_per_day"], "20");
    EXPECT_EQ(again.fields["due"], march);
    EXPECT_THAT(again.send(teacher, {{"preview", ""}}), Is(303));
    EXPECT_EQ(form(settings).fields["late_per_day"], "20");
}

TEST_F(Changes, SoDoesThatOfAPersonOrAStudentsTimes) {
    const std::string student = "/assignments/1/students/" + ann.id;
    const Form person = form("/people/" + ann.id);
    const Form times = form(student, student + "/extension");
    const Form score = form(student, student + "/override");
    teacher.post("/api/v1/people/" + ann.id, {{"sections", "B"}}).json();
    teacher.post(extension_of(ann), {{"until", march}}).json();
    teacher.post("/api/v1" + student + "/override", {{"problem", "sum"}, {"score", 5}, {"reason", "a"}})
        .json();

    EXPECT_THAT(person.send(teacher, {{"name", "Ann Example"}, {"preview", ""}}), Is(303));
    EXPECT_THAT(times.send(teacher, {{"extra_minutes", "5"}}), Is(303));
    EXPECT_THAT(score.send(teacher, {{"score", "9"}, {"reason", "b"}}), Is(409, "has changed"));
    const json grade = grade_of("ann");
    EXPECT_EQ(grade["section"], "B");
    EXPECT_EQ(grade["extension"]["until"], "2090-03-14T14:59:59Z");
    EXPECT_EQ(grade["extension"]["extra_minutes"], 5);
    EXPECT_EQ(grade["score"], 5);
}

TEST_F(Changes, CorrectingTheZoneReadsTheFormsTimesInIt) {
    set({{"time_zone", "Europe/London"}, {"due", "2090-01-14 23:59"}}).json();
    form(settings).send(teacher, {{"time_zone", "Asia/Seoul"}, {"preview", ""}});
    EXPECT_EQ(assignment()["due"], "2090-01-14T14:59:59Z");
}

TEST_F(Changes, APagePreviewsTimesAndEveryScoreThatTheyMove) {
    submit(ann, right_sum);
    const Answer preview =
        form(settings).send(teacher, {{"due", from_now(-hours(1))}, {"late_per_day", "10"}});
    EXPECT_THAT(preview, AllOf(Is(200, "due: from none to"), Is(200, "sum: score: from 100 to 90")));
    EXPECT_EQ(grade_of("ann")["score"], 100);
    EXPECT_THAT(log(), Not(HasSubstr("due:")));

    EXPECT_THAT(Form(preview, settings).send(teacher), Is(303));
    EXPECT_EQ(grade_of("ann")["score"], 90);
    EXPECT_THAT(log(), testing::ContainsRegex(
                           "teacher</td><td><a[^>]*>ann</a></td><td>Sum</td><td>sum: score: from 100 to 90"));
}

TEST_F(Changes, ACallAppliesAtOnceUnlessItIsAPreviewOrOfAnOldRevision) {
    const json revision = assignment()["revision"];
    const json previewed = set({{"attempts", 3}, {"preview", true}}).json();
    EXPECT_EQ(previewed["applied"], false);
    EXPECT_THAT(column(previewed["changes"], "text"), ElementsAre("attempts: from any number to 3"));
    EXPECT_EQ(assignment()["attempts"], 0);
    EXPECT_EQ(set({{"attempts", 3}, {"revision", revision}}).json()["changes"], previewed["changes"]);
    EXPECT_THAT(set({{"due", march}, {"revision", revision}}), Is(409, "attempts"));
    EXPECT_THAT(send(ann, right_sum, {{"preview", true}}), Is(400, "no preview"));
}

TEST_F(Changes, AnUnknownFieldIsNamedAndErasesNothing) {
    teacher.post(extension_of(ann), {{"until", march}, {"extra_minutes", 5}, {"reason", "ill"}}).json();
    const json granted = grade_of("ann")["extension"];
    const json answer = teacher.post(extension_of(ann), {{"untill", march}}).json();
    EXPECT_EQ(answer["unknown_fields"], json{"untill"});
    EXPECT_THAT(answer["warnings"][0], HasSubstr("did you mean 'until'"));
    teacher.post(extension_of(ann), {{"reason", "ill"}}).json();
    Caller script = Caller::bearing(url, access({"token", "teacher"}));
    EXPECT_THAT(script.send(extension_of(ann), "text/plain", R"({"reason": "ill"})"),
                Is(400, "Content-Type"));
    script.send(extension_of(ann), "application/x-www-form-urlencoded", R"({"reason": "ill"})");
    EXPECT_EQ(grade_of("ann")["extension"], granted);
    EXPECT_THAT(teacher.post(extension_of(ann), {{"extra_minutes", 9}, {"preveiw", true}}),
                Is(400, "preveiw"));
    EXPECT_THAT(teacher.get("/api/v1/submissions?studnet=ann"), Is(200, "studnet"));
    EXPECT_THAT(teacher.post("/api/v1/people", {{"logn", "cy"}}), Is(400, "logn"));

    teacher.post(extension_of(ann)).json();
    EXPECT_EQ(grade_of("ann")["extension"]["until"], nullptr);
}

TEST_F(Changes, AVersionKeepsWhatItDoesNotStateAndSaysWhatItChanges) {
    const std::string stated = "due: 2090-03-07 23:59 Asia/Seoul\nlate: {per_day: 10%}\n";
    upload(week(stated, 40), true);
    set({{"due", march}, {"late_per_day", 20}}).json();
    EXPECT_THAT(upload(week("", 40), true)["report"], HasSubstr("sets no 'due'"));
    EXPECT_THAT(upload(week(stated, 40), true)["report"], HasSubstr("'due' is as in an earlier version"));
    EXPECT_THAT(upload({{"sum.yaml", sum_problem}}, true)["report"], HasSubstr("no assignment file"));
    EXPECT_EQ(assignment()["due"], "2090-03-14T14:59:59Z");
    EXPECT_EQ(assignment()["problems"][0]["points"], 40);
    EXPECT_EQ(form(settings).fields["late_per_day"], "20");

    EXPECT_THAT(
        upload(week("due: 2090-03-08 23:59 Asia/Seoul\nextensions: [{student: cy, until: " + march + "}]"),
               true)["report"],
        AllOf(HasSubstr("points of sum: from 40 to 100"), HasSubstr("due: from 2090-03-14 23:59:59"),
              HasSubstr("'cy', which is no student's")));
}

TEST_F(Changes, ADefaultIsNotStatedAndAnInheritedValueIsNotRestored) {
    upload(week("due: 2090-03-07 23:59 Asia/Seoul\nlate: {per_day: 10%, cap: 30%}\nfeedback: "
                "{smallest_input: false}"),
           true);
    upload(week(""), true);
    upload(week("due: " + march + "\nlate: {per_day: 0%}"), true);
    teacher.post("/api/v1/assignments/1/versions/3/use").json();
    Form now = form(settings);
    EXPECT_EQ(now.fields["due"], march);
    EXPECT_EQ(now.fields["late_per_day"], "0");
    EXPECT_EQ(now.fields["late_cap"], "30");
    EXPECT_EQ(now.fields["smallest_input"], "0");
}

TEST_F(Changes, ReleasingTheTestsIsPreviewed) {
    EXPECT_THAT(form(settings).send(teacher, {{"release_tests", "1"}}), Is(200, "released at once"));
    EXPECT_EQ(form(settings).fields["release_tests"], "0");
}

TEST_F(Changes, MoreTimeAfterTheTestsWereReleasedIsWarnedOf) {
    set({{"release_tests", true}, {"closes", from_now(-hours(1))}}).json();
    EXPECT_THAT(teacher.post(extension_of(ann), {{"until", march}}), Is(200, "could already read"));
    EXPECT_THAT(teacher.post(extension_of(bo), {{"until", march}}), Not(Is(200, "could already read")));
}

TEST_F(Changes, AnOverrideThatIsConfirmedTwiceIsMadeOnce) {
    const std::string student = "/assignments/1/students/" + ann.id;
    const Form confirmation(form(student, student + "/override")
                                .send(teacher, {{"score", "9"}, {"reason", "b"}, {"preview", "1"}}),
                            student + "/override");
    for (int click = 0; click < 2; ++click) EXPECT_THAT(confirmation.send(teacher), Is(303));
    EXPECT_THAT(Regex("(override, from)").captures(log()), testing::SizeIs(1));
}

TEST_F(Changes, FromAPageAVersionThatChangesPointsWaitsAndAnyCanBeRestored) {
    submit(ann, right_sum);
    const Form stale = form(settings, "/assignments/1/files");
    stale.send(teacher, {}, week("", 40));
    ASSERT_TRUE(eventually([&] { return assignment()["upload"]["state"] == "verified"; }, 120s));
    EXPECT_EQ(assignment()["upload"]["in_use"], false);
    EXPECT_THAT(stale.send(teacher, {}, week("")), Is(409, "has changed"));

    const auto use = [&](const std::string& version, const std::string& words) {
        const std::string action = "/assignments/1/versions/" + version + "/use";
        const Answer preview = form(settings, action).send(teacher);
        EXPECT_THAT(preview, Is(200, words));
        Form(preview, action).send(teacher);
        return result_of(ann, 1)["score"];
    };
    EXPECT_EQ(use("2", "sum: score: from 100 to 40"), 40);
    EXPECT_EQ(use("1", "sum: score: from 40 to 100"), 100);

    EXPECT_EQ(teacher.get("/assignments/1/versions/1/files").body, sum_problem);
    const auto files = os::unpack(write("2.zip", teacher.get("/assignments/1/versions/2/files").body), 1_MiB);
    EXPECT_THAT(os::user_files_below(files->path(), 9), ElementsAre("sum.yaml", "week.yaml"));
}

TEST_F(Changes, ARegradeIsLoggedWithWhoAskedAndWhoseScoreMoved) {
    teacher.post("/api/v1/people/" + ann.id, {{"name", "Ann Example"}}).json();
    submit(ann, half_right_sum);
    upload({{"sum.yaml", replace_all(sum_problem, "61234 10000, output: 71234", "6 1, output: 7")}}, true);
    result_of(ann, 1);
    EXPECT_THAT(
        log(),
        testing::ContainsRegex(
            "teacher</td><td><a[^>]*>ann Ann Example</a></td><td>Sum</td><td>sum: score: from 50 to 100"));
}

}  // namespace
}  // namespace judge::test
