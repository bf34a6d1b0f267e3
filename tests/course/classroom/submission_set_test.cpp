#include "judge/course/classroom/selection.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

using namespace classroom;
using testing::Contains;

class SubmissionSets : public testing::Test, public Workspace {
protected:
    SubmissionSets() {
        for (const char* id : {"paper-pieces", "tetris-bar"})
            write(std::string(id) + ".yaml", "format: 1\ntests: [{output: x}]");
    }

    /// For each student "id(name): files for each task", then "path: reason" for what is left over.
    Strings sorted_out(const NamedTexts& files, const std::string& more = "",
                       const std::string& problems = "[paper-pieces.yaml, tetris-bar.yaml]") {
        const Assignment assignment =
            load_assignment(write("a.yaml", "format: 1\nproblems: " + problems + "\n" + more));
        const Download download(write("all.zip", zip_of(files)), os::memory_file());
        SubmissionSet submissions = match_submissions(download, assignment, languages);
        Strings lines;
        for (const StudentFiles& student_files : submissions.by_student) {
            const Selection selection = select_files(student_files, download, assignment, languages);
            std::string line = student_files.student.id + "(" + student_files.student.name + "):";
            for (const SelectedFiles& selected : selection.by_task) {
                Strings names;
                for (const SubmittedFile* own : selected.files)
                    names.push_back(own->inner + (own->is_marked_late ? "!" : ""));
                line += " " + (!selected.doubt.empty() || !student_files.doubts.empty() ? "?"
                               : names.empty()                                          ? "-"
                                                                                        : join(names, "+"));
            }
            lines.push_back(line);
            submissions.skipped_files.insert(submissions.skipped_files.end(), selection.skipped_files.begin(),
                                             selection.skipped_files.end());
        }
        for (const SkippedFile& skipped_file : submissions.skipped_files) {
            if (skipped_file.is_unmatched)
                lines.push_back(skipped_file.path + ": " + skipped_file.reason_for_teacher());
        }
        return lines;
    }

    const Languages languages = formats::load_languages();
    const std::string c = "int main() {}";
};

TEST_F(SubmissionSets, AFolderOrFileForEachStudent) {
    EXPECT_THAT(sorted_out({{"week3/ann/Paper.c", c},
                            {"week3/ann/src/hw3_2.py", "1"},
                            {"week3/20270002_가나다/tetris-bar/main.c", c},
                            {"week3/cy_paper.c", c},
                            {"week3/tetris-bar_cy.c", c},
                            {"week3/ann/.idea/x.c", c},
                            {"__MACOSX/week3/._cy_paper.c", "x"}}),
                ElementsAre("20270002(가나다): - tetris-bar/main.c", "ann(ann): Paper.c src/hw3_2.py",
                            "cy(cy): cy_paper.c tetris-bar_cy.c"));
    EXPECT_THAT(sorted_out({{"ann/paper.c", c}, {"ann/tetris.c", c}}),
                ElementsAre("ann(ann): paper.c tetris.c"));
    EXPECT_THAT(sorted_out({{"paper-pieces/ann.c", c}, {"tetris-bar/ann.c", c}}),
                ElementsAre("ann(ann): paper-pieces/ann.c tetris-bar/ann.c"));
    EXPECT_THAT(
        sorted_out({{"hw/s_1.c", c}, {"hw/s_2.py", "1"}, {"hw/notes.txt", ""}}, "", "[paper-pieces.yaml]"),
        ElementsAre("s_1(s_1): s_1.c", "s_2(s_2): s_2.py",
                    "hw/notes.txt: its name does not say whose it is"));
}

TEST_F(SubmissionSets, Canvas) {
    const NamedTexts files{
        {"aann_101_9001_paper-1.c", "#include \"util.h\"\n" + c},
        {"aann_101_9002_util-2.h", ""},
        {"가나다_LATE_102_9003_work.zip", zip_of({{encoded_as("CP949", "과제/tetris.c"), c}})},
        {"ccy_103_text.html", ""}};
    EXPECT_THAT(sorted_out(files),
                ElementsAre("101(aann): paper-1.c+util-2.h -", "102(가나다): - work.zip/과제/tetris.c!",
                            "103(ccy): - -", HasSubstr("text.html")));
    write("r.csv", "Student,ID,SIS User ID\n    Points Possible,,\n\"A, Ann\",101,007\n");
    EXPECT_THAT(sorted_out(files, "roster: r.csv"), AllOf(Contains("007(A, Ann): paper-1.c+util-2.h -"),
                                                          Contains(HasSubstr("is not on the roster"))));
    write("r.csv", "id,name\n1,Ann A\n2,가나다\n");
    EXPECT_THAT(sorted_out(files, "roster: r.csv"),
                AllOf(Contains("1(Ann A): paper-1.c+util-2.h -"), Contains(HasSubstr("2(가나다): - work"))));
}

TEST_F(SubmissionSets, MoodleWithDecomposedHangulAndNamesakes) {
    const std::string decomposed = "\u1100\u1161\u1102\u1161";
    const NamedTexts files{{decomposed + "_11_assignsubmission_file_/paper.c", c},
                           {"Bo B_12_assignsubmission_file_tetris.c", c},
                           {"Bo B_13_assignsubmission_file/paper.c", c}};
    EXPECT_THAT(sorted_out(files),
                ElementsAre("11(가나): paper.c -", "12(Bo B): - tetris.c", "13(Bo B): paper.c -"));
    write("r.csv", "학번,이름\n12,가나\n2,Bo B\n");
    EXPECT_THAT(sorted_out(files, "roster: r.csv"),
                ElementsAre("12(가나): paper.c -", "2(Bo B): ? ?", HasSubstr("several people"),
                            HasSubstr("several people")));
}

TEST_F(SubmissionSets, BlackboardTakesTheLatestAttemptForEachProblem) {
    const std::string head = "HW_3_ann_a_attempt_2027-03-1";
    EXPECT_THAT(sorted_out({{head + "0-09-00-00_paper.c", c},
                            {head + "0-09-00-00_tetris.c", c},
                            {head + "1-09-00-00_paper2.c", c + " "},
                            {head + "1-09-00-00.txt", "Name: Ann A (ann_a)\r\n"}}),
                ElementsAre("ann_a(Ann A): paper2.c tetris.c"));
}

TEST_F(SubmissionSets, GradescopeGivesGroupWorkToEachMember) {
    const std::string metadata =
        "---\nsubmission_7:\n  :submitters:\n  - :name: Ann\n    :sid: '01'\n  - :name: Bo\n    :sid:\n    "
        ":email: bo@example.org\n"
        "  :created_at: 2027-03-14 15:00:00.123456000 Z\n";
    EXPECT_THAT(
        sorted_out({{"export/submission_metadata.yml", metadata}, {"export/submission_7/paper.c", c}}),
        ElementsAre("01(Ann): paper.c -", "bo@example.org(Bo): paper.c -"));
}

TEST_F(SubmissionSets, TheTeachersOwnPattern) {
    EXPECT_THAT(
        sorted_out({{"x/Ann A-7-paper-v1.c", c}, {"x/Ann A-7-paper-v10.c", c + " "}, {"x/stray.c", c}},
                   "names: '{name}-{id}-{problem}-v{attempt}'"),
        ElementsAre("7(Ann A): paper/Ann A-7-paper-v10.c -", HasSubstr("stray.c")));
    EXPECT_THAT(sorted_out({{"Bo-8-paper-v1.c", c}, {std::string(1000, '-') + "v.c", c}},
                           "names: '{name}-{id}-{problem}-v{attempt}'"),
                ElementsAre("8(Bo): paper/Bo-8-paper-v1.c -", HasSubstr("---v.c")));
}

TEST_F(SubmissionSets, WhatIsAmbiguousIsPutToTheTeacherWhoCanSettleIt) {
    const NamedTexts files{
        {"ann/paper.c", c}, {"ann/paper_final.c", c + " "}, {"bo/paper_tetris.c", c}, {"cy/hw2.c", c}};
    EXPECT_THAT(sorted_out(files), testing::IsSupersetOf({"ann(ann): ? -", "bo(bo): ? ?", "cy(cy): - -",
                                                          "cy/hw2.c: its name fits no problem"}));
    EXPECT_THAT(sorted_out(files,
                           "place: [{file: ann/paper_final.c, problem: paper-pieces}, {file: bo, problem: "
                           "tetris-bar}, {file: cy/hw2.c, student: bo, problem: paper-pieces}]"),
                ElementsAre("ann(ann): paper_final.c -", "bo(bo): hw2.c paper_tetris.c"));
    write("r.csv", "id,name\n20270001,가나\n20270002,다라\n");
    EXPECT_THAT(sorted_out({{"20270001_다라/paper.c", c}}, "roster: r.csv"),
                ElementsAre("20270001(가나): ? ?", "20270002(다라): ? ?", HasSubstr("could belong to")));
}

TEST_F(SubmissionSets, AProgramOfSeveralFilesIsKeptTogether) {
    const std::string java = "class Paper { public static void main(String[] a) { new Grid(); } }";
    EXPECT_THAT(sorted_out({{"ann/Paper.java", java},
                            {"ann/Grid.java", "class Grid {}"},
                            {"ann/tetris.py", "import tools"},
                            {"ann/tools.py", "1"},
                            {"bo/paper.c", "#include \"io.h\"\n" + c},
                            {"bo/io.h", ""},
                            {"bo/io.c", "int x;"},
                            {"bo/tetris.c", c},
                            {"bo/tetris (1).c", c}}),
                ElementsAre("ann(ann): Paper.java+Grid.java tetris.py+tools.py",
                            testing::MatchesRegex(R"(bo\(bo\): paper.c\+io.c\+io.h tetris.*\.c)")));
}

TEST_F(SubmissionSets, BadArchivesAreRefusedByNameAndStopNobodyElse) {
    std::string nested = zip_of({{"paper.c", c}});
    for (int depth = 0; depth < 4; ++depth) nested = zip_of({{"inner.zip", nested}});
    NamedTexts crowd;
    for (int i = 0; i <= 10'000; ++i) crowd.emplace_back(std::to_string(i), "");
    const std::vector<std::pair<std::string, std::string>> archives{
        {zip_of({{"paper.c", c}, {"../x.c", c}}), "'../x.c' leads outside"},
        {zip_of({{"/etc/x.c", c}}), "leads outside"},
        {zip_of({{"paper.c@", "/etc/passwd"}}), "'paper.c' is a link"},
        {nested, "nested more than 3"},
        {zip_of(crowd), "more than 10000 files"},
        {"PK\3\4 cut short", "refused"},
        {zip_of(NamedTexts(17, {"big.txt", std::string(16 << 20, 'x')})), "more than 256 MiB"}};
    for (const auto& [archive, words] : archives) {
        EXPECT_THAT(sorted_out({{"ann.zip", archive}, {"bo/paper.c", c}}),
                    ElementsAre("ann(ann): ? ?", "bo(bo): paper.c -",
                                AllOf(HasSubstr("ann.zip: "), HasSubstr(words))));
    }
    EXPECT_THAT(sorted_out({{"../up.c", c}, {"ann/paper.c@", "/etc/passwd"}, {"bo/paper.c", c}}),
                ElementsAre("ann(ann): ? -", "bo(bo): paper.c -", "../up.c: it leads outside the archive",
                            "ann/paper.c: it is a link or special file"));
}

TEST_F(SubmissionSets, AnEndlessNameHoldsItsStudentAndStopsNobodyElse) {
    const std::string name = std::string(60'000, 'x') + ".c";
    EXPECT_THAT(sorted_out({{"ann.zip", zip_of({{name, c}})}, {"bo/paper.c", c}}),
                ElementsAre("ann(ann): ? ?", "bo(bo): paper.c -", HasSubstr("longer than 1024 bytes")));
}

}  // namespace
}  // namespace judge::test
