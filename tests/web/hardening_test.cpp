#include <thread>

#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class HardeningOnTheServer : public JudgeServer {
protected:
    json searched() {
        EXPECT_THAT(teacher.post(api + "/harden"), Is(200));
        return awaited(api + "/harden", "/state", "done");
    }

    json awaited(const std::string& address, const std::string& key, const json& value) {
        json found;
        for (int tries = 0;
             tries < 1200 &&
             (found = teacher.get(address).json()).value(json::json_pointer(key), json()) != value;
             ++tries)
            std::this_thread::sleep_for(100ms);
        return found;
    }

    const std::string api = "/api/v1/assignments/1";
    const std::string problem =
        "format: 1\ninput: [line: {a: 0..99, b: 0..99}]\nreference: ref.py\ntests: [{input: 1 2}]\n";
};

TEST_F(HardeningOnTheServer, ATeacherSeesNewTestsAndScoresAndAdoptsThemAsAVersion) {
    start();
    assign({{"sum.yaml", problem + "random: 0"}, {"ref.py", right_sum}});
    Caller ann = add("ann");
    Caller bo = add("bo");
    submit(ann, right_sum);
    submit(bo, "print(sum(set(map(int, input().split()))))");
    const json found = searched();
    const json& own = found["problems"][0];
    ASSERT_EQ(own["tests"].size(), 1) << found;
    EXPECT_EQ(own["tests"][0]["input"], "1 1\n");
    EXPECT_EQ(own["changed"], json::parse(R"([{"id": "bo", "before": 100, "after": 50}])"));
    EXPECT_THAT(teacher.get("/assignments/1/harden"), Is(200, "It fails: bo"));
    EXPECT_EQ(grade_of("bo")["score"], 100);

    EXPECT_THAT(teacher.post(api + "/harden/adopt", {{"id", "1"}}), Is(409));
    EXPECT_THAT(teacher.post(api + "/harden/adopt",
                             {{"id", found["id"]},
                              {"leave_out", "sum/" + own["tests"][0]["name"].get<std::string>()}}),
                Is(400, "no test"));
    ASSERT_THAT(teacher.post(api + "/harden/adopt", {{"id", found["id"]}}), Is(200));
    EXPECT_EQ(awaited(api + "/harden", "/state", "none")["state"], "none");
    EXPECT_EQ(awaited("/api/v1/submissions/2", "/score", 50)["score"], 50);
    EXPECT_EQ(awaited("/api/v1/submissions/1", "/status", "judged")["score"], 100);
    write("version.zip", teacher.get(api + "/versions/2/files").body);
    EXPECT_EQ(judge({"verify", "version.zip", "--json"}).json()["problems"][0]["tests"], 2);
}

TEST_F(HardeningOnTheServer, ANewVersionKeepsItsDrawUnlessItStatesOne) {
    start();
    const auto report_on = [&](const std::string& draw) {
        upload({{"sum (1).yaml", problem + draw}, {"ref.py", right_sum}}, true);
        const json result = submit(teacher, right_sum);
        return result.dump();
    };
    assign({{"sum.yaml", problem + "draw: 1"}, {"ref.py", right_sum}});
    EXPECT_THAT(report_on("# none"), HasSubstr("\"draw\":1"));
    EXPECT_THAT(report_on("draw: 2"), HasSubstr("\"draw\":2"));
}

TEST_F(HardeningOnTheServer, TheScoresThatItShowsFollowTheAssignment) {
    start();
    assign({{"a.yaml", "format: 1\nproblems: [{problem: sum.yaml, points: 10, scoring: per-test}]"},
            {"sum.yaml", problem + "random: 0\nscoring: all-or-nothing"},
            {"ref.py", right_sum}});
    Caller bo = add("bo");
    submit(bo, "print(sum(set(map(int, input().split()))))");
    EXPECT_EQ(searched()["problems"][0]["changed"],
              json::parse(R"([{"id": "bo", "before": 10, "after": 5}])"));
}

}  // namespace
}  // namespace judge::test
