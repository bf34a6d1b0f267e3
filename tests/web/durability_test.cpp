#include <fcntl.h>
#include <unistd.h>

#include <future>

#include "judge/apps/server/db/data_folder.hpp"
#include "judge/apps/server/db/database.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

using Durability = JudgeServer;

TEST_F(Durability, EachAcknowledgedSubmissionGetsOneResultAfterAKill) {
    start();
    assign();
    std::vector<json> acknowledged;
    for (int round = 0; round < 3; ++round) {
        std::atomic<int> count = 0;
        auto sending = std::async([&, sender = Caller::bearing(url, access({"token", "teacher"}))]() mutable {
            try {
                for (; count < 200; ++count)
                    acknowledged.push_back(
                        send(sender, right_sum + "#" + std::to_string(acknowledged.size())).json()["id"]);
            } catch (const server::Unreachable&) {
                return;
            }
        });
        eventually([&] { return count >= 8; });
        kill();
        sending.get();
        start();
    }
    ASSERT_GE(acknowledged.size(), 24);
    for (const json& id : acknowledged) EXPECT_EQ(result_of(teacher, id)["verdict"], "AC");
    server::Sql sql(path("course/judge.db"), false);
    EXPECT_TRUE(eventually([&] { return sql.value("SELECT count(*) FROM jobs").whole() == 0; }));
    EXPECT_EQ(sql.value("SELECT count(*) FROM results").whole(),
              sql.value("SELECT count(*) FROM submissions").whole());
    EXPECT_EQ(sql.value("PRAGMA integrity_check").text(), "ok");
}

TEST_F(Durability, AFullDiskIsAClearRefusalAndPasses) {
    os::make_folders(path("course"));
    start({}, {"/usr/bin/unshare", geteuid() == 0 ? "-m" : "-Urm", "/bin/sh", "-c",
               "mount -t tmpfs -o size=48m none course && exec \"$@\"", "sh"});
    assign();
    Caller ann = add("ann");
    const std::string filler = "/proc/" + std::to_string(server->id()) + "/root" + path("course/filler");
    EXPECT_THROW(os::open(filler, O_CREAT | O_WRONLY, 0600).write(std::string(49 << 20, 'x')), HostError);

    EXPECT_THAT(ann.send_form("/assignments/1/problems/sum", {{"source", "KEPT"}, {"language", "python"}}),
                AllOf(Is(507, "disk is full"), Is(507, "KEPT")));
    // The database's log has some room of its own.
    int attempts = 5;
    while (attempts < 1000 && set({{"attempts", attempts}}).status == 200) ++attempts;
    EXPECT_THAT(set({{"attempts", attempts}}), Is(507, "disk is full"));
    EXPECT_THAT(ann.get("/healthz"), Is(503, "full"));
    unlink(filler.c_str());
    EXPECT_EQ(submit(ann, right_sum)["id"], 1);
    EXPECT_THAT(ann.get("/healthz"), Is(200));
}

TEST_F(Durability, ABackupMadeWhileServingCanBeServed) {
    start();
    assign();
    Caller ann = add("ann");
    for (int attempt = 0; attempt < 10; ++attempt)
        send(ann, half_right_sum + "#" + std::to_string(attempt)).json();
    EXPECT_THAT(judge({"serve", "--data", "course", "--listen", "0"}).errors,
                HasSubstr("another judge is serving"));
    ASSERT_EQ(judge({"backup", "--data", "course", "--out", "copy"}).exit_status, 0);
    EXPECT_THAT(judge({"backup", "--data", "course", "--out", "copy"}).errors, HasSubstr("exists already"));
    kill();
    os::remove_tree(path("course"));
    ASSERT_EQ(rename(path("copy").c_str(), path("course").c_str()), 0);
    start();
    EXPECT_EQ(result_of(ann, 10)["score"], 50);
    EXPECT_EQ(submit(ann, right_sum)["score"], 100);
}

TEST_F(Durability, ABackupIsRestoredWholeOverAKilledServersFolder) {
    start();
    assign();
    ASSERT_EQ(judge({"backup", "--data", "course", "--out", "copy"}).exit_status, 0);
    add("later");
    const Strings restore{"restore", "--from", "copy", "--data", "course"};
    EXPECT_THAT(judge(restore).errors, HasSubstr("another judge is serving"));
    kill();
    const std::string said = judge(restore).output;
    const std::string aside(Regex(R"(now in (\S+)\.)").captures(said).at(0));
    EXPECT_EQ(judge({"access", "token", "later", "--data", aside}).exit_status, 0);
    start();
    EXPECT_THAT(column(teacher.get("/api/v1/people").json()["people"], "login"), ElementsAre("teacher"));
    EXPECT_EQ(submit(teacher, right_sum)["verdict"], "AC");

    kill();
    write("course/judge.db", read("copy/judge.db"));
    for (const Strings& command :
         {Strings{"serve", "--listen", "0"}, {"access", "worker"}, {"backup", "--out", "other"}}) {
        Strings words = command;
        words.insert(words.end(), {"--data", "course"});
        EXPECT_THAT(judge(words).errors, HasSubstr("judge restore --from BACKUP")) << command[0];
    }
    EXPECT_EQ(judge(restore).exit_status, 0);
    write("course/restoring", "");
    EXPECT_THAT(judge({"serve", "--data", "course", "--listen", "0"}).errors, HasSubstr("cut short"));
    EXPECT_EQ(judge(restore).exit_status, 0);
    start();
    EXPECT_THAT(teacher.get("/api/v1/submissions").json()["submissions"], IsEmpty());
}

TEST_F(Durability, ADatabaseThatHasBeenOpenedElsewhereIsNotMixedWithAKilledServersLog) {
    start();
    ASSERT_EQ(judge({"backup", "--data", "course", "--out", "copy"}).exit_status, 0);
    ASSERT_EQ(judge({"access", "worker", "--data", "copy"}).exit_status, 0);
    add("later");
    kill();
    const std::string own = read("course/judge.db");
    write("course/judge.db", read("copy/judge.db"));
    EXPECT_THAT(judge({"access", "worker", "--data", "course"}).errors, HasSubstr("judge restore"));
    write("course/judge.db", own);
    EXPECT_EQ(judge({"access", "token", "later", "--data", "course"}).exit_status, 0);
}

TEST_F(Durability, ADamagedBackupReplacesNothing) {
    start();
    assign();
    ASSERT_EQ(judge({"backup", "--data", "course", "--out", "copy"}).exit_status, 0);
    add("later");
    kill();
    const Strings restore{"restore", "--from", "copy", "--data", "course"};
    os::remove_tree(path("copy/files"));
    EXPECT_THAT(judge(restore).errors, HasSubstr("is missing or changed"));
    write("copy/judge.db", read("copy/judge.db").substr(0, 9000));
    EXPECT_THAT(judge(restore).errors, HasSubstr("this backup is damaged"));
    start();
    EXPECT_EQ(grade_of("later")["id"], "later");
}

TEST_F(Durability, ARestartDropsOnlyTheFilesThatNothingNeeds) {
    start();
    assign({{"sum.yaml", sum_problem},
            {"a.yaml", "format: 1\nproblems: [{problem: sum.yaml, starter: start.py}]"},
            {"start.py", "pass"}});
    EXPECT_EQ(upload({{"sum.yaml", "format: 99"}}, true)["state"], "refused");
    start();
    EXPECT_EQ(os::names_in(path("course/files")).size(), 3);
    EXPECT_THAT(teacher.get("/assignments/1/problems/sum/files/0"), Is(200, "pass"));
    EXPECT_EQ(submit(teacher, right_sum)["verdict"], "AC");
}

TEST_F(Durability, ACourseOfSchemaOneOpensWhole) {
    const std::string stored = source_path("tests/web/course-1");
    for (const std::string& digest : os::names_in(stored + "/files"))
        write("course/files/" + digest, os::open(stored + "/files/" + digest, O_RDONLY).read());
    server::Sql(path("course/judge.db"), true).script(os::open(stored + "/judge.sql", O_RDONLY).read());
    const std::string token = access({"token", "teacher"});
    start();
    teacher.enter("/sign-in", {{"login", "teacher"}, {"password", password}});

    EXPECT_EQ(grade_of("ann")["score"], 28.125);
    EXPECT_EQ(grade_of("bo")["score"], 70);
    EXPECT_THAT(grade_of("bo")["flags"], IsEmpty());
    EXPECT_THAT(Caller::bearing(url, token).get("/api/v1/me"), Is(200));
    const json first = result_of(teacher, 1);
    EXPECT_EQ(first["files"][0]["text"], half_right_sum);
    EXPECT_THAT(column(first["result"]["tests"], "verdict"), testing::Contains("WA").Times(22));
    EXPECT_EQ(first["comments"][0]["text"], "Mind the large sums.");
    EXPECT_THAT(first["smallest_input"].dump(), HasSubstr("1000"));
    EXPECT_EQ(teacher.get("/api/v1/assignments/1").json()["attempts"], 5);
    EXPECT_EQ(submit(teacher, right_sum)["verdict"], "AC");

    EXPECT_EQ(teacher.get("/api/v1/me").json()["admin"], true);
    teacher.post("/api/v1/courses", {{"title", "Second"}}).json();
    for (const char* elsewhere : {"/api/v1/courses/2/people", "/api/v1/admin"})
        EXPECT_GE(Caller::bearing(url, token).get(elsewhere).status, 403) << elsewhere;
}

TEST_F(Durability, TheMigrationSurvivesAKillAtAnyMoment) {
    const std::string database = path("course/judge.db");
    const std::string old = os::open(source_path("tests/web/course-1/judge.sql"), O_RDONLY).read();
    const std::string many =
        ";WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 60000) INSERT INTO log (at, "
        "text) SELECT i, 'a line' FROM n";
    const auto state_of = [](const std::string& file) {
        server::Sql sql(file, true);
        EXPECT_EQ(sql.value("PRAGMA integrity_check").text(), "ok");
        EXPECT_GT(sql.integer("SELECT count(*) FROM log"), 60000);
        return sql.integer<std::size_t>("PRAGMA user_version");
    };
    write("course/lock", "");
    server::Sql(database, true).script(old + many);
    // Each start gets a little further, until one finishes.
    std::size_t version = 1;
    for (auto delay = 5ms; version == 1 && delay < 20s; delay = delay * 5 / 4 + 1ms) {
        os::ChildProcess(call({"serve", "--data", "course", "--listen", "0"})).wait_for(delay);
        version = state_of(database);
        if (os::exists(database + ".v1")) {
            ASSERT_EQ(state_of(database + ".v1"), 1U);
        }
    }
    EXPECT_EQ(version, server::schema_steps().size());
    EXPECT_TRUE(os::exists(database + ".v1"));
}

TEST_F(Durability, MetricsCountWhatIsStored) {
    start();
    assign();
    submit(teacher, half_right_sum);
    EXPECT_THAT(
        Caller::bearing(url, access({"metrics"})).get("/metrics").body,
        AllOf(HasSubstr("\njudge_submissions 1\n"), HasSubstr("\njudge_results{verdict=\"WA\"} 1\n")));
}

}  // namespace
}  // namespace judge::test
