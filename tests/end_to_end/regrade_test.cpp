#include <utime.h>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Regrading : public Judge {
protected:
    Regrading() {
        write("p.yaml", "format: 1\ntitle: Week 3\ntests: [{input: 1 2, output: 3}]\n");
        write("sheet.csv", "id,Week 3\nann,\nbo,\n");
        write("in/ann/sum.py", right);
        write("in/bo/sum.py", right);
    }

    Reply grade(Strings flags = {}, int expected_exit = 0) {
        flags.insert(flags.begin(), {"grade", "p.yaml", "in", "--out", "out", "--no-smallest"});
        Reply reply = judge(flags);
        EXPECT_EQ(reply.exit_status, expected_exit) << reply.errors;
        return reply;
    }

    Strings scores(Strings flags = {}) {
        flags.emplace_back("--json");
        return column(grade(flags).json()["students"], "score");
    }

    const std::string right = "print(3)";
    const std::string wrong = "print(4)";
};

TEST_F(Regrading, AFileThatTheJudgeDidNotWriteStopsItBeforeAnythingIsWritten) {
    for (const std::string name :
         {"grades.csv", "index.html", "junit.xml", "upload.csv", "feedback/bo.html"}) {
        write("out/" + name, "mine");
        EXPECT_THAT(grade({"--sheet", "sheet.csv"}, 2).errors,
                    HasSubstr(name + ": error: the judge did not write"));
        EXPECT_THAT(os::user_files_below(path("out"), 10), ElementsAre(name));
        EXPECT_EQ(read("out/" + name), "mine");
        os::remove_tree(path("out"));
    }
    write("pairs.html", "mine");
    EXPECT_EQ(judge({"similar", "in", "--out", "pairs.html"}).exit_status, 2);
    EXPECT_EQ(read("pairs.html"), "mine");
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(judge({"similar", "in", "--out", "new.html"}).exit_status, 0);
}

TEST_F(Regrading, AFileThatTheTeacherChangedIsKept) {
    grade();
    EXPECT_THAT(grade().errors, IsEmpty());
    for (const std::string copy : {"out/kept/grades.csv", "out/kept/grades-2.csv"}) {
        write("out/grades.csv", "changed for " + copy);
        EXPECT_THAT(grade().errors, HasSubstr("kept as " + copy));
        EXPECT_EQ(read(copy), "changed for " + copy);
    }
    write("out/feedback/bo.html", "with my comments");
    os::remove_tree(path("in/bo"));
    grade();
    EXPECT_EQ(read("out/feedback/bo.html"), "with my comments");
}

TEST_F(Regrading, AFolderWithNoListOfItsFilesGoesByTheirTimes) {
    grade();
    os::remove_tree(path("out/.judge-files"));
    const utimbuf tomorrow{0, time(nullptr) + 86'400};
    ASSERT_EQ(utime(path("out/grades.csv").c_str(), &tomorrow), 0);
    grade();
    EXPECT_THAT(os::user_files_below(path("out/kept"), 10), ElementsAre("grades.csv"));
}

TEST_F(Regrading, AnOutdatedSheetIsRemovedAloud) {
    grade({"--sheet", "sheet.csv"});
    EXPECT_THAT(grade().errors, HasSubstr("upload.csv: warning: this is not from this grading"));
    EXPECT_EQ(read("out/upload.csv"), "id,Week 3\nann,100\nbo,100\n");
    write("in/bo/sum.py", wrong);
    EXPECT_THAT(grade().errors, HasSubstr("upload.csv: warning: this held scores that have changed"));
    EXPECT_FALSE(os::exists(path("out/upload.csv")));
}

TEST_F(Regrading, NeverLowerRemembersAcrossGradingsThatHadNoScore) {
    write("in/cy/sum.py", right);
    EXPECT_THAT(grade({"--never-lower"}).errors, HasSubstr("there is no earlier grading"));
    write("in/ann/sum2.py", wrong);
    os::remove_tree(path("in/bo"));
    os::remove_tree(path("in/cy"));
    write("in/cy/.DS_Store", "");
    for (int time = 0; time < 2; ++time) EXPECT_THAT(scores(), ElementsAre("null", "0"));
    os::remove_tree(path("in/ann/sum.py"));
    for (const char* file : {"in/bo/sum.py", "in/cy/sum.py"}) write(file, wrong);
    EXPECT_THAT(scores({"--never-lower"}), Each("100"));
    // A grading that lowers on purpose is the new floor.
    EXPECT_THAT(scores(), Each("0"));
    EXPECT_THAT(scores({"--never-lower"}), Each("0"));
}

TEST_F(Regrading, MostOfAClassFailingInOneWayIsSaidFirst) {
    write("in/cy/sum.py", wrong);
    EXPECT_THAT(grade({"--json"}).json()["alerts"], IsEmpty());
    write("in/bo/sum.py", wrong);
    const std::string alert = "p: 2 of the 3 who handed it in get WA and no points";
    EXPECT_THAT(grade().output,
                AllOf(testing::StartsWith("CHECK FIRST: " + alert), HasSubstr("Likely cause")));
    EXPECT_THAT(read("out/index.html"), HasSubstr(alert));
    const Reply reply = grade({"--json"});
    EXPECT_THAT(column(reply.json()["alerts"], "message"), ElementsAre(HasSubstr(alert)));
    EXPECT_THAT(reply.errors, HasSubstr(alert));
}

TEST_F(Regrading, ADryRunListsFilesAndDoubtsAndTouchesNothing) {
    write("in/bo/sum2.py", wrong);
    write("sheet.csv", "id,Week 3\nann,\nbo,\ncy,\n");
    cache = path("unused");
    const Reply reply = judge({"grade", "p.yaml", "in", "--dry-run", "--sheet", "sheet.csv"});
    EXPECT_EQ(reply.exit_status, 0) << reply.errors;
    EXPECT_THAT(reply.output, AllOf(HasSubstr("3 students, 1 missing"), HasSubstr("ann\n  p  ann/sum.py\n"),
                                    HasSubstr("bo\n  p  undecided\n"), HasSubstr("column 'Week 3'"),
                                    HasSubstr(R"(- {file: "bo/sum2.py", problem: "p"})")));
    const json results = grade({"--dry-run", "--json"}).json();
    EXPECT_EQ(results["students"][0]["problems"][0]["files"], json::array({"ann/sum.py"}));
    EXPECT_EQ(results["not_graded"][0]["place"], json::array({R"(- {file: "bo/sum.py", problem: "p"})"}));
    EXPECT_FALSE(os::exists(path("out")));
    EXPECT_FALSE(os::exists(cache));
    EXPECT_THAT(judge({"grade", "p.yaml", "in"}).errors, HasSubstr("--out is required"));
}

}  // namespace
}  // namespace judge::test
