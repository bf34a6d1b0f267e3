#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class Authoring : public JudgeCourse {
protected:
    Answer save(const std::string& name, const std::string& text, json fields = json::object()) {
        fields.update({{"name", name}, {"text", text}});
        return teacher.post(copy + "/file", fields);
    }
    json text_of(const std::string& name) { return teacher.get(copy + "/text?name=" + name).json(); }
    Strings names() {
        Strings all;
        const json state = teacher.get(copy).json();
        for (const json& file : state["files"]) all.push_back(file["name"]);
        return all;
    }

    json verify() {
        teacher.post(copy + "/verify").json();
        json trial;
        EXPECT_TRUE(
            eventually([&] { return (trial = teacher.get(copy).json()["trial"])["state"] != "verifying"; }));
        return trial;
    }

    json publish(const json& fields = json::object()) {
        teacher.post(copy + "/publish", fields).json();
        json upload;
        const std::string assignment = replace_all(copy, "/copy", "");
        EXPECT_TRUE(eventually(
            [&] { return (upload = teacher.get(assignment).json()["upload"])["state"] != "verifying"; }));
        return upload;
    }

    std::string copy = "/api/v1/assignments/1/copy";
    const std::string harder =
        replace_all(sum_problem, "{input: 10 20, output: 30}", "{input: 1000 1, output: 1001}");
};

TEST_F(Authoring, StudentsSeeAChangeOnlyOnceItIsPublishedAndThenAreRegraded) {
    submit(ann, half_right_sum);
    EXPECT_THAT(teacher.post(copy + "/publish"), Is(409, "Nothing has changed"));
    save("sum.yaml", harder).json();
    save("sum.md", "NEW-STATEMENT").json();
    start();
    EXPECT_EQ(verify()["state"], "verified");
    EXPECT_EQ(grade_of("ann")["score"], 50);
    EXPECT_THAT(ann.get("/assignments/1/problems/sum").body, Not(HasSubstr("NEW-STATEMENT")));
    EXPECT_THAT(teacher.get("/log").body, Not(HasSubstr("to 2")));

    const json version = publish();
    EXPECT_EQ(version["version"], 2);
    EXPECT_EQ(version["in_use"], true);
    EXPECT_THAT(ann.get("/assignments/1/problems/sum"), Is(200, "NEW-STATEMENT"));
    EXPECT_TRUE(eventually([&] { return grade_of("ann")["score"] == 0; }));
    EXPECT_EQ(teacher.get(copy).json()["changed"], false);
}

TEST_F(Authoring, FilesThatAreNotEditedKeepEveryByte) {
    const NamedTexts files{{"w/a.yaml", "\xEF\xBB\xBF# note\r\nformat: 1\r\nproblems: [p/sum.yaml]\r\n"},
                           {"w/p/sum.yaml", sum_problem},
                           {"w/p/.hidden", "kept"},
                           {"w/p/korean.txt", "\xB0\xA1\xB3\xAA\r\n"},
                           {"w/p/binary", std::string("\0\xff\xfe\x01", 4)}};
    upload({{"week.zip", zip_of(files)}}, true);
    EXPECT_EQ(text_of("w/p/korean.txt")["text"], "가나\n");
    EXPECT_EQ(text_of("w/p/binary")["text"], nullptr);
    save("w/p/sum.md", "new").json();
    EXPECT_EQ(publish()["in_use"], true);
    upload({{"again.zip", teacher.get("/assignments/1/versions/3/files").body}}, true);
    upload({{"again.zip", teacher.get(copy + "/files.zip").body}}, true);
    EXPECT_EQ(teacher.get(copy).json()["version"], 5);
    for (const auto& [name, bytes] : files) EXPECT_EQ(teacher.get(copy + "/file?name=" + name).body, bytes);
    EXPECT_EQ(names().size(), files.size() + 1);
}

TEST_F(Authoring, NobodysChangeIsOverwrittenUnasked) {
    const json seen{{"revision", text_of("sum.yaml")["revision"]}};
    save("sum.yaml", harder, seen).json();
    save("sum.yaml", harder, seen).json();  // the answer was lost
    EXPECT_THAT(save("sum.yaml", "other", seen), Is(409, "has changed"));

    upload({{"sum.yaml", sum_problem + "# uploaded meanwhile"}}, true);
    EXPECT_EQ(text_of("sum.yaml")["text"], harder);
    EXPECT_THAT(teacher.post(copy + "/publish"), Is(409, "would undo it"));
    EXPECT_EQ(publish({{"replace", true}})["version"], 3);

    save("sum.yaml", "dropped").json();
    teacher.post(copy + "/discard").json();
    EXPECT_EQ(text_of("sum.yaml")["text"], harder);
}

TEST_F(Authoring, ARefusedVersionCanStillBeCorrectedAfterARestart) {
    save("sum.yaml", harder + "limits: {tiem: 1s}\n").json();
    EXPECT_THAT(teacher.get(copy + "/check?name=sum.yaml"), Is(200, "\"sum.yaml:5:10: error"));
    EXPECT_THAT(verify()["report"].get<std::string>(), testing::StartsWith("sum.yaml:5:10: error"));
    EXPECT_EQ(publish()["state"], "refused");
    upload({{"sum.yaml", sum_problem}}, true);
    start();
    EXPECT_THAT(text_of("sum.yaml")["text"].get<std::string>(), HasSubstr("tiem"));
}

TEST_F(Authoring, AnotherProblemNeverInheritsTheAttemptsAtTheOneItReplaces) {
    submit(ann, right_sum);
    save("other.yaml", harder).json();
    save("a.yaml", "format: 1\nproblems: [other.yaml]").json();
    EXPECT_THAT(publish()["report"].get<std::string>(),
                HasSubstr("has no problem 'sum', and students have scores"));
}

TEST_F(Authoring, TheReportSaysWhyTestsCannotBeMade) {
    save("wrong.py", "print(7)").json();
    save("sum.yaml", sum_problem + "reference: wrong.py").json();
    EXPECT_THAT(verify()["report"].get<std::string>(), AllOf(HasSubstr("error: "), HasSubstr("samples/01")));
}

TEST_F(Authoring, ATrialShowsWhatAStudentSeesAndOnlyToTeachers) {
    save("sum.yaml", harder).json();
    const json trial = verify();
    const std::string path = "/assignments/" + trial["assignment"].dump();
    const json own = submit(teacher, half_right_sum, {{"assignment", trial["assignment"]}});
    EXPECT_EQ(own["score"], 0);
    EXPECT_THAT(own.dump() + teacher.get("/submissions/" + own["id"].dump()).body, Not(HasSubstr("71234")));
    EXPECT_THAT(teacher.get(path + "/grid"), Is(403));
    EXPECT_THAT(teacher.post("/api/v1" + path + "/settings", {{"published", true}}), Is(403));
    for (Caller caller : {ann, add("helper", {"A"}, "assistant")}) EXPECT_THAT(caller.get(path), Is(404));
    EXPECT_EQ(teacher.get("/api/v1/assignments").json()["assignments"].size(), 1U);
    EXPECT_THAT(teacher.get("/api/v1/submissions").json()["submissions"], IsEmpty());

    set({{"attempts", 3}}).json();
    EXPECT_EQ(teacher.get(copy).json()["trial"]["current"], false);
    EXPECT_EQ(verify()["current"], true);
    EXPECT_THAT(teacher.get(path), Is(200, "0 / 3"));
    EXPECT_THAT(teacher.send_form("/assignments/1/delete", {{"sure", "1"}}), Is(303));
    EXPECT_THAT(teacher.get(path), Is(404));
}

TEST_F(Authoring, ATrialThatWaitsBehindAVersionIsCurrentOnceBothAreVerified) {
    save("slow.py", "import time\ntime.sleep(0.5)\n" + right_sum).json();
    save("sum.yaml", sum_problem + "reference: slow.py").json();
    teacher.post(copy + "/publish").json();
    save("sum.md", "Add them.").json();
    EXPECT_EQ(verify()["current"], true);
    EXPECT_EQ(publish()["state"], "verified");
    EXPECT_EQ(teacher.get(copy).json()["trial"]["current"], false);
}

TEST_F(Authoring, NamesStayInsideTheWorkingCopy) {
    save("a/b", "").json();
    for (const char* name : {"", "../x", "/x", "a//c", "a/./c", "a", "a/b/c", "x/", "a\\c", "x\n"})
        EXPECT_THAT(save(name, "x"), Is(400, "cannot be used")) << name;
    EXPECT_THAT(teacher.get(copy + "/file?name=../x"), Is(404));
    write("outside.py", right_sum);
    save("sum.yaml", sum_problem + "reference: " + path("outside.py")).json();
    EXPECT_THAT(teacher.get(copy + "/check?name=sum.yaml"), Is(200, "is not part of the upload"));
}

TEST_F(Authoring, AnEarlierProblemComesWithWhatItImportsAndWithoutTheClassList) {
    assign(
        {{"a.yaml", "format: 1\nroster: class.csv\nproblems: [{problem: add.yaml, points: 7}, other.yaml]"},
         {"class.csv", "id\n1\n"},
         {"add.yaml", sum_problem + "reference: add.py"},
         {"add.py", "import helper"},
         {"helper.py", right_sum},
         {"other.yaml", sum_problem + "reference: other.py"},
         {"other.py", right_sum}});
    const json made =
        teacher.post("/api/v1/new-assignment", {{"title", "Again"}, {"source", "earlier:2:add"}}).json();
    copy = "/api/v1/assignments/" + made["id"].dump() + "/copy";
    EXPECT_THAT(names(), ElementsAre("add/add.py", "add/add.yaml", "add/helper.py", "assignment.yaml"));
    EXPECT_THAT(text_of("assignment.yaml")["text"].get<std::string>(), HasSubstr("points: 7"));
    EXPECT_EQ(verify()["state"], "verified");
    EXPECT_THAT(teacher.post(copy + "/problems", {{"source", "earlier:2:add"}}), Is(409, "already"));
    for (const char* source : {"earlier:9:add", "bundled:../x", "new:x", "x"})
        EXPECT_THAT(teacher.post(copy + "/problems", {{"source", source}}), Is(400)) << source;
    EXPECT_THAT(teacher.post(copy + "/problems", {{"source", "new:code"}, {"id", "../x"}}), Is(400));
}

TEST_F(Authoring, EveryProblemOnOfferCanBeRead) {
    const std::string home = teacher.get("/").body;
    int count = 0;
    for (std::size_t at = 0; (at = home.find("<option value=\"", at)) != home.npos; ++count) {
        at += 15;
        const std::string source = home.substr(at, home.find('"', at) - at);
        const json added =
            teacher.post(copy + "/problems", {{"source", source}, {"id", "n" + std::to_string(count)}})
                .json();
        const json checked = teacher.get(copy + "/check?name=" + added["problem"].get<std::string>()).json();
        EXPECT_THAT(checked["findings"], IsEmpty()) << source;
    }
    EXPECT_GT(count, 40);
}

}  // namespace
}  // namespace judge::test
