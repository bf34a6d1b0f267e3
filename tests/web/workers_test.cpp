#include "judge/common/os/files.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Workers : public JudgeServer {
protected:
    Workers() {
        start_broker();
        restart();
        assign({{"sum.yaml", sum_problem + "limits: {time: 5s}"}});
        ann = add("ann");
        write("token", access({"worker"}) + "\r\n");
    }

    void start_broker() {
        broker.reset();
        broker.emplace(os::ChildProcess::Setup{{"/bin/sh", "-c",
                                                "PATH=$PATH:/usr/sbin exec nats-server -a 127.0.0.1 -js -p " +
                                                    port + " -sd " + path("broker")}},
                       "Server is ready");
        port = broker->find(R"(client connections on [\d.]+:(\d+))");
    }
    std::string nats() const { return "nats://127.0.0.1:" + port; }
    void restart() { start({"--nats", nats(), "--worker-timeout", "2s"}); }

    /// With a cache of its own, so that it has only what the server gives it.
    void start_worker() {
        worker.reset();
        os::ChildProcess::Setup setup =
            call({"worker", "--server", url, "--nats", nats(), "--token-file", "token", "--jobs", "1"});
        setup.environment->push_back("JUDGE_CACHE=" + path("worker-cache"));
        worker.emplace(setup, "Asking for jobs");
    }

    json send_slow() {
        return send(ann, "import time\ntime.sleep(0.5)\n" + right_sum + "#" + std::to_string(++sent))
            .json()["id"];
    }
    void await_running(const json& id) {
        const auto is_submission = [](int process) {
            return contains(os::try_read("/proc/" + std::to_string(process) + "/cmdline").value_or(""),
                            "program/main.py");
        };
        ASSERT_TRUE(eventually(
            [&] {
                return ann.get("/api/v1/submissions/" + id.dump()).json()["place"] == 0 &&
                       std::ranges::any_of(processes_below(worker->id()), is_submission);
            },
            20s));
    }

    std::string port = "-1";
    std::optional<Daemon> broker;
    std::optional<Daemon> worker;
    Caller ann{""};
    int sent = 0;
};

TEST_F(Workers, AWorkerGetsASuiteWithItsData) {
    assign({{"test_sum.py",
             "from sum import add\ndef test_a(): assert add(1, 2) == int(open('three.txt').read())\n"
             "def test_b(): assert add(2, 2) == 4"},
            {"three.txt", "3"}});
    start_worker();
    EXPECT_EQ(submit(ann, "def add(a, b): return 3")["score"], 50);
}

TEST_F(Workers, WorkWaitsForAWorkerAndIsNotLateForThat) {
    const json id = send(ann, half_right_sum).json()["id"];
    const std::string due = from_now(0s);
    set({{"due", due}, {"late_per_day", 10}}).json();
    eventually([&] { return from_now(-1s) > due; });
    EXPECT_EQ(ann.get("/api/v1/submissions/1").json()["place"], 1);
    EXPECT_EQ(grade_of("ann")["score"], nullptr);
    start_worker();
    EXPECT_EQ(result_of(ann, id)["score"], 50);
}

TEST_F(Workers, AWorkerIsKilledInMidTest) {
    start_worker();
    const json id = send_slow();
    await_running(id);
    start_worker();
    EXPECT_EQ(result_of(ann, id)["verdict"], "AC");
}

TEST_F(Workers, TheBrokerIsKilledAndEvenLosesItsStore) {
    start_worker();
    for (const bool loses_store : {false, true}) {
        std::vector<json> ids{send_slow(), send_slow()};
        await_running(ids[0]);
        broker.reset();
        ids.push_back(send_slow());
        EXPECT_TRUE(eventually([&] { return ann.get("/healthz").status == 503; }));
        if (loses_store) os::remove_tree(path("broker"));
        start_broker();
        for (const json& id : ids) EXPECT_EQ(result_of(ann, id)["verdict"], "AC");
    }
}

TEST_F(Workers, TheServerIsKilled) {
    start_worker();
    const std::vector<json> ids{send_slow(), send_slow(), send_slow()};
    await_running(ids[0]);
    kill();
    EXPECT_TRUE(eventually([&] { return contains(worker->printed(), "trying again"); }));
    restart();
    for (const json& id : ids) EXPECT_EQ(result_of(ann, id)["verdict"], "AC");
}

TEST_F(Workers, AJobThatKeepsFailingIsAJudgeErrorAndNoZero) {
    const json id = send(ann, "import time\ntime.sleep(3)\n" + right_sum).json()["id"];
    for (int round = 0; round < 3; ++round) {
        start_worker();
        await_running(id);
    }
    start_worker();
    EXPECT_EQ(result_of(ann, id)["verdict"], "JE");
    EXPECT_EQ(grade_of("ann")["score"], nullptr);
    EXPECT_THAT(teacher.get("/assignments/1/grid").body, HasSubstr("judge error"));
    EXPECT_EQ(submit(ann, right_sum)["verdict"], "AC");
    EXPECT_EQ(grade_of("ann")["score"], 100);
}

TEST_F(Workers, AWrongTokenEndsTheWorker) {
    write("token", access({"token", "teacher"}));
    const Reply reply = judge({"worker", "--server", url, "--nats", nats(), "--token-file", "token"});
    EXPECT_EQ(reply.exit_status, 2);
    EXPECT_THAT(reply.errors, HasSubstr("needs a worker token"));
}

}  // namespace
}  // namespace judge::test
