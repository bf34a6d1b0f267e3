#include <arpa/inet.h>
#include <fcntl.h>

#include <set>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/kit/random.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

/// Every page, download and answer shows the same thing.
class Views : public JudgeCourse {
protected:
    static std::string first(const std::string& pattern, const std::string& text) {
        const auto match = Regex(pattern).find(text);
        return match ? std::string(match->at(1)) : "not in: " + text;
    }
    std::string in_report(const std::string& name) {
        const auto report =
            os::unpack(write("report.zip", teacher.get("/assignments/1/report.zip").body), 10_MiB);
        return os::open(report->path() + "/" + name, O_RDONLY).read();
    }
    Answer sheet() {
        return teacher.send_form("/api/v1/assignments/1/sheet", {},
                                 {{"s.csv", "id,name,Sum\nann,Ann,old\nbo,Bo,old\n"}});
    }
    void for_student(const Caller& student, const std::string& what, const json& fields) {
        teacher.post("/api/v1/assignments/1/students/" + student.id + "/" + what, fields).json();
    }

    /// The student's score in each view, with "?" where it is left open.
    std::map<std::string, std::string> scores_of(Caller& student, const std::string& login) {
        const json grade = grade_of(login);
        const std::string total = R"(class="score"[^>]*><b>([^<]*))";
        const auto or_open = [](const std::string& cell) {
            return cell.empty() || cell == "old" || cell == "null" ? "?" : cell;
        };
        std::map<std::string, std::string> scores{
            {"API", or_open(grade["score"].dump())},
            {"grid", first(">" + login + "</a>.*?<b>([^<]*)", teacher.get("/assignments/1/grid").body)},
            {"work", first(total, teacher.get("/assignments/1/students/" + student.id).body)},
            {"home", first(total, student.get("/").body)},
            {"problem", first(total, student.get("/assignments/1/problems/sum").body)},
            {"feedback", first(total, in_report("feedback/" + login + ".html"))},
            {"grades.csv", or_open(first("^" + login + ",[^,]*,[^,]*,([^,]*)",
                                         teacher.get("/assignments/1/grades.csv").body))}};
        const json& counted = grade["problems"][0]["submission"];
        if (!counted.is_null())
            scores["submission"] =
                first(R"(id="grade">[^<]*<b>([^<]*))", student.get("/submissions/" + counted.dump()).body);
        if (!counted.is_null() || grade["problems"][0]["overridden"])
            scores["sheet"] = or_open(first("^" + login + ",[^,]*,(.*)", sheet().body));
        return scores;
    }

    void wait_for_results() {
        ASSERT_TRUE(
            eventually([&] { return !contains(teacher.get("/api/v1/submissions").body, "pending"); }, 120s));
    }
    /// With a broker that is not there, nothing is judged.
    void stop_judging() { start({"--nats", "nats://" + closed_port()}); }
    std::string closed_port() {
        unheard_ = os::Fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        os::check(bind(unheard_.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
        getsockname(unheard_.get(), reinterpret_cast<sockaddr*>(&address), &size);
        return "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    }

    kit::Random random{12};

private:
    /// Holds a port on which nothing listens.
    os::Fd unheard_;
};

TEST_F(Views, AgreeOnEveryScoreWhateverHappens) {
    std::set<std::string> seen;
    for (int step = 0; step < 36; ++step) {
        const bool is_judging = step % 12 < 8;
        if (step % 12 == 8) stop_judging();
        if (step % 12 == 0 && step > 0) start();
        Caller& student = random.chance(1, 2) ? ann : bo;
        const auto some_time = [&] { return from_now(hours(random.between(-3, 1) * 24 + 1)); };
        switch (step % 12 == 8 ? 0 : random.between(0, 6)) {
            case 0: teacher.post("/api/v1/assignments/1/regrade").json(); break;
            case 1: set({{"due", some_time()}, {"due:B", some_time()}, {"late_per_day", 12.5}}).json(); break;
            case 2: set({{"last_counts", random.chance(1, 2)}}).json(); break;
            case 3: for_student(student, "extension", {{"until", some_time()}}); break;
            case 4:
                teacher.post("/api/v1/assignments/1/students/" + student.id + "/override",
                             {{"problem", "sum"},
                              {"score", random.between(0, 1) * 60},
                              {"reason", "why"},
                              {"remove", random.chance(1, 2)}});
                break;
            default: send(student, random.chance(1, 3) ? right_sum : half_right_sum).json();
        }
        if (is_judging) wait_for_results();
        for (const auto& [caller, login] : {std::pair(&ann, "ann"), {&bo, "bo"}}) {
            const auto scores = scores_of(*caller, login);
            ASSERT_THAT(scores, Each(testing::Pair(testing::_, scores.at("API"))))
                << login << " at step " << step;
            seen.insert(scores.at("API"));
        }
    }
    EXPECT_THAT(seen, AllOf(testing::Contains("?"), testing::SizeIs(testing::Ge(5))));
}

TEST_F(Views, LeaveAScoreOpenDuringARegradeAndSayWhy) {
    submit(ann, right_sum);
    for_student(bo, "override", {{"problem", "sum"}, {"score", 0}, {"reason", "on paper"}});
    EXPECT_EQ(sheet().body, "id,name,Sum\nann,Ann,100\nbo,Bo,0\n");
    stop_judging();
    teacher.post("/api/v1/assignments/1/regrade").json();
    EXPECT_THAT(scores_of(ann, "ann"), Each(testing::Pair(testing::_, "?")));
    EXPECT_THAT(sheet().headers["judge-warning"], HasSubstr("a regrade is under way"));
    EXPECT_EQ(ann.get("/api/v1/submissions/1").json()["result"], nullptr);
}

TEST_F(Views, ShowAHiddenTestOrAWithheldScoreAtTheSameTime) {
    Caller cy = add("cy");
    submit(ann, half_right_sum);
    std::set<std::pair<bool, bool>> seen;
    for (int step = 0; step < 24; ++step) {
        const auto some_time = [&](int past_in_four) {
            return from_now(hours(random.chance(past_in_four, 4) ? -1 : 1));
        };
        const bool is_exam = random.chance(1, 2);
        set({{"release_tests", true},
             {"withhold_results", is_exam},
             {"opens", from_now(-hours(9))},
             {"closes", is_exam || random.chance(2, 3) ? json(some_time(3)) : json()},
             {"closes:A", some_time(3)},
             {"closes:B", some_time(3)}})
            .json();
        for_student(cy, "extension", {{"until", some_time(3)}});
        bool is_open = false;
        for (Caller* student : {&ann, &bo, &cy}) {
            const json closes = student->get("/api/v1/assignments/1").json()["closes"];
            is_open |= closes.is_null() || closes > from_now(0s);
        }
        for (const std::string& view : {ann.get("/submissions/1").body, ann.get("/api/v1/submissions/1").body,
                                        in_report("feedback/ann.html")}) {
            ASSERT_EQ(contains(view, "61234"), !is_open) << step << view;
            ASSERT_EQ(Regex(R"("WA"|tag WA)").occurs_in(view), !is_open || !is_exam) << step << view;
        }
        seen.emplace(is_open, is_exam);
    }
    EXPECT_EQ(seen.size(), 4);
}

TEST_F(Views, LinkASimilarPairToBothSubmissions) {
    const std::string source =
        os::open(source_path("reference/avant-garde-tiling/profiles.py"), O_RDONLY).read();
    for (Caller* student : {&bo, &ann}) submit(*student, source);
    EXPECT_THAT(teacher.get("/assignments/1/similar").body,
                AllOf(HasSubstr("\"/submissions/1\">Open the submission: bo"),
                      HasSubstr("\"/submissions/2\">Open the submission: ann")));
    EXPECT_THAT(in_report("index.html"), AllOf(HasSubstr("\"#s0\">Open the submission: ann"),
                                               HasSubstr("\"#s1\">Open the submission: bo")));
}

}  // namespace
}  // namespace judge::test
