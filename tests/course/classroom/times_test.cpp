#include "tests/course/classroom/downloads.hpp"

namespace judge::test {
namespace {

class Times : public Downloads {
protected:
    /// How many days late each student is, for a deadline of 14 March 2027 at 23:59 in Seoul.
    std::vector<int> days_late(const std::string& csv, const std::string& more = "time_zone: Asia/Seoul\n") {
        write("t.csv", csv);
        sorted_out(
            {{"Ann Example_11_assignsubmission_file/sum.c", c}, {"가나다_12_assignsubmission_file/sum.c", c}},
            "due: 2027-03-14 23:59 Asia/Seoul\nlate: {per_day: 10%}\ntimes: t.csv\n" + more);
        std::vector<int> days;
        days.reserve(found.students.size());
        for (const auto& student : found.students) days.push_back(student.grade.tasks[0].lateness.days);
        return days;
    }
};

TEST_F(Times, AKoreanMoodleWorksheetServesHoweverItWasSaved) {
    const std::string csv =
        "과제 3\n식별자;이름;마지막 수정됨 (제출)\n참가자 11;Ann Example;2027년 3월 14일 일요일, 오후 11:58\n"
        "참가자 12;가나다;2027년 3월 16일 화요일, 오전 12:05\n";
    for (const std::string& saved :
         {csv, "\xEF\xBB\xBF" + with_crlf(csv), encoded_as("CP949", with_crlf(csv)),
          encoded_as("UTF-16", replace_all(csv, ";", "\t"))}) {
        EXPECT_THAT(days_late(saved), ElementsAre(0, 2));
    }
}

TEST_F(Times, AZoneInTheHeadingOutranksTheAssignments) {
    const std::string rows = "\nAnn Example,2027-03-14 14:00\n가나다,2027-03-14 16:00\n";
    EXPECT_THAT(days_late("name,time" + rows), ElementsAre(0, 0));
    for (const char* heading : {"time (UTC)", "Submitted at UTC", "time [Europe/London]", "time_utc"})
        EXPECT_THAT(days_late("name," + (heading + rows)), ElementsAre(0, 1)) << heading;
    EXPECT_THROW(days_late("name,time (CST)" + rows), UserError);
}

TEST_F(Times, OneDateThatIsClearSettlesTheOrderOfTheOthers) {
    EXPECT_THAT(days_late("name,time\nAnn Example,4/3/2027 9:00\n가나다,15/3/2027 9:00\n"),
                ElementsAre(0, 1));
    EXPECT_THAT(days_late("name,time\nAnn Example,4/3/2027 9:00\n가나다,3/15/2027 9:00\n"),
                ElementsAre(20, 1));
    EXPECT_THROW(days_late("name,time\nAnn Example,4/3/2027 9:00\n가나다,3/5/2027 9:00\n"), UserError);
    EXPECT_THROW(days_late("name,time\nAnn Example,14/3/2027 9:00\n가나다,3/15/2027 9:00\n"), UserError);
}

TEST_F(Times, MostOfAClassLateIsAnAlert) {
    days_late("name,time\nAnn Example,2027-03-15 09:00\n가나다,2027-03-15 08:00\n");
    EXPECT_THAT(alerts(), ElementsAre(HasSubstr("'due' or 'time_zone'")));
}

}  // namespace
}  // namespace judge::test
