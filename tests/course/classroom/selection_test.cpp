#include "tests/course/classroom/downloads.hpp"

namespace judge::test {
namespace {

using testing::StartsWith;

class Selections : public Downloads {};

TEST_F(Selections, WhatCanvasAddsToANameIsNoProblemsNumber) {
    problems = "[sum.yaml, maze.yaml]";
    for (const std::string suffix : {"-1", "-2", "-0f8fad5b-d9cb-469f-a165-70867728950e"}) {
        const std::string first = "ann_101_1_q1" + suffix + ".py";
        const std::string second = "ann_101_2_q2" + suffix + ".py";
        EXPECT_THAT(sorted_out({{first, "1"}, {second, "2"}}), ElementsAre("101: " + first + " " + second));
    }
    EXPECT_THAT(sorted_out({{"ann_101_1_hw3-1.py", "1"}, {"ann_101_2_hw3-2.py", "2"}}),
                ElementsAre("101: ann_101_1_hw3-1.py ann_101_2_hw3-2.py"));
}

TEST_F(Selections, SourceAmongClutterIsTheLastResortAndFlagged) {
    for (const std::string folder : {"venv", "Debug", ".hidden", "x64/Debug"}) {
        EXPECT_THAT(
            sorted_out(
                {{"ann/" + folder + "/sum.c", c}, {"bo/sum.c", c}, {"bo/" + folder + "/sum.c", c + " "}}),
            ElementsAre(StartsWith("ann: ann/" + folder + "/sum.c # "), "bo: bo/sum.c"));
    }
}

TEST_F(Selections, AVirtualEnvironmentOfAnyNameAndSizeIsPassedOver) {
    NamedTexts project{{"sum.py", "1"}, {"tools/pyvenv.cfg", ""}, {"tools/bin/activate_this.py", "1"}};
    for (int file = 0; file <= 10'000; ++file)
        project.emplace_back("tools/lib/python3.11/site-packages/" + std::to_string(file) + ".py", "1");
    EXPECT_THAT(sorted_out({{"ann.zip", zip_of(project)}, {"bo/sum.c", c}}),
                ElementsAre("ann: ann.zip/sum.py", "bo: bo/sum.c"));
}

TEST_F(Selections, AHelperWithAMainOfItsOwnIsPartOfTheProgram) {
    const std::string entry = "public static void main(String[] a) {";
    EXPECT_THAT(sorted_out({{"ann/App.java", "class App {" + entry + " Grid.f(); } }"},
                            {"ann/Grid.java", "class Grid { static void f() {} " + entry + "} }"},
                            {"bo/app.py", "import os, grid\ngrid.f()"},
                            {"bo/grid.py", "def f(): pass\nif __name__ == '__main__': f()"}}),
                ElementsAre("ann: ann/App.java+ann/Grid.java", "bo: bo/app.py+bo/grid.py"));
}

TEST_F(Selections, FilesThatNothingNamesAreBuiltTooAsRunBuildsThem) {
    EXPECT_THAT(
        sorted_out({{"ann/sum.c", "int f(); " + c}, {"ann/lib/other.c", "int f() {}"}, {"bo/sum.c", c}}),
        ElementsAre("ann: ann/sum.c+ann/lib/other.c", "bo: bo/sum.c"));
}

TEST_F(Selections, SourceThatIsPassedOverIsFlagged) {
    problems = "[sum.yaml, maze.yaml]";
    EXPECT_THAT(
        sorted_out({{"ann/sum.c", c}, {"ann/final.c", c + " "}, {"bo/sum.c", c}, {"bo/maze.c", c}}),
        ElementsAre("ann: ann/sum.c - # sum: ann/sum.c was graded, and not ann/final.c; maze: missing, "
                    "unless it is ann/final.c",
                    "bo: bo/sum.c bo/maze.c"));
}

TEST_F(Selections, AnArchiveThatCannotBeOpenedIsBlankAndFlagged) {
    for (const auto& [name, bytes] :
         {std::pair("ann.egg", "EGGA\1\1...."), {"ann.alz", "ALZ\1...."}, {"ann.rar", "Rar!"}}) {
        EXPECT_THAT(sorted_out({{name, bytes}, {"bo/sum.c", c}}),
                    ElementsAre(StartsWith("ann: ? # sum: " + std::string(name)), "bo: bo/sum.c"));
    }
}

TEST_F(Selections, ARarIsOpened) {
    using namespace std::string_literals;
    // RAR 4, with `sum.c` stored.
    const std::string rar =
        "\x52\x61\x72\x21\x1a\x07\x00\xcf\x90\x73\x00\x00\x0d\x00\x00\x00\x00\x00\x00\x00\xf3\xab\x74\x00\x80\x25\x00\x0d\x00\x00\x00\x0d\x00\x00\x00\x03\x64\xc5\xd3\x2d\x00\x00\x21\x21\x14\x30\x05\x00\xa4\x81\x00\x00\x73\x75\x6d\x2e\x63"s +
        c + "\xc4\x3d\x7b\x00\x40\x07\x00"s;
    EXPECT_THAT(sorted_out({{"ann.rar", rar}, {"bo/sum.c", c}}),
                ElementsAre("ann: ann.rar/sum.c", "bo: bo/sum.c"));
}

TEST_F(Selections, ACopysNumberThatCouldBeAProblemsIsDoubted) {
    problems = "[sum.yaml, maze.yaml]";
    EXPECT_THAT(sorted_out({{"exampleann_101_7_hw3-1.c", c}}),
                ElementsAre(HasSubstr("meant for another problem")));
    EXPECT_THAT(sorted_out({{"exampleann_101_7_hw3-1.c", c}, {"exampleann_101_8_hw3-2.c", c}}),
                ElementsAre(Not(HasSubstr("#"))));
}

TEST_F(Selections, ATypedAnswerMayBeTheMissingProgram) {
    problems = "[sum.yaml, maze.yaml]";
    const std::string attempt = "Week 3_ann_attempt_2027-03-13-10-00-00";
    const auto receipt = [](const std::string& typed) {
        return "Name: Ann Example (ann)\n\nSubmission Field:\n" + typed + "\n\nComments:\nNone.\n";
    };
    for (const NamedTexts& files :
         {NamedTexts{{"exampleann_101_7_sum.c", c}, {"exampleann_101_text.html", c}},
          {{"Ann_11_assignsubmission_file/sum.c", c},
           {"Ann_11_assignsubmission_onlinetext/onlinetext.html", c}},
          {{attempt + "_sum.c", c}, {attempt + ".txt", receipt(c)}}})
        EXPECT_THAT(sorted_out(files),
                    ElementsAre(HasSubstr("maze: missing, unless it is " + files[1].first)));
    EXPECT_THAT(sorted_out({{attempt + "_sum.c", c},
                            {attempt + ".txt",
                             receipt("There is no student submission text data for this assignment.")}}),
                ElementsAre(Not(HasSubstr("#"))));
}

TEST_F(Selections, AnUnreadableLatestAttemptIsNotReplacedByAnEarlierOne) {
    problems = "[sum.yaml, maze.yaml]";
    EXPECT_THAT(sorted_out({{"Week 3_ann_attempt_2027-03-12-10-00-00_sum.c", c},
                            {"Week 3_ann_attempt_2027-03-13-10-00-00_work.egg", "EGGA"}}),
                ElementsAre(HasSubstr(": ? ? #")));
}

}  // namespace
}  // namespace judge::test
