#include "judge/apps/server/web/routes.hpp"

#include <set>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/base/regex.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

// Who gets in. In the course: s another student, o the owner, a the owner's assistant, x another section's
// assistant, t the teacher, who is an administrator, and i one who is not. In another course: S a student, A
// an assistant of the same section, and T the teacher. In none: v a visitor, w a worker and m the metrics'
// reader.
const std::string anyone = "vsoaxtiSATwm";
const std::string accounts = "soaxtiSAT";
const std::string members = "soaxti";
const std::string teachers = "ti";

/// The rule of a page is also that of its twins under /api/v1 and /courses/{course}.
const std::map<std::string, std::string> rules{
    {"GET /healthz", anyone},
    {"GET /metrics", "m"},
    {"GET /static/{name}", anyone},
    {"GET /static/fonts/{name}", anyone},
    {"GET /static/yaml/{path...}", anyone},
    {"GET /sign-in", anyone},
    {"POST /sign-in", anyone},
    {"POST /sign-out", anyone},
    {"GET /link/{secret}", anyone},
    {"POST /link/{secret}", anyone},
    {"GET /account", accounts},
    {"POST /account", accounts},
    {"POST /tokens", accounts},
    {"POST /tokens/{token}/revoke", "o"},
    {"GET /", accounts},
    {"GET /me", accounts},
    {"GET /assignments", members},
    {"POST /assignments", teachers},
    {"GET /assignments/{assignment}", members},
    {"GET /assignments/{assignment}/problems/{task}", members},
    {"POST /assignments/{assignment}/problems/{task}", members},
    {"GET /assignments/{assignment}/problems/{task}/files/{file}", members},
    {"GET /assignments/{assignment}/problems/{task}/drafts", members},
    {"POST /assignments/{assignment}/problems/{task}/drafts", members},
    {"GET /assignments/{assignment}/grades", members},
    {"GET /assignments/{assignment}/grid", "axti"},
    {"GET /assignments/{assignment}/insights", "axti"},
    {"GET /assignments/{assignment}/similar", "axti"},
    {"GET /assignments/{assignment}/grades.csv", "axti"},
    {"GET /assignments/{assignment}/students/{user}", "ati"},
    {"POST /assignments/{assignment}/students/{user}/override", "ati"},
    {"POST /assignments/{assignment}/students/{user}/extension", teachers},
    {"POST /assignments/{assignment}/files", teachers},
    {"GET /assignments/{assignment}/versions/{version}/files", teachers},
    {"POST /assignments/{assignment}/versions/{version}/use", teachers},
    {"GET /assignments/{assignment}/settings", teachers},
    {"POST /assignments/{assignment}/settings", teachers},
    {"POST /assignments/{assignment}/regrade", teachers},
    {"GET /assignments/{assignment}/harden", teachers},
    {"POST /assignments/{assignment}/harden", teachers},
    {"POST /assignments/{assignment}/harden/adopt", teachers},
    {"POST /assignments/{assignment}/delete", teachers},
    {"GET /assignments/{assignment}/report.zip", teachers},
    {"POST /assignments/{assignment}/sheet", teachers},
    {"POST /new-assignment", teachers},
    {"GET /assignments/{assignment}/edit", teachers},
    {"GET /assignments/{assignment}/copy", teachers},
    {"GET /assignments/{assignment}/copy/text", teachers},
    {"GET /assignments/{assignment}/copy/file", teachers},
    {"POST /assignments/{assignment}/copy/file", teachers},
    {"GET /assignments/{assignment}/copy/files.zip", teachers},
    {"POST /assignments/{assignment}/copy/problems", teachers},
    {"GET /assignments/{assignment}/copy/check", teachers},
    {"POST /assignments/{assignment}/copy/statement", teachers},
    {"POST /assignments/{assignment}/copy/verify", teachers},
    {"POST /assignments/{assignment}/copy/publish", teachers},
    {"POST /assignments/{assignment}/copy/discard", teachers},
    {"GET /submissions", members},
    {"POST /submissions", accounts},
    {"GET /submissions/{submission}", "oati"},
    {"GET /submissions/{submission}/files/{file}", "oati"},
    {"GET /submissions/{submission}/changes", "oati"},
    {"POST /submissions/{submission}", "ati"},
    {"POST /submissions/{submission}/comments", "ati"},
    {"POST /submissions/{submission}/comments/{comment}", "ati"},
    {"GET /people", "axti"},
    {"POST /people", teachers},
    {"POST /people/links", "axti"},
    {"POST /people/roster", teachers},
    {"GET /people/{user}", teachers},
    {"POST /people/{user}", teachers},
    {"POST /people/{user}/link", "ati"},
    {"GET /log", teachers},
    {"GET /forgot", anyone},
    {"POST /forgot", anyone},
    {"GET /courses", accounts},
    {"POST /courses", "tiT"},
    {"GET /courses/{course}", members},
    {"GET /settings", teachers},
    {"POST /settings", teachers},
    {"POST /categories", teachers},
    {"POST /copy", teachers},
    {"GET /export.zip", teachers},
    {"GET /totals", members},
    {"GET /totals.csv", "axti"},
    {"POST /totals/sheet", teachers},
    {"GET /admin", "t"},
    {"POST /admin/teachers", "t"},
    {"POST /admin/accounts", "t"},
    {"POST /admin/link", "t"},
    {"POST /admin/links", "t"},
    {"POST /admin/import", "t"},
    {"POST /people/mail", "axti"},
    {"POST /people/{user}/mail", "ati"},
    {"GET /assignments/{assignment}/team", members},
    {"POST /assignments/{assignment}/team", members},
    {"GET /assignments/{assignment}/teams", teachers},
    {"POST /assignments/{assignment}/teams", teachers},
    {"GET /appeals", members},
    {"POST /assignments/{assignment}/problems/{task}/appeals", "so"},
    {"GET /assignments/{assignment}/appeals/{appeal}", "ati"},
    {"POST /assignments/{assignment}/appeals/{appeal}", "ati"},
    {"GET /assignments/{assignment}/submissions.zip", teachers},
    {"POST /assignments/{assignment}/students/{user}/adjustment", teachers},
    {"GET /assignments/{assignment}/marking", "axti"},
    {"POST /assignments/{assignment}/problems/{task}/rubric", teachers},
    {"POST /assignments/{assignment}/problems/{task}/rubric/items", teachers},
    {"POST /assignments/{assignment}/problems/{task}/rubric/items/{item}", teachers},
    {"POST /assignments/{assignment}/problems/{task}/shares", teachers},
    {"GET /assignments/{assignment}/problems/{task}/marking", "axti"},
    {"GET /assignments/{assignment}/problems/{task}/marking/{attempt}", "ati"},
    {"POST /assignments/{assignment}/problems/{task}/marking/{attempt}", "ati"},
    {"POST /assignments/{assignment}/problems/{task}/marking/{attempt}/comments", "ati"},
    {"POST /assignments/{assignment}/problems/{task}/saved-comments/remove", "axti"},
    {"POST /assignments/{assignment}/students/{user}/device", "ati"},
    {"GET /lti/login", anyone},
    {"POST /lti/login", anyone},
    {"POST /lti/launch", anyone},
    {"GET /lti/keys", anyone},
    {"GET /lti/register/{secret}", anyone},
    {"GET /oidc/start", anyone},
    {"GET /oidc/callback", anyone},
    {"GET /continue/{secret}", anyone},
    {"POST /continue/{secret}", anyone},
    {"POST /account/unlink", accounts},
    {"GET /admin/providers", "t"},
    {"POST /admin/providers", "t"},
    {"POST /admin/keys", "t"},
    {"GET /lms", teachers},
    {"POST /lms", teachers},
    {"POST /lms/roster", teachers},
    {"GET /worker/v1/queue", "w"},
    {"GET /worker/v1/files/{digest}", "w"},
    {"POST /worker/v1/jobs/{job}/start", "w"},
    {"POST /worker/v1/jobs/{job}/progress", "w"},
    {"POST /worker/v1/jobs/{job}/result", "w"},
};

const std::string secret_problem = R"(format: 1
title: Sum
seed: SECRET-SEED
input: [{line: {a: 0..99999, b: 0..99999}}]
reference: reference.py
samples: [{input: 1 2, output: 3}]
tests: [{name: SECRET-NAME, input: 61234 10000, output: 71234}]
)";

class Routes : public JudgeServer {
protected:
    Routes() {
        start();
        assign({{"a.yaml", "format: 1\ntitle: Week 3\nproblems: [{problem: sum.yaml, starter: start.py}]"},
                {"sum.yaml", secret_problem},
                {"start.py", "pass"},
                {"reference.py", right_sum + "# SECRET-REFERENCE"}});
        callers = {{'v', Caller(url)},
                   {'s', add("other", {"A"})},
                   {'o', add("owner", {"A"})},
                   {'a', add("helper", {"A"}, "assistant")},
                   {'x', add("stranger", {"B"}, "assistant")},
                   {'t', teacher},
                   {'w', Caller::bearing(url, access({"worker"}))},
                   {'m', Caller::bearing(url, access({"metrics"}))}};
        callers.emplace('i', add("colleague", {}, "teacher"));
        teacher.post("/api/v1/courses", {{"title", "Elsewhere"}}).json();
        for (const auto& [letter, role] : {std::pair('S', "student"), {'A', "assistant"}, {'T', "teacher"}})
            callers.emplace(letter, add_to(2, std::string("far-") + role, role));
        teacher.post("/api/v1/courses/2/people/" + who('A').id, {{"sections", "A"}}).json();
        who('w').headers.push_back("Judge-Version: " + std::string(judge_version()));
        // It tries to carry the hidden input out in every way that it has.
        submit(who('o'),
               "import sys  # OWNERS-CODE\nline = input()\nprint(line)\nsys.stderr.write(line)\nif line != "
               "'1 2': raise Exception(line)");
        set({{"appeals_until", from_now(hours(1))}}).json();
        teacher.post("/api/v1/assignments/1/problems/sum/rubric", {{"points", 5}}).json();
        who('o').post("/api/v1/assignments/1/problems/sum/appeals", {{"text", "Why?"}}).json();
    }

    Caller& who(char letter) { return callers.at(letter); }

    Answer ask(Caller& caller, const server::Route& route) {
        std::string path(route.pattern);
        const NamedTexts steps{{"{assignment}", "1"},
                               {"{task}", "sum"},
                               {"{file}", "0"},
                               {"{submission}", "1"},
                               {"{user}", who('o').id},
                               {"{name}", "site.css"},
                               {"{secret}", "spent"},
                               {"{course}", "1"},
                               {"{appeal}", "1"},
                               {"{attempt}", "1"},
                               {"{item}", "1"},
                               {"{path...}", "dist/index.js"},
                               {"{token}", token},
                               {"{version}", "1"},
                               {"{comment}", "1"},
                               {"{job}", "99"},
                               {"{digest}", digest_of("pass").hex()}};
        for (const auto& [step, value] : steps) path = replace_all(path, step, value);
        // These get past a check of the password, and are then refused as unfit.
        return route.method == "GET"
                   ? caller.get(path + (contains(path, "/copy/") ? "?name=sum.yaml" : ""))
                   : caller.post(path, {{"current", password}, {"login", std::string(600, 'x')}});
    }

    static bool gets_in(const Answer& answer) {
        const bool is_sent_away = answer.headers.contains("location") &&
                                  answer.headers.at("location").starts_with("/sign-in") &&
                                  !answer.headers.contains("set-cookie");
        return answer.status != 401 && answer.status != 403 && answer.status != 404 && !is_sent_away;
    }

    /// All that the pages and the API give to somebody.
    std::string everything_for(char letter) {
        std::string all;
        for (const server::Route& route : server::routes())
            all += route.method == "GET" && !route.pattern.starts_with("/static")
                       ? ask(who(letter), route).body
                       : "";
        return all;
    }

    std::map<char, Caller> callers;
    std::string token = "0";
};

TEST_F(Routes, EveryRouteHasARuleAndKeepsIt) {
    who('o').send_form("/tokens", {{"label", "mine"}});
    const std::string account = who('o').get("/account").body;
    token = Regex("/tokens/(\\d+)").captures(account).at(0);
    std::vector<server::Route> routes = server::routes();
    std::ranges::stable_sort(routes, {},
                             [](const server::Route& route) { return route.pattern == "/sign-out"; });

    std::set<std::string> used;
    for (const server::Route& route : routes) {
        const std::string name =
            std::string(route.method) + " " +
            replace_all(replace_all(route.pattern, "/api/v1", ""), "/courses/{course}/", "/");
        ASSERT_TRUE(rules.contains(name)) << name << " has no rule";
        used.insert(name);
        std::string admitted;
        for (const char letter : anyone) {
            const Answer answer = ask(who(letter), route);
            EXPECT_LT(answer.status, 500) << name << " for " << letter;
            EXPECT_THAT(answer.headers.at("content-security-policy"), HasSubstr("default-src 'none'"));
            if (gets_in(answer)) admitted += letter;
        }
        EXPECT_EQ(admitted, rules.at(name)) << route.method << " " << route.pattern;
    }
    EXPECT_EQ(used.size(), rules.size());
}

TEST_F(Routes, AnotherCoursesPathReachesNobodyOfThisOne) {
    for (server::Route route : server::routes()) {
        if (!contains(route.pattern, "{course}")) continue;
        route.pattern = replace_all(route.pattern, "{course}", "2");
        const Answer answer = ask(who('T'), route);
        EXPECT_THAT(answer.body, Not(testing::AnyOf(HasSubstr("owner"), HasSubstr("Week 3"))))
            << route.pattern;
        EXPECT_EQ(answer.status == 404, contains(route.pattern, "{user}")) << route.pattern;
    }
    EXPECT_THAT(send(who('T'), right_sum), Is(404));
    EXPECT_THAT(who('T').get("/api/v1/courses/2/submissions?assignment=1").json()["submissions"], IsEmpty());
    EXPECT_THAT(
        who('T').post("/api/v1/courses/2/new-assignment", {{"title", "x"}, {"source", "earlier:1:sum"}}),
        Is(400));
}

TEST_F(Routes, EveryChangeNeedsTheSessionsOwnToken) {
    Caller forged = teacher;
    forged.form_token = who('o').form_token;
    Caller foreign = teacher;
    foreign.headers = {"Origin: https://elsewhere.example"};
    for (const server::Route& route : server::routes()) {
        if (route.method == "GET" || route.access == server::Requirement(server::Access::worker)) continue;
        if (route.pattern == "/lti/login" || route.pattern == "/lti/launch")
            continue;  // an LMS posts to these
        EXPECT_THAT(ask(foreign, route), Is(403, "another site")) << route.pattern;
        if (route.access == server::Requirement(server::Access::anyone) && route.pattern != "/sign-out")
            continue;
        EXPECT_THAT(ask(forged, route), Is(403, "another site")) << route.pattern;
    }
}

TEST_F(Routes, SecretsReachOnlyThoseWhoMayKnowThem) {
    set({{"smallest_input", false}});
    const auto has_hidden_test = testing::AnyOf(HasSubstr("61234"), HasSubstr("71234"), HasSubstr("SECRET-"));
    EXPECT_THAT(everything_for('o'), AllOf(HasSubstr("OWNERS-CODE"), Not(has_hidden_test)));
    for (const char letter : {'v', 's', 'x', 'S', 'A', 'T'})
        EXPECT_THAT(everything_for(letter), AllOf(Not(HasSubstr("OWNERS-CODE")), Not(has_hidden_test)))
            << letter;
    for (const char letter : {'x', 'S', 'A', 'T'})
        EXPECT_THAT(everything_for(letter), Not(HasSubstr("owner"))) << letter;
    EXPECT_THAT(everything_for('T'), Not(HasSubstr("Week 3")));
    EXPECT_THAT(everything_for('a'), AllOf(HasSubstr("OWNERS-CODE"), Not(HasSubstr("SECRET-SEED")),
                                           Not(HasSubstr("SECRET-REFERENCE"))));

    set({{"release_tests", true}, {"closes", from_now(hours(1))}});
    EXPECT_THAT(everything_for('o'), Not(has_hidden_test));
    set({{"closes", from_now(-hours(1))}});
    EXPECT_THAT(everything_for('o'), AllOf(HasSubstr("71234"), Not(HasSubstr("SECRET-SEED"))));
}

TEST_F(Routes, AnUnopenedAssignmentDoesNotExistExceptForTeachers) {
    for (const json& settings :
         {json{{"published", false}}, json{{"published", true}, {"opens", from_now(hours(1))}}}) {
        set(settings).json();
        for (const char letter : {'s', 'o', 'a'}) {
            EXPECT_THAT(everything_for(letter), AllOf(Not(HasSubstr("Week 3")), Not(HasSubstr("Sum"))))
                << letter;
            EXPECT_EQ(send(who(letter), right_sum).status, 404);
        }
        EXPECT_THAT(everything_for('t'), HasSubstr("Week 3"));
    }
}

TEST_F(Routes, WhatUsersWriteStaysText) {
    const std::string markup = "\"'></textarea></pre><script>alert(1)</script>";
    upload({{"a.yaml", "format: 1\ntitle: " + json(markup).dump() + "\nproblems: [{problem: sum.yaml}]"},
            {"sum.yaml", replace_all(sum_problem, "Sum", json(markup).dump()) + "statement: sum.md"},
            {"sum.md", markup + "\n\n[link](javascript:alert(1)) ![x](https://elsewhere.example/x.png) $" +
                           markup + "$"}},
           true);
    teacher.post("/api/v1/people/" + who('o').id, {{"name", "=1+" + markup}, {"sections", markup}}).json();
    teacher.post("/api/v1/submissions/1/comments", {{"text", markup}}).json();
    teacher
        .post("/api/v1/assignments/1/students/" + who('o').id + "/override",
              {{"problem", "sum"}, {"score", 1}, {"reason", markup}})
        .json();
    const std::string source = "print(r'''" + markup + "''')";
    submit(who('o'), source);
    submit(who('o'), source, {{"try", "input"}, {"input", markup}});

    for (const server::Route& route : server::routes()) {
        for (const char letter : {'o', 't'}) {
            const Answer answer = route.method == "GET" ? ask(who(letter), route) : Answer();
            if (answer.status != 200 || !answer.headers.at("content-type").starts_with("text/html")) continue;
            EXPECT_THAT(answer.body, Not(testing::AnyOf(HasSubstr("<script>"), HasSubstr("\"javascript:"),
                                                        HasSubstr("\"https://elsewhere.example"))))
                << route.pattern;
        }
    }
    EXPECT_THAT(who('o').get("/submissions/3").body,
                AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>"))));
    EXPECT_THAT(teacher.get("/assignments/1/grades.csv").body, HasSubstr("'=1+"));
}

}  // namespace
}  // namespace judge::test
