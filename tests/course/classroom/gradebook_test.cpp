#include "judge/course/classroom/gradebook.hpp"

#include <gmock/gmock.h>

#include "judge/course/classroom/submission_set.hpp"

namespace judge::classroom {
namespace {

TEST(DateTimes, ManyWaysToWriteOneInstant) {
    for (const char* text :
         {"2027-03-14 23:59 Asia/Seoul", "2027-03-14T14:59:00Z", "2027-03-14 06:59:00.25 -08:00",
          "2027/3/14 11:59 PM KST", "2027. 3. 14. 오후 11:59 +0900", "Sunday, 14 March 2027, 2:59 PM UTC",
          "Mar 14, 2027 10:59 America/New_York", "3/14/2027 14:59 UTC", "14.03.2027 15:59 +01:00",
          "14-Mar-27 2:59:00 PM GMT", "Sun, 14 Mar 2027 23:59:00 +0900 (KST)",
          "Sun Mar 14 23:59:00 2027 +0900", "2027년 3월 14일 일요일, 오후 11:59 KST",
          "일요일, 14 3월 2027, 11:59 PM KST", "2027-03-14(일) 23시 59분 KST"}) {
        EXPECT_EQ(parse_date_time(text).utc.time_since_epoch(), std::chrono::seconds(1805036340)) << text;
    }
    EXPECT_FALSE(parse_date_time("2027-03-14 23:59").has_zone);
}

TEST(DateTimes, WhatIsAmbiguousIsRefused) {
    for (const char* text : {"3/4/2027 10:00 UTC", "2027-03-14", "2027-02-30 10:00 UTC",
                             "2027-03-14 25:00 UTC", "2027-03-14 10:00 CST", "2027-03-14 10:00 Asia/Seuol",
                             "2027-03-14 02:30 America/New_York", "2027-11-07 01:30 America/New_York"}) {
        EXPECT_THROW(parse_date_time(text), std::invalid_argument) << text;
    }
}

class Policies : public testing::Test {
protected:
    Lateness late(std::size_t student, const char* time, bool is_marked = false) {
        const Attempt attempt{.arrived = *time != 0 ? std::optional(parse_date_time(time)) : std::nullopt,
                              .due = assignment.due,
                              .is_marked_late = is_marked};
        return gradebook_of(assignment).grade_attempt(0, attempt, rules_of(student)).lateness;
    }

    StudentRules rules_of(std::size_t student) {
        SubmissionSet submissions{.by_student = {{{"1"}}, {{"2"}}}};
        bind_rules(assignment, submissions);
        warnings = submissions.warnings;
        return submissions.by_student[student].rules;
    }

    Assignment assignment{
        .tasks = {{.problem = {.id = "a"}, .points = 60}, {.problem = {.id = "b"}, .points = 40}},
        .due = parse_date_time("2027-03-14 23:59 KST"),
        .late = {0.1, 0.25}};

    Diagnostics warnings;
};

TEST_F(Policies, EachDayBegunCostsItsShareUpToTheCap) {
    EXPECT_EQ(late(0, "2027-03-14 23:59:59 KST").days, 0);
    EXPECT_EQ(late(0, "2027-03-14 15:00 UTC").penalty, 0.1);
    EXPECT_EQ(late(0, "2027-03-15 23:59 KST").penalty, 0.1);
    EXPECT_EQ(late(0, "2027-03-16 00:00 KST").penalty, 0.2);
    EXPECT_EQ(late(0, "2027-04-01 00:00 KST").penalty, 0.25);
}

TEST_F(Policies, ALateDayIsACalendarDayAcrossAClockChange) {
    assignment.due = parse_date_time("2027-11-06 20:00 America/New_York");
    EXPECT_EQ(late(0, "2027-11-07 20:00 America/New_York").days, 1);
    EXPECT_EQ(late(0, "2027-11-07 20:01 America/New_York").days, 2);
    assignment.due = parse_date_time("2027-03-13 20:00 America/New_York");
    EXPECT_EQ(late(0, "2027-03-14 20:30 America/New_York").days, 2);
}

TEST_F(Policies, AnExtensionOnlyEverHelps) {
    assignment.extensions = {{"1", parse_date_time("2027-03-16 23:59 KST")},
                             {"2", parse_date_time("2027-03-01 00:00 KST")},
                             {"3"}};
    EXPECT_EQ(late(0, "2027-03-17 09:00 KST").days, 1);
    EXPECT_EQ(warnings.size(), 1);
    EXPECT_EQ(late(1, "2027-03-14 09:00 KST").days, 0);
}

TEST_F(Policies, ATimeThatContradictsALateMarkIsFlagged) {
    EXPECT_THAT(late(0, "2027-03-14 16:00 KST", true).doubt, testing::HasSubstr("time zone"));
    EXPECT_EQ(late(0, "2027-03-15 01:00 KST", true).doubt, "");
}

TEST_F(Policies, UnknownLatenessIsFlaggedAndNotGuessed) {
    for (const Lateness& lateness :
         {late(0, "", true), late(0, "2027-03-14 20:00"), late(0, "2027-03-20 20:00")}) {
        EXPECT_NE(lateness.doubt, "");
        EXPECT_EQ(lateness.penalty, 0);
    }
    EXPECT_EQ(late(0, "2027-03-10 20:00").doubt, "");
}

TEST_F(Policies, AdjustmentsFollowThePenaltyAndOnlySettingFillsABlank) {
    const Attempt two_days_late{.arrived = parse_date_time("2027-03-16 12:00 KST"),
                                .due = assignment.due,
                                .verdict = Verdict::WA,
                                .score = 50,
                                .max_score = 60};
    const auto graded = [&](const EarlierGrade* floor) {
        return gradebook_of(assignment)
            .grade({.rules = rules_of(0), .tasks = {{{two_days_late}}, {.is_undecided = true}}}, floor);
    };
    assignment.adjustments = {{"1", 0, false, 5}, {"1", 1, false, 5}};
    StudentGrade grade = graded(nullptr);
    EXPECT_EQ(grade.tasks[0].score, 45);
    EXPECT_EQ(grade.score, std::nullopt);
    assignment.adjustments.push_back({"1", 1, true, 30});
    const EarlierGrade earlier{100, {{"a", 60}, {"b", 40}}};
    grade = graded(&earlier);
    EXPECT_EQ(grade.score, 60 + 30);
}

class Attempts : public testing::Test {
protected:
    /// A score out of 100 for each attempt, with -1 for one that is being judged and -2 for a judge error.
    StudentGrade grade(const std::vector<double>& scores,
                       const std::optional<Override>& set = std::nullopt) const {
        TaskRecord task{.override = set};
        for (const double score : scores) {
            const auto number = std::ssize(task.attempts) + 1;
            task.attempts.push_back(
                {.name = "no. " + std::to_string(number),
                 .number = number,
                 .verdict = score == -1 ? std::nullopt : std::optional(score < 0 ? Verdict::JE : Verdict::WA),
                 .score = score < 0 ? std::nullopt : std::optional(score),
                 .max_score = 100,
                 .is_pending = score == -1});
        }
        return book.grade({.tasks = {task}});
    }

    Gradebook book{.tasks = {{"a", 10}}};
};

TEST_F(Attempts, TheEarliestOfTheBestCountsOrElseTheLast) {
    EXPECT_EQ(grade({40, 70, 70, 10}).tasks[0].counted_attempt, 1);
    EXPECT_EQ(grade({40, 70, 70, 10}).score, 7);
    EXPECT_EQ(grade({0, 0}).tasks[0].counted_attempt, 1);
    EXPECT_TRUE(grade({}).is_unmarked());
    book.counts_last = true;
    EXPECT_EQ(grade({40, 70, 70, 10}).score, 1);
}

TEST_F(Attempts, AScoreThatCouldStillRiseIsBlankAndFlagged) {
    EXPECT_EQ(grade({70, -1}).score, std::nullopt);
    EXPECT_THAT(grade({70, -1}).flags, testing::ElementsAre("a: still being judged"));
    EXPECT_THAT(grade({70, -2}).flags, testing::ElementsAre("a: judge error in no. 2"));
    EXPECT_EQ(grade({100, -1, -2}).score, 10);
}

TEST_F(Attempts, AnOverrideStandsAndIsFlaggedOnceItIsOutgrown) {
    const Override set{.score = 5, .reason = "appeal", .last_attempt = 1, .own_score = 2};
    EXPECT_THAT(grade({20}, set).flags, testing::IsEmpty());
    EXPECT_EQ(grade({20, 90}, set).score, 5);
    EXPECT_THAT(grade({20, 90}, set).flags,
                testing::ElementsAre("a: no. 2 came after the override and earns more: 9"));
    EXPECT_THAT(grade({60}, set).flags,
                testing::ElementsAre("a: no. 1 has come to earn more than the override: 6"));
}

}  // namespace
}  // namespace judge::classroom
