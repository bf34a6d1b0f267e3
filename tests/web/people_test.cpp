#include "tests/web/fixture.hpp"
#include "tests/web/forms.hpp"

namespace judge::test {
namespace {

class People : public JudgeCourse {
protected:
    Answer import(const std::string& roster) {
        return teacher.send_form("/api/v1/people/roster", {}, {{"r.csv", roster}});
    }
    Answer change(const Caller& person, const json& fields) {
        return teacher.post("/api/v1/people/" + person.id, fields);
    }
    static std::string link_by(Caller& maker, const Caller& person) {
        const std::string link = maker.post("/api/v1/people/" + person.id + "/link").json()["link"];
        return link.substr(link.find("/link/"));
    }
    Answer sign_in(const std::string& login) {
        return Caller(url).enter("/sign-in", {{"login", login}, {"password", password}});
    }
};

TEST_F(People, ARosterIsPreviewedWithTheTimesThatItMoves) {
    set({{"due:B", "2090-03-14 23:59 UTC"}}).json();
    const Answer preview =
        Form(teacher.get("/people"), "/people/roster")
            .send(teacher, {},
                  {{"명단.csv", encoded_as("CP949", "학번,이름,분반\nann,가나,B\n99990003,다라,A\n")}});
    EXPECT_THAT(preview, AllOf(Is(200, "section: from A to B"), Is(200, "due: from none to 2090-03-14"),
                               Is(200, "99990003 다라")));
    EXPECT_EQ(grade_of("ann")["section"], "A");
    const Form confirmation(preview, "/people/roster");
    for (int click = 0; click < 2; ++click) EXPECT_THAT(confirmation.send(teacher), Is(303));
    EXPECT_EQ(grade_of("ann")["name"], "가나");
    change(ann, {{"sections", "A"}}).json();
    EXPECT_THAT(confirmation.send(teacher), Is(409, "has changed"));
}

TEST_F(People, ARosterNeverGivesAnAccountToAnotherPerson) {
    import("번호,이름\n1,김예시\n2,이가상\n").json();
    import("id,name\n99990001,Ada Example\n99990002,Cy Fictive\n").json();
    EXPECT_THAT(import("번호,이름\n1,최보기\n"), Is(409, "row numbers"));
    EXPECT_THAT(import("id,name\n99990003,Di Sample\n99990001,Cy Fictive\n99990002,Ada Example\n"),
                Is(409, "beside the right name"));
    EXPECT_THAT(teacher.get("/people").body, Not(HasSubstr("99990003")));
    EXPECT_EQ(import("id,name\n99990001,Ada Renamed\n").json()["changed"], 1);
}

TEST_F(People, ARosterKeepsWhatItDoesNotState) {
    import("Student,ID,SIS User ID,Section\nAda Example,4711,99990001,01\n").json();
    add("helper", {"01"}, "assistant");
    const json answer =
        import("id,name,section,email\n99990001,Ada Example,1,ada@school.example\nhelper,Helper,2,\n").json();
    EXPECT_THAT(answer["message"], AllOf(HasSubstr("'1' is read as '01'"), HasSubstr("helper is left out")));
    EXPECT_THAT(column(answer["changes"], "text"),
                ElementsAre("other IDs: from 4711 to 4711, ada@school.example"));
    EXPECT_THAT(teacher.send_form("/people/links", {}).body,
                testing::ContainsRegex(
                    "id,name,section,link,email\r\n99990001,Ada Example,01,[^,]*,ada@school.example\r\n"));
}

TEST_F(People, ARostersUnreadColumnsAndSharedAddressesAreNamed) {
    const json answer =
        import("id,name,Lab section,Parent email\n99990001,Ada Example,1,p@home.example\n").json();
    EXPECT_THAT(answer["warnings"],
                ElementsAre(HasSubstr("'Lab section' is not read"), HasSubstr("'Parent email' is not read")));
    EXPECT_EQ(answer["left_out"], 0);
    EXPECT_THAT(import("학번,메일\n99990001,a@school.example\n99990002,a@school.example\n"),
                Is(200, "same email address"));
}

TEST_F(People, AnAssistantsSectionsMayBeListedWithCommas) {
    Caller helper = add("helper", {"a, B"}, "assistant");
    EXPECT_EQ(helper.get("/api/v1/me").json()["sections"], (json{"A", "B"}));
    EXPECT_THAT(change(helper, {{"sections", "A; B"}}), Is(200, "No student is in the section 'A; B'"));
    EXPECT_THAT(teacher.get("/people").body, HasSubstr("<a href=\"/people/" + helper.id + "\">helper</a>"));
}

TEST_F(People, ALinkHoldsOnlyWhileItsMakerCouldMakeIt) {
    Caller helper = add("helper", {"A"}, "assistant");
    const std::string link = link_by(helper, ann);
    for (const auto& [person, fields, undone] :
         {std::tuple(&helper, json{{"sections", "B"}}, json{{"sections", "A"}}),
          {&helper, {{"active", false}}, {{"active", true}}},
          {&helper, {{"role", "student"}}, {{"role", "assistant"}}},
          {&ann, {{"sections", "B"}}, {{"sections", "A"}}},
          {&ann, {{"role", "teacher"}}, {{"role", "student"}}}}) {
        EXPECT_THAT(Caller(url).get(link), Is(200));
        change(*person, fields).json();
        EXPECT_THAT(Caller(url).enter(link, {{"password", "taken over"}}), Is(410)) << fields;
        change(*person, undone).json();
    }
}

TEST_F(People, SigningInSendsThePasswordOnToNoLink) {
    EXPECT_THAT(
        Caller(url).enter(
            "/sign-in",
            {{"login", "ann"}, {"password", password}, {"source", "x"}, {"next", link_by(teacher, bo)}}),
        Is(303));
}

TEST_F(People, AMachinesTokenHoldsOnlyWhileItsMakerIsAnAdministrator) {
    Caller second = add("second", {}, "teacher");
    EXPECT_THAT(second.send_form("/tokens", {{"kind", "metrics"}}), Is(403));
    teacher.post("/api/v1/admin/accounts", {{"login", "second"}, {"admin", true}}).json();
    const std::string page = second.send_form("/tokens", {{"kind", "metrics"}}).body;
    Caller reader =
        Caller::bearing(url, std::string(Regex(R"x(readonly value="(\w+)")x").captures(page).at(0)));
    EXPECT_THAT(reader.get("/metrics"), Is(200));
    EXPECT_THAT(change(second, {{"role", "assistant"}}), Is(200, "1 token that second made"));
    EXPECT_THAT(reader.get("/metrics"), Is(401, "still an administrator"));
    change(second, {{"role", "teacher"}}).json();
    EXPECT_THAT(reader.get("/metrics"), Is(401));
}

TEST_F(People, APromotionKeepsThePasswordUnlessAnAssistantCouldKnowIt) {
    Caller helper = add("helper", {"B"}, "assistant");
    Caller taken(url);
    taken.enter(link_by(helper, bo), {{"password", password}});
    EXPECT_THAT(change(helper, {{"active", false}, {"preview", true}}), Is(200, "links for 1 password"));
    change(ann, {{"role", "assistant"}}).json();
    EXPECT_THAT(sign_in("ann"), Is(303));
    EXPECT_THAT(change(bo, {{"role", "teacher"}}), Is(200, "new sign-in link"));
    EXPECT_THAT(sign_in("bo"), Is(401));
    EXPECT_THAT(taken.get("/api/v1/me"), Is(401));
}

}  // namespace
}  // namespace judge::test
