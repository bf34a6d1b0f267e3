#include <gmock/gmock.h>

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/data_folder.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/submissions.hpp"
#include "judge/common/os/folders.hpp"

namespace judge::server {
namespace {

TEST(Migrations, AllStepsHappenOrNoneAndLeaveACopy) {
    const os::TemporaryFolder folder("/tmp/judge-tests-");
    const std::string path = folder.path() + "/a.db";
    const auto migrated = [&](const Strings& steps) {
        auto database = std::make_unique<Database>(path);
        database->migrate(steps);
        return database;
    };
    const std::string first = "CREATE TABLE t (a); INSERT INTO t VALUES (7)";
    const std::string second = "ALTER TABLE t ADD COLUMN b DEFAULT 8";
    EXPECT_EQ(migrated({first})->reader()->value("SELECT a FROM t").whole(), 7);
    EXPECT_THROW(migrated({first, "DELETE FROM t", "nonsense"}), HostError);
    EXPECT_EQ(migrated({first, second})->reader()->value("SELECT a + b FROM t").whole(), 15);
    EXPECT_EQ(Sql(path + ".v1", false).value("PRAGMA user_version").whole(), 1);
    EXPECT_THROW(migrated({first}), UserError);
}

TEST(Migrations, SchemaTwoFindsTheMakersOfLinksInTheLog) {
    Sql sql(":memory:", true);
    sql.script(schema_steps()[0]);
    const auto add = [&](const char* login, Role role, const char* section) {
        return sql.integer<UserId>(
            "INSERT INTO users (login, name, role, sections, aliases) VALUES (?, '', ?, ?, '') RETURNING id",
            login, role, section);
    };
    const UserId teacher = add("teacher", Role::teacher, "");
    const UserId helper = add("helper", Role::assistant, "B");
    const UserId ann = add("ann", Role::student, "A");
    const UserId bo = add("bo", Role::student, "A");
    const std::string anns = issue(sql, CredentialKind::sign_in_link, ann);
    log_change(sql, {helper, {}, ann, "made a sign-in link"});
    const std::string bos = issue(sql, CredentialKind::sign_in_link, bo);
    log_change(sql, {teacher, {}, {}, "made 1 sign-in link"});
    const std::string workers = issue(sql, CredentialKind::worker_token);
    log_change(sql, {teacher, {}, {}, "made a worker token"});

    for (std::size_t step = 1; step < schema_steps().size(); ++step) sql.script(schema_steps()[step]);
    EXPECT_FALSE(authenticate(sql, anns));
    EXPECT_EQ(authenticate(sql, bos).value().maker, teacher);
    EXPECT_EQ(authenticate(sql, workers).value().maker, teacher);
    EXPECT_EQ(link_maker_of(sql, ann), helper);
    EXPECT_EQ(link_maker_of(sql, bo), UserId{});
}

class Queue : public testing::Test {
protected:
    Queue() {
        sql.script(join(schema_steps(), ";"));
        for (const char* login : {"ann", "bo"}) save_user(sql, {.login = login, .role = Role::teacher});
        add_assignment(sql, first_course, {.author = ann});
        accept_revision(sql, assignments, next_to_verify(sql).value(),
                        {.tasks = {{.id = "sum", .points = 100}}});
    }

    CourseAssignment assignment() { return assignments.find(sql, AssignmentId{1}).value(); }
    SubmissionId send(UserId user) {
        return submit(sql, assignment(), find_user(sql, first_course, user).value(), {.task = "sum"}, {}, "");
    }
    JobId start() { return start_job(sql, assignments, next_jobs(sql, 1).at(0)).value().id; }
    bool finish(JobId job, Verdict verdict) {
        return finish_job(sql, assignments, job, {{.verdict = verdict}});
    }

    const UserId ann{1};
    const UserId bo{2};
    Sql sql{":memory:", true};
    CourseAssignments assignments;
};

TEST_F(Queue, NeitherABurstNorARegradeStarvesOthers) {
    for (int count = 0; count < 30; ++count) send(ann);
    for (int count = 0; count < 20; ++count) finish(start(), Verdict::AC);
    EXPECT_LE(queue_position_of(sql, send(bo))->ahead, 2);
    regrade(sql, assignment(), "", ann);
    finish(start(), Verdict::AC);
    EXPECT_LE(queue_position_of(sql, send(bo))->ahead, 7);
}

TEST_F(Queue, OnlyTheFirstResultOfTheNewestJobCounts) {
    const SubmissionId id = send(ann);
    const JobId old = start();
    regrade(sql, assignment(), "", ann);
    const JobId fresh = start();
    finish(old, Verdict::WA);
    EXPECT_TRUE(find_submission(sql, id)->is_pending);
    finish(fresh, Verdict::AC);
    finish(fresh, Verdict::TLE);
    EXPECT_EQ(find_submission(sql, id)->verdict, Verdict::AC);
}

TEST_F(Queue, AJudgeErrorStandsOnlyAtTheThirdTry) {
    const SubmissionId id = send(ann);
    for (int tries = 1; tries <= 3; ++tries) {
        const JobId job = start();
        EXPECT_EQ(finish(job, Verdict::JE), tries == 3);
        requeue(sql, job);
    }
    EXPECT_EQ(find_submission(sql, id)->verdict, Verdict::JE);
}

}  // namespace
}  // namespace judge::server
