#include "judge/apps/server/web/routes.hpp"

#include <set>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/base/regex.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

// Who gets in: v a visitor, s another student, o the owner, a the owner's assistant, x another section's
// assistant, t the teacher, w a worker and m the metrics' reader.
const std::string anyone = "vsoaxtwm";
const std::string members = "soaxt";

/// The rule of a page is also that of its twin under /api/v1.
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
    {"GET /account", members},
    {"POST /account", members},
    {"POST /tokens", members},
    {"POST /tokens/{token}/revoke", "o"},
    {"GET /", members},
    {"GET /me", members},
    {"GET /assignments", members},
    {"POST /assignments", "t"},
    {"GET /assignments/{assignment}", members},
    {"GET /assignments/{assignment}/problems/{task}", members},
    {"POST /assignments/{assignment}/problems/{task}", members},
    {"GET /assignments/{assignment}/problems/{task}/files/{file}", members},
    {"GET /assignments/{assignment}/problems/{task}/drafts", members},
    {"POST /assignments/{assignment}/problems/{task}/drafts", members},
    {"GET /assignments/{assignment}/grades", members},
    {"GET /assignments/{assignment}/grid", "axt"},
    {"GET /assignments/{assignment}/insights", "axt"},
    {"GET /assignments/{assignment}/similar", "axt"},
    {"GET /assignments/{assignment}/grades.csv", "axt"},
    {"GET /assignments/{assignment}/students/{user}", "at"},
    {"POST /assignments/{assignment}/students/{user}/override", "at"},
    {"POST /assignments/{assignment}/students/{user}/extension", "t"},
    {"POST /assignments/{assignment}/files", "t"},
    {"GET /assignments/{assignment}/versions/{version}/files", "t"},
    {"POST /assignments/{assignment}/versions/{version}/use", "t"},
    {"GET /assignments/{assignment}/settings", "t"},
    {"POST /assignments/{assignment}/settings", "t"},
    {"POST /assignments/{assignment}/regrade", "t"},
    {"GET /assignments/{assignment}/harden", "t"},
    {"POST /assignments/{assignment}/harden", "t"},
    {"POST /assignments/{assignment}/harden/adopt", "t"},
    {"POST /assignments/{assignment}/delete", "t"},
    {"GET /assignments/{assignment}/report.zip", "t"},
    {"POST /assignments/{assignment}/sheet", "t"},
    {"POST /new-assignment", "t"},
    {"GET /assignments/{assignment}/edit", "t"},
    {"GET /assignments/{assignment}/copy", "t"},
    {"GET /assignments/{assignment}/copy/text", "t"},
    {"GET /assignments/{assignment}/copy/file", "t"},
    {"POST /assignments/{assignment}/copy/file", "t"},
    {"GET /assignments/{assignment}/copy/files.zip", "t"},
    {"POST /assignments/{assignment}/copy/problems", "t"},
    {"GET /assignments/{assignment}/copy/check", "t"},
    {"POST /assignments/{assignment}/copy/statement", "t"},
    {"POST /assignments/{assignment}/copy/verify", "t"},
    {"POST /assignments/{assignment}/copy/publish", "t"},
    {"POST /assignments/{assignment}/copy/discard", "t"},
    {"GET /submissions", members},
    {"POST /submissions", members},
    {"GET /submissions/{submission}", "oat"},
    {"GET /submissions/{submission}/files/{file}", "oat"},
    {"GET /submissions/{submission}/changes", "oat"},
    {"POST /submissions/{submission}", "at"},
    {"POST /submissions/{submission}/comments", "at"},
    {"POST /submissions/{submission}/comments/{comment}", "at"},
    {"GET /people", "axt"},
    {"POST /people", "t"},
    {"POST /people/links", "axt"},
    {"POST /people/roster", "t"},
    {"GET /people/{user}", "t"},
    {"POST /people/{user}", "t"},
    {"POST /people/{user}/link", "at"},
    {"GET /log", "t"},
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
        who('w').headers.push_back("Judge-Version: " + std::string(judge_version()));
        // It tries to carry the hidden input out in every way that it has.
        submit(who('o'),
               "import sys  # OWNERS-CODE\nline = input()\nprint(line)\nsys.stderr.write(line)\nif line != "
               "'1 2': raise Exception(line)");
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
        const std::string name = std::string(route.method) + " " + replace_all(route.pattern, "/api/v1", "");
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

TEST_F(Routes, EveryChangeNeedsTheSessionsOwnToken) {
    Caller forged = teacher;
    forged.form_token = who('o').form_token;
    Caller foreign = teacher;
    foreign.headers = {"Origin: https://elsewhere.example"};
    for (const server::Route& route : server::routes()) {
        if (route.method == "GET" || route.access == server::Requirement(server::Access::worker)) continue;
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
    for (const char letter : {'v', 's', 'x'})
        EXPECT_THAT(everything_for(letter), AllOf(Not(HasSubstr("OWNERS-CODE")), Not(has_hidden_test)))
            << letter;
    EXPECT_THAT(everything_for('x'), Not(HasSubstr("owner")));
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
    EXPECT_THAT(who('o').get("/submissions/2").body,
                AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>"))));
    EXPECT_THAT(teacher.get("/assignments/1/grades.csv").body, HasSubstr("'=1+"));
}

}  // namespace
}  // namespace judge::test
