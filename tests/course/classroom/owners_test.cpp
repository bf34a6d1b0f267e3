#include "tests/course/classroom/downloads.hpp"

namespace judge::test {
namespace {

using testing::StartsWith;

class Owners : public Downloads {
protected:
    static std::string metadata_of(int number, const std::string& id, const std::string& rest = "") {
        return "submission_" + std::to_string(number) + ":\n  :submitters:\n  - :name: Student " + id +
               "\n    :sid: '" + id + "'\n  :created_at: 2027-03-14 15:00:00.000000000 Z\n" + rest;
    }
};

TEST_F(Owners, AnLmsNumberIsNoStudentNumber) {
    const std::string roster = "id,name\n5001,Ann Example\n5002,Bo Sample\n";
    EXPECT_THAT(with_roster(roster, {{"samplebo_5001_77_sum.c", c}}),
                ElementsAre("5001: -", "5002: samplebo_5001_77_sum.c"));
    EXPECT_THAT(with_roster(roster, {{"Bo Sample_5001_assignsubmission_file/sum.c", c}}),
                ElementsAre("5001: -", StartsWith("5002: Bo Sample_5001")));
    EXPECT_THAT(with_roster(roster, {{"nobodycy_5001_77_sum.c", c}}),
                Each(HasSubstr(": - # their work could be nobodycy")));
}

TEST_F(Owners, ANameNeverOutranksAnIdThatContradictsIt) {
    EXPECT_THAT(with_roster("id,name\n99990001,가나다\n", {{"99990777_가나다/sum.c", c}}),
                ElementsAre(StartsWith("99990001: ? #")));
    EXPECT_THAT(with_roster("Student,ID,SIS User ID\n\"Example, Ann\",101,99990001\n",
                            {{"exampleann_999_77_sum.c", c}}),
                ElementsAre(StartsWith("99990001: ? #")));
    EXPECT_THAT(
        with_roster("id,name\n99990001,Student 99990777\n",
                    {{"submission_metadata.yml", metadata_of(1, "99990777")}, {"submission_1/sum.c", c}}),
        ElementsAre(StartsWith("99990001: ? #")));
}

TEST_F(Owners, AMoodleTeamsNumberIsNoParticipants) {
    const NamedTexts files{{"Red Team_12_assignsubmission_file/sum.c", c}};
    const std::string worksheet =
        "Identifier,Full name,Group\nParticipant 11,Ann Example,Red Team\nParticipant 12,Bo Sample,Blue\n"
        "Participant 13,Cy Fictive,Red Team\n";
    EXPECT_THAT(with_roster(worksheet, files),
                ElementsAre(StartsWith("11: Red Team_12"), "12: -", StartsWith("13: Red Team_12")));
    EXPECT_THAT(with_roster(replace_all(worksheet, "Group", "Status"), files),
                ElementsAre(HasSubstr("could be Red"), StartsWith("12: ? #"), HasSubstr("could be Red")));
}

TEST_F(Owners, AGroupsOwnMemberIsAmongTheLinesThatSettleIt) {
    with_roster("Student,ID,SIS User ID\nAnn Example,101,99990001\n", {{"redteam_101_7_sum.c", c}});
    EXPECT_THAT(found.students[0].remedies, ElementsAre(HasSubstr("\"99990001\""), HasSubstr("\"ID\"")));
}

TEST_F(Owners, APenaltyWithNoTimesIsAWarning) {
    const std::string terms = "due: 2027-03-14 23:59 KST\nlate: {per_day: 10%}\n";
    for (const char* path : {"99990001/sum.c", "Ann Example_11_assignsubmission_file/sum.c"}) {
        sorted_out({{path, c}}, terms);
        EXPECT_THAT(found.warnings,
                    Contains(testing::Field(&Diagnostic::message, HasSubstr("'late' has no effect"))));
    }
    write("t.csv", "id,time\n99990001,2027-03-14 10:00 KST\n");
    sorted_out({{"99990001/sum.c", c}}, terms + "times: t.csv");
    EXPECT_THAT(found.warnings, IsEmpty());
}

TEST_F(Owners, AWholeClassWithNoPointsIsAnAlertWhateverItsVerdicts) {
    using namespace classroom;
    AlertCounter alert_counter(Assignment{.tasks = {{}}});
    const auto add = [&](Verdict verdict) {
        const TaskGrade grade{.problem = "sum", .status = TaskGrade::Status::graded, .earned = 0};
        alert_counter.add({{.tasks = {grade}}, {JudgedSubmission{.result = {.verdict = verdict}}}});
    };
    for (const Verdict verdict : {Verdict::WA, Verdict::CE, Verdict::WA, Verdict::CE}) add(verdict);
    EXPECT_EQ(alert_counter.alerts("plain", {}).at(0).message,
              "sum: 4 of the 4 who handed it in get no points");
    add(Verdict::AC);
    EXPECT_THAT(alert_counter.alerts("plain", {}), IsEmpty());
}

TEST_F(Owners, ACanvasNameMayStartWithADigit) {
    EXPECT_THAT(sorted_out({{"3rdteam_101_1_sum.c", c}, {"99990002가나_LATE_102_2_sum.c", c}}),
                ElementsAre("101: 3rdteam_101_1_sum.c", StartsWith("102: 99990002가나_LATE")));
    EXPECT_EQ(found.layout, "Canvas");
}

TEST_F(Owners, SectionsAndDatesMergeNobody) {
    for (const auto& [first, second] : {std::pair("A/99990001/sum.c", "A/99990002/sum.c"),
                                        {"270314_99990001.c", "270314_99990002.c"},
                                        {"20270314_99990001/sum.c", "20270314_99990002/sum.c"},
                                        {"week3/분반1/99990001_가나.c", "week3/분반1/99990002_다라.c"}}) {
        NamedTexts files{{first, c}, {second, c + " "}};
        if (first[0] == 'A') files.emplace_back("B/99990003/sum.c", c);
        EXPECT_THAT(sorted_out(files), testing::IsSupersetOf({"99990001: " + std::string(first),
                                                              "99990002: " + std::string(second)}));
    }
    EXPECT_THAT(sorted_out({{"A/ann/sum.c", c}, {"A/bo/sum.c", c}, {"B/cy/sum.c", c}}),
                Contains(AllOf(StartsWith("A:"), HasSubstr("may be different students'"))));
}

TEST_F(Owners, GradescopesMetadataIsReadWhateverItsResultsHold) {
    std::string history = "  :history:\n";
    for (int test = 0; test < 100'000; ++test) history += "  - {a: 1, b: 2}\n";
    EXPECT_THAT(sorted_out({{"submission_metadata.yml",
                             "---\n" + metadata_of(1, "01", "  :output: |+\n    x\n\n...\n") +
                                 metadata_of(2, "02", history)},
                            {"submission_1/sum.c", c},
                            {"submission_2/sum.c", c}}),
                ElementsAre("01: submission_1/sum.c", "02: submission_2/sum.c"));
}

TEST_F(Owners, StrayMetadataDoesNotMakeADownloadGradescopes) {
    for (const char* stray : {"submission_metadata.yml", "ann/submission_metadata.yml"}) {
        EXPECT_THAT(sorted_out({{stray, metadata_of(1, "01")}, {"ann/sum.c", c}, {"bo/sum.c", c}}),
                    ElementsAre("ann: ann/sum.c", "bo: bo/sum.c"));
    }
    sorted_out({{"submission_99990001/sum.c", c}, {"submission_99990002/sum.c", c}});
    ASSERT_EQ(found.warnings.size(), 1);
    EXPECT_THAT(found.warnings[0].message, HasSubstr("look like Gradescope's"));
}

TEST_F(Owners, PlacingOneFileForTwoStudentsGivesItToBoth) {
    EXPECT_THAT(with_roster("id\n01\n02\n", {{"pair/sum.c", c}},
                            "place: [{file: pair, student: '01'}, {file: pair, student: '02'}]"),
                ElementsAre("01: pair/sum.c", "02: pair/sum.c"));
}

TEST_F(Owners, EachLineThatIsOfferedSettlesItsDoubt) {
    const std::string roster = "id,name\n99990001,가나\n99990002,다라\n99990003,마바\n";
    const NamedTexts files{{"99990001_다라 \"1\"/sum.c", c}, {"99990003/a.c", c}, {"99990003/b.c", c + " "}};
    EXPECT_THAT(with_roster(roster, files), Each(HasSubstr(": ? #")));
    const std::vector<classroom::SkippedFile> doubts = found.skipped_files;
    ASSERT_EQ(doubts.size(), 3);
    EXPECT_THAT(with_roster(roster, files, "place:\n" + doubts[0].remedies[1] + "\n" + doubts[2].remedies[0]),
                ElementsAre("99990001: -", "99990002: " + files[0].first, "99990003: 99990003/b.c"));
    EXPECT_THAT(with_roster(roster, files, "place:\n" + doubts[0].remedies.back()),
                ElementsAre("99990001: -", "99990002: -", HasSubstr("?")));
}

TEST_F(Owners, MostOfAClassMissingIsAnAlertWithItsLikelyCause) {
    const NamedTexts files{{"99990001/work.c", c}, {"99990002/work.c", c}, {"99990003/work.c", c}};
    sorted_out(files);
    EXPECT_THAT(alerts(), IsEmpty());
    with_roster("id\n88880001\n88880002\n99990003\n", files);
    EXPECT_THAT(alerts(), ElementsAre(AllOf(StartsWith("2 of 3 students"), HasSubstr("not on the roster"))));
    sorted_out(files, "names: '{id}-{name}'");
    EXPECT_THAT(alerts(), ElementsAre(AllOf(StartsWith("no student was found"), HasSubstr("'names'"))));
    problems = "[sum.yaml, maze.yaml]";
    sorted_out(files);
    EXPECT_THAT(alerts(), ElementsAre(AllOf(StartsWith("3 of 3 students"), HasSubstr("'files'"))));
    sorted_out({{"ann/sum.c", c}, {"ann/labyrinth.c", c}, {"bo/sum.c", c}, {"bo/labyrinth.c", c}});
    EXPECT_THAT(alerts(), ElementsAre(AllOf(StartsWith("maze: 2 of the 2"), HasSubstr("labyrinth.c"))));
}

}  // namespace
}  // namespace judge::test
