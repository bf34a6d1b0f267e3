#include "judge/apps/server/db/database.hpp"
#include "tests/bench/latencies.hpp"
#include "tests/support/served.hpp"

namespace judge::bench {
namespace {

constexpr int course_count = 20;
constexpr int assignments_per_course = 10;
constexpr int visitor_count = 100;

/// People are numbered in the order of their logins. The first 1,000 are in course 1.
constexpr const char* enrolment = R"(
WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 9999)
INSERT INTO users (login, name, aliases) SELECT 99990000 + n, 'Example Student ' || n, '' FROM numbers;
INSERT INTO members (course, user, role, sections, is_active)
SELECT iif(login < '99991000', 1, 2 + id % 19), id, 0, char(65 + id % 10), 1 FROM users WHERE login LIKE '9999%';
)";

/// Five attempts at each assignment, in the order in which a term would bring them. They are copies of the
/// really judged submissions 1 and 2, and a fifth of the students are a day late.
constexpr const char* attempts_of_a_term = R"(
INSERT INTO submissions (assignment, task, user, kind, language, arrived, section)
SELECT a.id, 'sum', user, 0, 'python', unixepoch() - iif((user + a.id) % 5 = 0, 3600, 864000) + column1, sections
FROM members JOIN assignments a USING (course), (VALUES (1), (2), (3), (4), (5))
WHERE role = 0 AND sections != '' ORDER BY (a.id - 1) % 10, column1, user * 7919 % 10007;
INSERT INTO sources SELECT id, files, input FROM submissions, sources WHERE id > 2 AND submission = 1 + arrived % 2;
INSERT INTO details SELECT id, record FROM submissions, details WHERE id > 2 AND submission = 1 + arrived % 2;
INSERT INTO results
SELECT s.id, a.revision, verdict, score, max_score, is_questionable, judged
FROM submissions s JOIN assignments a ON a.id = s.assignment, results
WHERE s.id > 2 AND submission = 1 + arrived % 2;
)";

void set_up_courses(test::Served& site) {
    for (int assignment = 0; assignment < assignments_per_course; ++assignment) {
        site.assign();
        site.set({{"due", test::from_now(-std::chrono::hours(20))}, {"late_per_day", 10}}).json();
    }
    site.teacher.post("/api/v1/settings", {{"late_days", 1}}).json();
    site.teacher.post("/api/v1/categories", {{"name", ""}, {"weight", 100}, {"drop", 1}}).json();
    for (int course = 2; course <= course_count; ++course)
        site.teacher.post("/api/v1/copy", {{"new_title", fmt::format("Course {}", course)}, {"days", 0}})
            .json();
    for (int id = assignments_per_course + 1; id <= course_count * assignments_per_course; ++id)
        site.teacher.post(fmt::format("/api/v1/assignments/{}/settings", id), {{"published", true}}).json();
}

/// What a student opens in the course's last assignment.
Strings pages_of(test::Caller& student) {
    const int course = student.get("/api/v1/me").json()["courses"][0]["id"];
    const std::string home = fmt::format("/courses/{}", course);
    const std::string assignment = fmt::format("/assignments/{}", course * assignments_per_course);
    const auto grades = student.get("/api/v1" + assignment + "/grades").json()["students"][0];
    return {"/courses",       home,
            assignment,       assignment + "/problems/sum",
            home + "/totals", "/submissions/" + grades["problems"][0]["submission"].dump()};
}

/// The slowest of three, in seconds. Infinite if it fails.
double seconds_for(test::Caller& caller, const std::string& path) {
    double slowest = 0;
    for (int round = 0; round < 3; ++round) {
        const Stopwatch watch;
        if (caller.get(path).status != 200) return HUGE_VAL;
        slowest = std::max(slowest, watch.seconds());
    }
    fmt::print("{}: {:.3f} s\n", path, slowest);
    return slowest;
}

}  // namespace

bool department() {
    test::Served site;
    site.start();
    set_up_courses(site);
    test::Caller first = site.add("first");
    site.submit(first, test::right_sum);
    site.submit(first, test::half_right_sum);
    Latencies alone;
    for (const Strings pages = pages_of(first); const std::string& page : pages) {
        for (int round = 0; round < 300; ++round) alone.time([&] { return first.get(page); });
    }
    const double baseline = alone.print("pages of the only student");

    site.kill();
    {
        server::Sql sql(site.path("course/judge.db"), true);
        sql.script(std::string("BEGIN;") + enrolment + attempts_of_a_term + "COMMIT;");
        fmt::print("{} courses, {} people, {} submissions\n", sql.integer("SELECT count(*) FROM courses"),
                   sql.integer("SELECT count(*) FROM users"), sql.integer("SELECT count(*) FROM results"));
    }
    const Stopwatch starting;
    site.start();
    fmt::print("the server starts in {:.1f} s\n", starting.seconds());

    std::vector<std::pair<test::Caller, Strings>> visitors;
    for (int index = 0; index < visitor_count; ++index) {
        test::Caller student(site.url);
        student.enter(site.access({"link", std::to_string(99990000 + index * 100)}),
                      {{"password", test::password}});
        Strings pages = pages_of(student);
        visitors.emplace_back(std::move(student), std::move(pages));
    }
    Latencies crowded;
    for (int round = 0; round < 3; ++round) {
        for (auto& visitor : visitors) {
            for (const std::string& page : visitor.second)
                crowded.time([&] { return visitor.first.get(page); });
        }
    }
    const double slow = crowded.print("pages of students in the department");
    fmt::print("p99 is {:.1f} times that of the only student\n", slow / baseline);

    double totals = 0;
    for (const char* path : {"/totals", "/totals.csv", "/api/v1/totals"})
        totals = std::max(totals, seconds_for(site.teacher, path));
    double others = 0;
    for (const char* path : {"/courses/1", "/assignments/1/grid", "/assignments/1/insights"})
        others = std::max(others, seconds_for(site.teacher, path));
    const auto students = site.teacher.get("/api/v1/totals").json()["students"];
    const auto settled =
        std::ranges::count_if(students, [](const nlohmann::json& row) { return row["total"] >= 90; });
    fmt::print("{} of course 1's students have a total of 90 or more\n", settled);
    return slow < 20 && totals < 1 && others < 1 && settled == 1000 && alone.failures + crowded.failures == 0;
}

}  // namespace judge::bench
