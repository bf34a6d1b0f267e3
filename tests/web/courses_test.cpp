#include <fcntl.h>

#include "judge/apps/server/db/database.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

/// A second course, whose teacher is no administrator.
class Courses : public JudgeCourse {
protected:
    Courses() {
        teacher.post("/api/v1/courses", {{"title", "Second"}}).json();
        other = add_to(2, "other", "teacher");
    }

    json upload_as_other(const NamedTexts& files, const std::string& path = "/api/v1/courses/2/assignments") {
        const std::string assignment =
            "/api/v1/assignments/" + other.send_form(path, {}, files).json()["id"].dump();
        json upload;
        EXPECT_TRUE(eventually(
            [&] { return (upload = other.get(assignment).json()["upload"])["state"] != "verifying"; }));
        return upload;
    }

    Caller other{""};
};

TEST_F(Courses, OneAccountHasARoleInEachCourse) {
    EXPECT_EQ(
        other.post("/api/v1/courses/2/people", {{"login", "ann"}, {"role", "assistant"}}).json()["id"].dump(),
        ann.id);
    const json me = ann.get("/api/v1/me").json();
    EXPECT_EQ(me["role"], "student");
    EXPECT_THAT(column(me["courses"], "role"), ElementsAre("assistant", "student"));
    EXPECT_THAT(ann.get("/courses/2/people"), Is(200));
    EXPECT_THAT(ann.get("/people"), Is(403));
    EXPECT_EQ(other.get("/").headers["location"], "/courses/2");
    EXPECT_EQ(
        Caller(url).send_form("/sign-in", {{"login", "ann"}, {"password", password}}).headers["location"],
        "/courses");

    other.post("/api/v1/courses/2/people/" + ann.id, {{"active", false}}).json();
    EXPECT_THAT(ann.get("/courses/2"), Is(404));
    EXPECT_EQ(submit(ann, right_sum)["score"], 100);
}

TEST_F(Courses, EnrollingSomebodyGivesNoHoldOnTheirAccount) {
    teacher.post("/api/v1/people/" + ann.id, {{"name", "Example Ann"}, {"email", "ann@example.edu"}}).json();
    const std::string people = "/api/v1/courses/2/people";
    EXPECT_THAT(other.post(people, {{"login", "ann"}, {"name", "Somebody Else"}}), Is(409, "another name"));
    other.post(people, {{"login", "ann"}, {"email", "thief@example.edu"}}).json();
    other.send_form(people + "/roster", {}, {{"r.csv", "id,name,email\nann,Example Ann,thief@example.edu\n"}})
        .json();
    EXPECT_EQ(ann.get("/api/v1/me").json()["email"], "ann@example.edu");
    for (const std::string& id : {ann.id, teacher.id}) {
        EXPECT_THAT(other.post(people + "/" + id + "/link"), Is(403, "another course"));
        for (const char* field : {"login", "name", "email"})
            EXPECT_THAT(other.post(people + "/" + id, {{field, "thief@example.edu"}}),
                        Is(403, "another course"));
    }
    teacher.post("/api/v1/people", {{"login", "fresh"}}).json();
    other.post(people, {{"login", "fresh"}}).json();
    EXPECT_THAT(other.send_form("/courses/2/people/links", {}).body,
                AllOf(HasSubstr("fresh"), Not(HasSubstr("/link/"))));
    EXPECT_THAT(teacher.post("/api/v1/admin/links").body, HasSubstr("/link/"));
}

TEST_F(Courses, ALinkOutlastsAnEnrolmentElsewhereButNotAPromotion) {
    const json person = other.post("/api/v1/courses/2/people", {{"login", "new"}}).json();
    const std::string link =
        other.post("/api/v1/courses/2/people/" + person["id"].dump() + "/link").json()["link"];
    const std::string path = link.substr(link.find("/link/"));
    teacher.post("/api/v1/people", {{"login", "new"}}).json();
    EXPECT_THAT(Caller(url).get(path), Is(200));
    teacher.post("/api/v1/people/" + person["id"].dump(), {{"role", "assistant"}}).json();
    EXPECT_THAT(Caller(url).get(path), Is(410));
}

TEST_F(Courses, OnlyAnAdministratorReachesBeyondTheSandbox) {
    write("private/secret.h", "SERVERS-SECRET");
    write("private/p.yaml", sum_problem);
    const std::string secret = path("private/secret.h");
    const std::string tool = "languages: {python: {tool: {reads: ['" + path("private") + "']}}}";
    for (const std::string& keys : Strings{tool, "languages: {java: {flags: -cp " + path("private") + "/*}}",
                                           "checks: [{check: own, points: 1, tools: {python: {tool: {names: "
                                           "sh, ask: [-c, 'true'], answer: '(.*)'}, run: '{tool}'}}}]"})
        EXPECT_THAT(upload_as_other({{"sum.yaml", sum_problem + keys}}).dump(),
                    HasSubstr("only an administrator"))
            << keys;
    for (const NamedTexts& files : std::vector<NamedTexts>{
             {{"sum.yaml", sum_problem + "include: {cpp: " + secret + "}"}},
             {{"sum.yaml", sum_problem + "include: {cpp: " + path("private/none.h") + "}"}},
             {{"sum.yaml", "format: 1\ntests: [{folder: ../..}]"}},
             {{"a.yaml", "format: 1\nproblems: [" + path("private/p.yaml") + "]"}},
             {{"a.yaml", "format: 1\nroster: " + secret + "\nproblems: [digit-sum]"}}})
        EXPECT_THAT(upload_as_other(files).dump(),
                    AllOf(HasSubstr("is not part of the upload"), Not(HasSubstr("SERVERS-SECRET"))))
            << files[0].second;
    EXPECT_THAT(other.send_form("/tokens", {{"label", "x"}, {"kind", "worker"}}), Is(403));

    const std::string allowed =
        "languages: {c: {flags: -ansi -lm}}\nchecks: [{check: own, points: 1, tools: {python: {tool: {names: "
        "python3}, run: '{tool} -V'}}}]";
    EXPECT_EQ(upload_as_other({{"sum.yaml", sum_problem + allowed}})["state"], "verified");
    EXPECT_EQ(upload_as_other({{"a.yaml", "format: 1\nproblems: [largest-gap]"}})["state"], "verified");
    const std::string id =
        teacher.send_form("/api/v1/courses/2/assignments", {}, {{"sum.yaml", sum_problem + tool}})
            .json()["id"]
            .dump();
    EXPECT_EQ(upload_as_other({{"sum.yaml", sum_problem + tool + "\n# edited"}},
                              "/api/v1/assignments/" + id + "/files")["in_use"],
              true);
}

TEST_F(Courses, ThereIsAlwaysAnAdministrator) {
    EXPECT_THAT(teacher.post("/api/v1/admin/accounts", {{"login", "teacher"}, {"admin", false}}), Is(409));
    teacher.post("/api/v1/admin/accounts", {{"login", "other"}, {"admin", true}}).json();
    EXPECT_THAT(other.get("/assignments/1"), Is(404));
    other.post("/api/v1/admin/teachers", {{"course", 1}, {"login", "other"}}).json();
    EXPECT_THAT(other.get("/assignments/1/settings"), Is(200));
    EXPECT_THAT(teacher.get("/log"), Is(200, "added as teacher"));
}

TEST_F(Courses, ACopyHasTheAssignmentsAtTheSameClockTimesAndNoStudents) {
    submit(ann, right_sum);
    set({{"time_zone", "America/New_York"}, {"due", "2027-01-10 23:59"}, {"release_marks", true}}).json();
    teacher.post("/api/v1/assignments/1/problems/sum/rubric", {{"points", 5}}).json();
    EXPECT_EQ(teacher.post("/api/v1/copy", {{"new_title", "Next term"}, {"days", 182}}).json()["id"], 3);
    const json copy = teacher.get("/api/v1/courses/3/assignments").json()["assignments"][0];
    EXPECT_EQ(copy["due"], "2027-07-12T03:59:59Z");
    EXPECT_EQ(copy["published"], false);
    EXPECT_EQ(copy["marks_released"], false);
    EXPECT_EQ(copy["problems"][0]["rubric_points"], 5);
    EXPECT_EQ(teacher.get("/api/v1/courses/3/people").json()["people"].size(), 1U);
    EXPECT_EQ(submit(teacher, half_right_sum, {{"assignment", copy["id"]}})["score"], 50);
}

TEST_F(Courses, AnArchivedCourseCanOnlyBeRead) {
    submit(ann, right_sum);
    teacher.post("/api/v1/settings", {{"archived", true}}).json();
    EXPECT_THAT(send(ann, right_sum), Is(403, "archived"));
    EXPECT_THAT(set({{"attempts", 1}}), Is(403, "archived"));
    EXPECT_THAT(teacher.post("/api/v1/settings", {{"late_days", 1}}), Is(403, "archived"));
    EXPECT_THAT(ann.get("/submissions/1"), Is(200, "is archived"));
    EXPECT_EQ(grade_of("ann")["score"], 100);
    teacher.post("/api/v1/settings", {{"archived", false}}).json();
    EXPECT_THAT(send(ann, right_sum), Is(201));
}

TEST_F(Courses, AnExportedCourseHasTheSameGradesOnAnotherServer) {
    const std::string a = "/api/v1/assignments/1";
    add_to(2, "only-in-the-second", "student");
    teacher.post("/api/v1/settings", {{"late_days", 1}}).json();
    set({{"due", from_now(-hours(30))}, {"late_per_day", 10}, {"appeals_until", from_now(hours(1))}}).json();
    Caller cy = add("cy");
    for (const char* login : {"ann", "bo"})
        teacher.post(a + "/teams", {{"login", login}, {"team", "red"}}).json();
    submit(ann, half_right_sum);
    submit(cy, half_right_sum);
    teacher
        .post(a + "/students/" + cy.id + "/override", {{"problem", "sum"}, {"score", 10}, {"reason", "why"}})
        .json();
    submit(cy, right_sum);
    teacher.post(a + "/problems/sum/rubric", {{"points", 10}}).json();
    teacher.post(a + "/problems/sum/rubric/items", {{"text", "tidy"}, {"points", 4}}).json();
    teacher.post(a + "/problems/sum/marking/1", {{"items", {1}}}).json();
    teacher.post(a + "/problems/sum/marking/1/comments", {{"text", "here"}, {"line", 1}}).json();
    bo.post(a + "/problems/sum/appeals", {{"text", "please"}}).json();
    const std::string zip = teacher.get("/api/v1/export.zip").body;

    Served elsewhere;
    elsewhere.start();
    elsewhere.assign();
    Caller known = elsewhere.add("cy");
    elsewhere.submit(known, right_sum);
    EXPECT_THAT(elsewhere.teacher.send_form("/api/v1/admin/import", {},
                                            {{"c.zip", zip_of({{"judge.db", "nonsense"}})}}),
                Is(400, "not a course"));
    EXPECT_EQ(elsewhere.teacher.send_form("/api/v1/admin/import", {}, {{"c.zip", zip}}).json()["id"], 2);
    elsewhere.start();
    const auto without_numbers = [](const std::string& csv) {
        return replace_all(replace_all(csv, "submission 3", "N"), "submission 4", "N");
    };
    EXPECT_THAT(teacher.get(a + "/grades.csv").body,
                AllOf(HasSubstr("bo,,48.6"), HasSubstr("came after the override")));
    EXPECT_EQ(without_numbers(elsewhere.teacher.get("/assignments/2/grades.csv").body),
              without_numbers(teacher.get(a + "/grades.csv").body));
    EXPECT_THAT(elsewhere.teacher.get("/submissions/2"), Is(200, "Teacher Example: here"));
    EXPECT_THAT(elsewhere.teacher.get("/courses/2/appeals"), Is(200, "please"));
    EXPECT_EQ(elsewhere.submit(known, right_sum, {{"assignment", 2}})["verdict"], "AC");
    EXPECT_THAT(Caller(elsewhere.url).send_form("/sign-in", {{"login", "ann"}, {"password", password}}),
                Is(401));
    EXPECT_THAT(elsewhere.teacher.post("/api/v1/admin/link", {{"login", "only-in-the-second"}}), Is(400));
    Caller newcomer(elsewhere.url);
    newcomer.enter(elsewhere.access({"link", "ann"}), {{"password", password}});
    EXPECT_THAT(newcomer.get("/submissions/2"), Is(200));
}

TEST_F(Courses, AnExportThatWasEditedIntoNonsenseIsRefusedWhole) {
    const std::string stored = source_path("tests/web/course-1");
    const auto read = [](const std::string& file) { return os::open(file, O_RDONLY).read(); };
    int count = 0;
    const auto import_after = [&](const std::string& edit) {
        const std::string database = path("edited-" + std::to_string(++count) + ".db");
        server::Sql(database, true).script(read(stored + "/judge.sql") + edit);
        NamedTexts files{{"judge.db", read(database)}};
        for (const std::string& digest : os::names_in(stored + "/files"))
            files.emplace_back("files/" + digest, read(stored + "/files/" + digest));
        return teacher.send_form("/api/v1/admin/import", {}, {{"c.zip", zip_of(files)}});
    };
    EXPECT_THAT(import_after("UPDATE results SET score = 'ten'"), Is(400, "results.score"));
    EXPECT_THAT(import_after("UPDATE revisions SET files = 2"), Is(400, "revisions.files"));
    EXPECT_THAT(import_after("UPDATE comments SET author = 99"), Is(400, "a row of comments"));
    EXPECT_THAT(import_after("UPDATE assignments SET settings = 'none'"), Is(400, "its grades"));
    EXPECT_EQ(import_after("").json()["id"], 3);
}

}  // namespace
}  // namespace judge::test
