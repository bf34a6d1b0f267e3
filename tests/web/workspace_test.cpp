#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Workspaces : public JudgeCourse {
protected:
    Answer save(Caller& caller, const std::string& text, const std::string& revision = "",
                const std::string& language = "python") const {
        return caller.post(drafts, {{"language", language},
                                    {"revision", revision},
                                    {"files", json::array({{{"name", "solution.py"}, {"text", text}}})}});
    }

    Strings texts_of(Caller& caller) const {
        Strings texts;
        const json answer = caller.get(drafts).json();
        for (const json& draft : answer["drafts"]) texts.push_back(draft["files"][0]["text"]);
        return texts;
    }

    const std::string page = "/assignments/1/problems/sum";
    const std::string drafts = "/api/v1" + page + "/drafts";
};

TEST_F(Workspaces, ADraftIsItsOwnersAloneAndOutlastsARestart) {
    save(ann, "mine </textarea>\" 가").json();
    save(ann, "in c", "", "c").json();
    start();
    EXPECT_THAT(texts_of(ann), testing::UnorderedElementsAre("mine </textarea>\" 가", "in c"));
    EXPECT_THAT(ann.get(page).body, HasSubstr("mine &lt;/textarea&gt;"));
    EXPECT_THAT(texts_of(bo), IsEmpty());
    EXPECT_THAT(texts_of(teacher), IsEmpty());
    EXPECT_EQ(grade_of("ann")["problems"][0]["attempts"], 0);
    EXPECT_THAT(teacher.send_form("/assignments/1/delete", {{"sure", "1"}}), Is(303));
}

TEST_F(Workspaces, OneDeviceNeverOverwritesAnothersDraftUnasked) {
    const std::string first = save(ann, "1").json()["revision"];
    const std::string second = save(ann, "2", first).json()["revision"];
    EXPECT_THAT(save(ann, "3", first), Is(409));
    EXPECT_THAT(save(ann, "3"), Is(409));
    EXPECT_EQ(save(ann, "2", first).json()["revision"], second);  // the answer was lost, and it is sent again
    EXPECT_THAT(texts_of(ann), ElementsAre("2"));
    EXPECT_THAT(save(ann, std::string(2 << 20, 'x'), second), Is(413, "1 MiB"));
    EXPECT_THAT(save(ann, "x", "", "cobol"), Is(400, "language"));
}

TEST_F(Workspaces, AnExamHidesEarlierDraftsAndKeepsThem) {
    save(ann, "HOMEWORK").json();
    const std::string saved = from_now(0s);
    assign();
    eventually([&] { return from_now(0s) > saved; });
    set({{"opens", from_now(0s)},
         {"closes", from_now(hours(1))},
         {"hide_earlier", true},
         {"one_device", true}})
        .json();
    EXPECT_THAT(ann.get(page).body, Not(HasSubstr("HOMEWORK")));
    save(ann, "during").json();
    EXPECT_THAT(texts_of(ann), ElementsAre("during"));
    ann.get("/assignments/2");
    Caller script = Caller::bearing(url, access({"token", "ann"}));
    EXPECT_THAT(save(script, "from outside"), Is(403));
    set({{"opens", from_now(-hours(2))}, {"closes", from_now(-60s)}}).json();
    EXPECT_THAT(texts_of(ann), ElementsAre("HOMEWORK"));
    EXPECT_EQ(ann.get(drafts).json()["drafts"][0]["from_exam"][0]["text"], "during");
}

TEST_F(Workspaces, ALaterSubmissionDoesNotHideTheDraft) {
    save(ann, "UNSENT").json();
    const std::string saved = from_now(0s);
    eventually([&] { return from_now(0s) > saved; });
    submit(ann, right_sum);
    EXPECT_THAT(ann.get(page), Is(200, "\nUNSENT</textarea>"));
}

TEST_F(Workspaces, TheEditorOpensWithStarterCode) {
    assign({{"a.yaml", "format: 1\nproblems: [{problem: sum.yaml, starter: start.py, languages: [python]}]"},
            {"sum.yaml", sum_problem},
            {"start.py", "# BEGIN HERE\r\n"}});
    EXPECT_THAT(ann.get("/assignments/2/problems/sum").body, HasSubstr("\n# BEGIN HERE\n</textarea>"));
}

TEST_F(Workspaces, TwoAttemptsAreComparedLineByLine) {
    submit(ann, "a = 1\nb = 2\nprint(3)\n");
    submit(ann, "a = 1\nb = 4\nprint(3)\n");
    submit(bo, "BOS_CODE\n");
    const std::string changes = ann.get("/submissions/2/changes").body;
    EXPECT_THAT(changes,
                HasSubstr("<span data-line=\"2\"><del>b = <span class=\"number\">2</span></del>\n</span>"
                          "<span data-line=\"2\"><ins>b = <span class=\"number\">4</span></ins>\n</span>"
                          "<span data-line=\"3\">print"));
    EXPECT_THAT(ann.get("/submissions/2/changes?with=3"), Is(404));
    EXPECT_THAT(ann.get("/submissions/1/changes"), Is(200, "No line differs"));
}

TEST_F(Workspaces, OneRequestRunsAnAttemptOnItsSmallestFailingInput) {
    assign({{"sum.yaml", sum_problem + "input: [{line: {a: 0..99999, b: 0..99999}}]\nreference: right.py\n"},
            {"right.py", right_sum}});
    const std::string id = submit(ann, half_right_sum)["id"].dump();
    eventually([&] { return contains(ann.get("/submissions/" + id).body, "smallest_of"); });
    const std::string own = "/assignments/2/problems/sum";
    EXPECT_THAT(bo.send_form(own, {{"smallest_of", id}}), Is(400, "no smallest"));
    EXPECT_THAT(ann.send_form(own, {{"smallest_of", id}}), Is(303));
    eventually([&] { return contains(ann.get(own).body, "Your try"); });
    EXPECT_THAT(ann.get(own).body, AllOf(HasSubstr("<mark>1000<i>"), HasSubstr("<mark>0<i>")));
    set({{"smallest_input", false}}).json();
    EXPECT_THAT(ann.send_form(own, {{"smallest_of", id}}), Is(400, "no smallest"));
}

TEST_F(Workspaces, TheHomePageListsWhatIsUnfinishedWithTheNextDueFirst) {
    set({{"due", from_now(hours(48))}}).json();
    assign();
    set({{"due", from_now(hours(24))}}).json();
    const auto to_do = [&] {
        const std::string body = ann.get("/").body;
        const std::size_t start = std::min(body.find("id=\"to-do\""), body.size());
        return body.substr(start, body.find("</section>", start) - start);
    };
    EXPECT_LT(to_do().find("Due next"), to_do().find("/assignments/2/"));
    EXPECT_LT(to_do().find("/assignments/2/"), to_do().find("/assignments/1/"));
    submit(ann, half_right_sum);
    EXPECT_THAT(to_do(), HasSubstr("50 / 100"));
    submit(ann, right_sum);
    EXPECT_THAT(to_do(), AllOf(Not(HasSubstr("/assignments/2/")), HasSubstr("/assignments/1/")));
}

}  // namespace
}  // namespace judge::test
