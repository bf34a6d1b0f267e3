#include <fmt/core.h>

#include <thread>

#include "tests/bench/bench.hpp"
#include "tests/support/mock_lms.hpp"
#include "tests/support/processes.hpp"

namespace judge::bench {
namespace {

constexpr int class_size = 1000;

int score_in_round(int student, int round) { return (student * 7 + round * 31) % 101; }

/// Changes every grade, and returns the seconds until the LMS has them all. Infinite if it never does.
double return_grades(test::Served& site, test::MockLms& lms, int round, bool kills) {
    const Stopwatch watch;
    const nlohmann::json grades = site.teacher.get("/api/v1/assignments/1/grades").json();
    const auto change = [&](int student, int score) {
        site.teacher
            .post(
                "/api/v1/assignments/1/students/" + grades["students"][student]["user"].dump() + "/override",
                {{"problem", "sum"}, {"score", score}, {"reason", "a benchmark"}})
            .json();
    };
    // An older score is on its way for every tenth student.
    for (int student = 0; student < class_size; student += 10)
        change(student, 100 - score_in_round(student, round));
    for (int student = 0; student < class_size; ++student) change(student, score_in_round(student, round));
    int killed = 0;
    int right = 0;
    test::eventually(
        [&] {
            std::this_thread::sleep_for(200ms);
            nlohmann::json scores = lms.control()["scores"];
            right = 0;
            for (int student = 0; student < class_size; ++student)
                right += scores[std::to_string(student)]["given"] ==
                                 fmt::format("{}/100", score_in_round(student, round))
                             ? 1
                             : 0;
            if (kills && killed < 2 && right > class_size * (killed + 1) / 4 && right < class_size) {
                site.kill();
                site.start();
                ++killed;
            }
            return right == class_size && !contains(site.teacher.get("/api/v1/lms").body, "\"waiting\"");
        },
        600s);
    const nlohmann::json state = lms.control();
    fmt::print("{} of {} right after {:.1f} s, {} kills, {} requests, {} with an old timestamp\n", right,
               class_size, watch.seconds(), killed, state["requests"].dump(), state["stale"].dump());
    return right == class_size && killed == (kills ? 2 : 0) && state["stale"] == 0 ? watch.seconds()
                                                                                   : HUGE_VAL;
}

}  // namespace

bool grade_return() {
    test::Served site;
    test::MockLms lms;
    site.start();
    site.assign();
    lms.register_with(site);
    lms.connect(site);
    nlohmann::json members;
    for (int student = 0; student < class_size; ++student)
        members.push_back({{"user_id", std::to_string(student)},
                           {"lis_person_sourcedid", std::to_string(99990000 + student)},
                           {"roles", {"Learner"}}});
    lms.control({{"members", members}});
    site.teacher.post("/api/v1/lms/roster").json();

    const double baseline = return_grades(site, lms, 0, false);
    lms.control({{"fail_every", 5}, {"requests", 0}});
    const double troubled = return_grades(site, lms, 1, true);
    fmt::print("with one request in five failing, it takes {:.1f} times as long\n", troubled / baseline);
    return baseline < HUGE_VAL && troubled < HUGE_VAL;
}

}  // namespace judge::bench
