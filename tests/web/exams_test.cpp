#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Exams : public JudgeCourse {
protected:
    void sit(json rules) {
        rules.update({{"opens", from_now(0s)}, {"closes", from_now(hours(1))}});
        set(rules).json();
    }
    void end() { set({{"opens", from_now(-hours(2))}, {"closes", from_now(-60s)}}).json(); }

    const NamedTexts anns{{"login", "ann"}, {"password", password}};
};

TEST_F(Exams, TheFirstDeviceIsTheOnlyOneUntilANewLink) {
    Caller phone(url);
    phone.enter("/sign-in", anns);
    Caller script = Caller::bearing(url, access({"token", "ann"}));
    sit({{"one_device", true}});
    EXPECT_THAT(ann.get("/assignments/1"), Is(200));
    EXPECT_THAT(phone.get("/assignments/1"), Is(403, "only one device"));
    EXPECT_THAT(send(script, right_sum), Is(403, "only one device"));
    EXPECT_THAT(Caller(url).enter("/sign-in", anns), Is(403, "only one device"));
    ann.send_form("/sign-out", {});
    EXPECT_THAT(ann.enter("/sign-in", anns), Is(303));

    phone.enter(link_for(ann.id), {{"password", password}});
    EXPECT_THAT(phone.get("/assignments/1"), Is(200));
    EXPECT_THAT(ann.enter("/sign-in", anns), Is(403));
    end();
    EXPECT_THAT(ann.enter("/sign-in", anns), Is(303));
}

TEST_F(Exams, OnlyTheRoomGetsInAndOnlyAProxyIsBelieved) {
    sit({{"addresses", "192.0.2.0/24"}});
    ann.headers = {"X-Forwarded-For: 192.0.2.7"};
    EXPECT_THAT(ann.get("/assignments/1"), Is(403, "exam room"));
    const std::string link = link_for(ann.id);
    EXPECT_THAT(Caller(url).enter(link, {{"password", password}}), Is(403, "exam room"));
    EXPECT_THAT(Caller(url).get(link), Is(200));
    start({"--proxy", "127.0.0.1"});
    EXPECT_THAT(ann.get("/assignments/1"), Is(200));
    ann.headers = {"X-Forwarded-For: 192.0.2.7, 198.51.100.1"};
    EXPECT_THAT(ann.enter("/sign-in", anns), Is(403, "198.51.100.1"));
    EXPECT_THAT(teacher.get("/assignments/1"), Is(200));
}

TEST_F(Exams, EarlierWorkIsHiddenWhileItLasts) {
    const std::string sent = submit(ann, right_sum + "# HOMEWORK")["arrived"];
    assign();
    eventually([&] { return from_now(0s) > sent; });
    sit({{"hide_earlier", true}});
    for (const char* page : {"/submissions/1", "/submissions/1/files/0", "/api/v1/submissions/1",
                             "/assignments/1/problems/sum", "/assignments/2/problems/sum?from=1"})
        EXPECT_THAT(ann.get(page).body, Not(HasSubstr("HOMEWORK"))) << page;
    EXPECT_EQ(submit(ann, right_sum)["verdict"], "AC");
    end();
    EXPECT_THAT(ann.get("/assignments/2/problems/sum?from=1").body, HasSubstr("HOMEWORK"));
}

TEST_F(Exams, ARefusalSaysWhichRuleUntilWhenAndWhatToDo) {
    const std::string sent = submit(ann, right_sum)["arrived"];
    eventually([&] { return from_now(0s) > sent; });
    set({{"opens", from_now(0s)},
         {"closes", "2090-03-14 11:00 Asia/Seoul"},
         {"hide_earlier", true},
         {"one_device", true}})
        .json();
    const std::string until = "2090-03-14 11:00:59 Asia/Seoul";
    const auto expect_told = [&](Caller& caller, const std::string& english, const std::string& korean) {
        EXPECT_THAT(caller.get("/submissions/1?lang=en").body,
                    AllOf(HasSubstr(until), HasSubstr("Sum"), HasSubstr(english)));
        EXPECT_THAT(caller.get("/submissions/1?lang=ko").body, AllOf(HasSubstr(until), HasSubstr(korean)));
    };
    expect_told(ann, "hides your earlier work", "이전 제출물");
    Caller phone(url);
    phone.enter("/sign-in", anns);
    ann.get("/assignments/1");
    expect_told(phone, "ask your teacher for a new sign-in link", "새 로그인 링크");
    set({{"addresses", "192.0.2.0/24"}}).json();
    expect_told(ann, "Use the exam room", "시험장 네트워크");
}

TEST_F(Exams, ResultsAreWithheldUntilTheLastStudentsTimeIsUp) {
    sit({{"withhold_results", true}});
    teacher.post("/api/v1/assignments/1/students/" + bo.id + "/extension", {{"extra_minutes", 30}}).json();
    const json id = send(ann, half_right_sum).json()["id"];
    EXPECT_EQ(result_of(teacher, id)["score"], 50);
    EXPECT_EQ(submit(ann, right_sum, {{"try", "samples"}})["verdict"], "AC");
    end();
    for (const char* page : {"/", "/assignments/1", "/assignments/1/problems/sum", "/submissions/1",
                             "/api/v1/submissions", "/api/v1/submissions/1", "/api/v1/assignments/1/grades"})
        EXPECT_THAT(ann.get(page).body, Not(testing::ContainsRegex("WA|wrong answer|[> ]50[<, ]"))) << page;
    EXPECT_THAT(send(bo, right_sum), Is(201));
    set({{"closes", from_now(-hours(1))}}).json();
    EXPECT_THAT(ann.get("/submissions/1").body, AllOf(HasSubstr("wrong answer"), HasSubstr(">50<")));
}

}  // namespace
}  // namespace judge::test
