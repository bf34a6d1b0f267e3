#include "judge/course/classroom/student_view.hpp"

#include <gmock/gmock.h>

#include "judge/common/base/packing.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/course/report/hosted_json.hpp"

namespace judge::classroom {
namespace {

using testing::HasSubstr;
using testing::Not;

/// With the marker in everything that can come from the test's files or the program's output.
TestResult failed_test(Verdict verdict, const std::string& marker) {
    const Transcript seen{marker, marker, marker, marker, Difference{1, marker, 0, marker, 0}, "", marker};
    TestResult test{{.verdict = verdict,
                     .time = 777ms,
                     .wall = 777ms,
                     .memory = 777_MiB,
                     .message = marker,
                     .transcript = seen}};
    test.name = marker;
    test.group = "tests";
    return test;
}

class StudentView : public testing::Test {
protected:
    StudentView() {
        assignment.tasks[0].problem.checkers.emplace_back();
        for (const Verdict verdict : {Verdict::WA, Verdict::RE, Verdict::TLE})
            add(failed_test(verdict, "HIDDEN"), "HIDDEN");
        TestResult sample = failed_test(Verdict::WA, "SAMPLE");
        sample.is_visible = true;
        add(sample, "SAMPLE");
    }

    void add(const TestResult& test, const std::string& text) {
        judged.result.tests.push_back(test);
        judged.texts.push_back({text, text});
    }

    /// Every format that students read, and the bytes of the view itself.
    Strings everything_shown(const FeedbackPolicy& policy) {
        const TaskGrade task{.status = TaskGrade::Status::graded,
                             .verdict = Verdict::WA,
                             .max_score = 10,
                             .earned = 0,
                             .score = 0};
        const StudentGrade grade{.tasks = {task}, .score = 0, .max_score = 10, .flags = {"STAFF"}};
        const StudentFeedback feedback =
            student_view({grade, {judged}, {{"a.txt", tr("it is empty"), true, {}, {}, "STAFF"}}}, policy);
        Strings texts{
            pack((*feedback.results[0])->result, (*feedback.results[0])->smallest, feedback.grade.flags)};
        for (const char* language : {"en", "ko"}) {
            assignment.feedback.language = language;
            for (const auto write : {report::feedback_page, report::gradescope_json, report::classroom50_json,
                                     report::classroom50_markdown})
                texts.push_back(write(assignment, feedback));
        }
        return texts;
    }

    Assignment assignment{.tasks = {{.points = 10}}};
    JudgedSubmission judged{
        .result = {.verdict = Verdict::WA, .score = 0, .max_score = 100, .groups = {{"tests", 0, 100, 0, 4}}},
        .smallest = authoring::StressResult{.warning = "STAFF"}};
};

TEST_F(StudentView, NothingOfAHiddenTestReachesAnyFormat) {
    for (const std::string& text : everything_shown({})) {
        EXPECT_THAT(text, HasSubstr("SAMPLE"));
        EXPECT_THAT(text, Not(HasSubstr("HIDDEN")));
        EXPECT_THAT(text, Not(HasSubstr("STAFF")));
    }
    const StudentResult shown = student_view(judged, {});
    EXPECT_EQ(shown->texts[0].input + shown->texts[0].answer, "");
    EXPECT_EQ(shown->result.tests[0].time + shown->result.tests[0].wall, Duration{});
    EXPECT_EQ(shown->result.tests[0].memory, Bytes{});
}

TEST_F(StudentView, ReleasedTestsReachEveryFormat) {
    for (const std::string& text : everything_shown({.releases_tests = true})) {
        EXPECT_THAT(text, HasSubstr("HIDDEN"));
        EXPECT_THAT(text, Not(HasSubstr("STAFF")));
    }
}

TEST_F(StudentView, TheCauseOfAJudgeErrorIsHiddenEvenOnceTestsAreReleased) {
    judged.result.verdict = judged.result.tests[3].verdict = Verdict::JE;
    judged.result.message = judged.result.tests[3].public_message = judged.result.tests[3].message = "STAFF";
    for (const std::string& text : everything_shown({.releases_tests = true}))
        EXPECT_THAT(text, Not(HasSubstr("STAFF")));
}

TEST_F(StudentView, TheSmallestInputCanBeWithheld) {
    EXPECT_TRUE(student_view(judged, {})->smallest);
    EXPECT_FALSE(student_view(judged, {.shows_smallest = false})->smallest);
}

}  // namespace
}  // namespace judge::classroom
