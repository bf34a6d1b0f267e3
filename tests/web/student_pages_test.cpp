#include "tests/web/fixture.hpp"
#include "tests/web/forms.hpp"

namespace judge::test {
namespace {

const std::string problem = "/assignments/1/problems/sum";

class StudentPages : public JudgeCourse {
protected:
    Form editor() { return {ann.get(problem), problem}; }
    json attempts() { return grade_of("ann")["problems"][0]["attempts"]; }

    const NamedTexts typed{{"language", "python"}, {"source", "print('<typed>')\n"}, {"input", "1 2\n3\n"}};
};

TEST_F(StudentPages, ARefusalLeavesTheCodeInItsBox) {
    submit(ann, right_sum);
    for (const json& rule : {json{{"attempts", 1}}, json{{"attempts", 0}, {"closes", from_now(-hours(1))}}}) {
        set(rule).json();
        const Answer refused = editor().send(ann, typed);
        EXPECT_THAT(refused, Is(403, "not submitted"));
        EXPECT_THAT(Form(refused, problem).fields,
                    testing::IsSupersetOf(std::map(typed.begin(), typed.end())));
    }
}

TEST_F(StudentPages, CodeComesThroughSigningInAgainAndIsNotSent) {
    const Form opened = editor();
    ann.send_form("/sign-out", {});
    const Answer asked = opened.send(ann, typed);
    EXPECT_THAT(asked, Is(401, "not signed in"));
    Form sign_in(Form(asked, "/sign-in").send(ann, {{"login", "ann"}, {"password", "mistyped"}}), "/sign-in");
    sign_in.fields["password"] = password;
    Answer moved = sign_in.send(ann);
    ASSERT_EQ(moved.status, 307);
    const Answer back =
        ann.send_form(moved.headers["location"], {sign_in.fields.begin(), sign_in.fields.end()});
    EXPECT_THAT(back, AllOf(Is(403, "signed in again"), Not(Is(403, password))));
    EXPECT_THAT(Form(back, problem).fields, testing::IsSupersetOf(std::map(typed.begin(), typed.end())));
    EXPECT_EQ(attempts(), 0);
}

TEST_F(StudentPages, OlderCodeIsNotSentInPlaceOfARefusedFile) {
    submit(ann, half_right_sum);
    for (const std::string& bytes : {std::string("%PDF-1.7\n"), std::string(9 << 20, '#')}) {
        const json before = attempts();
        const Form again(editor().send(ann, {}, {{"a.py", bytes}}), problem);
        const Answer stopped = again.send(ann);
        EXPECT_THAT(stopped, Is(409, "no file is chosen"));
        EXPECT_EQ(attempts(), before);
        EXPECT_THAT(Form(stopped, problem).send(ann), Is(303));
        EXPECT_THAT(again.send(ann, {{"source", right_sum + ("# " + before.dump())}}), Is(303));
    }
}

TEST_F(StudentPages, APenaltyIsShownBeforeTheAttemptIsUsed) {
    const Form opened_in_time = editor();
    set({{"due", from_now(-hours(30))}, {"late_per_day", 10}}).json();
    EXPECT_THAT(ann.get(problem), Is(200, "loses 20% of its score"));
    const Answer stopped = opened_in_time.send(ann, typed);
    EXPECT_THAT(stopped, Is(409, "would lose 20%"));
    EXPECT_EQ(attempts(), 0);
    EXPECT_THAT(Form(stopped, problem).send(ann), Is(303));
}

TEST_F(StudentPages, AFunctionIsTriedOnItsOwnInputWithItsPrints) {
    assign({{"sum.yaml",
             "format: 1\nfunction: {parameters: {prices: 'int[]', from: int}, returns: int}\n"
             "samples: [{arguments: [[1], 2], returns: 3}]\ntests: [{arguments: [[2], 2], returns: 4}]"}});
    const std::string page = "/assignments/2/problems/sum";
    const std::string source = "def solution(a, b):\n    print('at work')\n    return sum(a) + b";
    EXPECT_THAT(ann.get(page), Is(200, "def solution(prices, from_):\\n    pass"));
    const json run = submit(ann, source, {{"try", "input"}, {"input", "[40, 1]\r\n1\r\n"}});
    EXPECT_EQ(run["result"]["tests"][0]["actual"], "42\n");
    EXPECT_EQ(run["result"]["tests"][0]["printed"], "at work\n");
    EXPECT_THAT(ann.get(page), Is(200, "What it printed</h4><pre tabindex=\"0\">\nat work"));
    for (const char* input :
         {"", "[1], 2", "[1]\n2\n3", "1\n2", "['a']\n2", "[1.5]\n2", "[1]\n3000000000", "[1\n2"})
        EXPECT_THAT(send(ann, source, {{"try", "input"}, {"input", input}}),
                    Is(400, "Your input was not run"))
            << input;
    submit(ann, source, {{"try", "samples"}, {"input", "[7"}});
    EXPECT_EQ(Form(ann.get(page), page).fields["input"], "[7\n");
    EXPECT_THAT(ann.get(page), testing::AllOf(Is(200, "What it printed"), Is(200, "at work")));
}

TEST_F(StudentPages, TitlesAreKoreanWhereAStatementIs) {
    assign({{"sum.yaml", sum_problem + "statement: sum.md"},
            {"sum.md", "# Sum\n"},
            {"sum.ko.md", "# 두 수의 합\n"}});
    submit(ann, right_sum);
    for (const std::string page : {"/", "/assignments/2", "/assignments/2/problems/sum", "/submissions/1"}) {
        EXPECT_THAT(ann.get(page + "?lang=ko"), Is(200, "두 수의 합")) << page;
        EXPECT_THAT(ann.get(page + "?lang=en"), Not(Is(200, "두 수의 합"))) << page;
    }
}

TEST_F(StudentPages, ACommentIsToldOfKeptOnceAndEditable) {
    Caller helper = add("helper", {"A"}, "assistant");
    submit(ann, half_right_sum);
    submit(ann, right_sum);
    const json id =
        teacher.post("/api/v1/submissions/1/comments", {{"text", "Mind the summs."}}).json()["id"];
    EXPECT_EQ(teacher.post("/api/v1/submissions/1/comments", {{"text", "Mind the summs."}}).json()["id"], id);
    const auto is_told = [&] {
        return contains(ann.get("/").body, "<a href=\"/submissions/1\">You have a new comment");
    };
    EXPECT_THAT(Caller(url).send_form("/submissions/1", {{"text", "Typed too late."}}),
                Is(401, "Typed too late."));
    teacher.get("/submissions/1");
    EXPECT_TRUE(is_told());
    EXPECT_THAT(ann.get("/submissions/1"), Is(200, "summs"));
    EXPECT_FALSE(is_told());

    const std::string path = "/submissions/1/comments/" + id.dump();
    const Form opened(teacher.get("/submissions/1"), path);
    EXPECT_THAT(helper.post("/api/v1" + path, {{"text", "No."}}), Is(403));
    EXPECT_THAT(opened.send(teacher, {{"text", "Mind the sums."}}), Is(303));
    EXPECT_THAT(opened.send(teacher, {{"text", "Mind the summs!"}}), Is(409, "Mind the summs!"));
    EXPECT_TRUE(is_told());
    EXPECT_THAT(column(result_of(ann, 1)["comments"], "text"), ElementsAre("Mind the sums."));
    teacher.post("/api/v1" + path, {{"remove", true}}).json();
    EXPECT_THAT(result_of(ann, 1)["comments"], IsEmpty());
    EXPECT_THAT(teacher.get("/log").body, HasSubstr("Mind the sums."));
}

}  // namespace
}  // namespace judge::test
