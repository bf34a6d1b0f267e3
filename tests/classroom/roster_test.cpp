#include "judge/classroom/sheet.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

using namespace classroom;

class Spreadsheets : public testing::Test, public Workspace {
protected:
    std::string people(const std::string& csv) {
        try {
            Strings lines;
            const Roster roster = read_roster(write("r.csv", csv), warnings);
            for (const Person& person : roster.people()) lines.push_back(person.id + "=" + person.name);
            return join(lines, " ");
        } catch (const Mistake& mistake) {
            return mistake.what();
        }
    }

    std::string filled(const std::string& csv, const std::vector<StudentGrade>& grades) {
        return Sheet(write("s.csv", csv), "", {.title = "Week 3", .tasks = {{.points = 100}}})
            .filled(grades, warnings);
    }

    static StudentGrade graded(Person student, std::optional<double> score) {
        return {std::move(student), {{.status = TaskGrade::Status::graded}}, {}, score};
    }

    Diagnostics warnings;
};

TEST_F(Spreadsheets, ARosterIsReadAsExcelSavesIt) {
    for (const char* separator : {",", ";", "\t"}) {
        for (const char* header : {"No,학번,이름", "#, Student ID ,Full Name"}) {
            const std::string csv =
                replace_all("2027 명단,,\n,,\n" + std::string(header) +
                                "\n1,007,가나\n\n2,\"=\"\"008\"\"\",\"B \"\"b\"\"\"\n,,\n",
                            ",", separator);
            for (const std::string& saved :
                 {csv, "\xEF\xBB\xBF" + with_crlf(csv), encoded_as("CP949", with_crlf(csv)),
                  encoded_as("UTF-16", with_crlf(csv))}) {
                EXPECT_EQ(people(saved), "007=가나 008=B \"b\"") << csv;
            }
        }
    }
    EXPECT_EQ(people("성,이름,이메일\n가,나다,a@example.org"), "a@example.org=가나다");
    EXPECT_EQ(people("id\nann\n"), "ann=");
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Spreadsheets, ARosterThatCannotBeTrustedIsRefusedWithTheLine) {
    EXPECT_THAT(people("id,name\r\n1,a\r\n2.02E+09,b\r\n1,c\r\n"),
                AllOf(HasSubstr(":3: error: Excel has rounded"),
                      HasSubstr(":4: error: the id '1' is also on line 2")));
    EXPECT_THAT(people("1,a\n2,b\n"), HasSubstr("no row of column headings"));
    EXPECT_THAT(people("id,name\n1,\"a\n2,b\n"), HasSubstr("never closed"));
    EXPECT_THAT(people("PK\3\4"), HasSubstr("choose CSV"));
}

TEST_F(Spreadsheets, IdsMatchWhicheverSideLostItsZeros) {
    const Roster roster({{"0042", "Ann A"}, {"43", "Ann B"}, {"00043"}});
    EXPECT_THAT(roster.find({"42"}), ElementsAre(0));
    EXPECT_THAT(roster.find({"43"}), ElementsAre(1));
    EXPECT_THAT(roster.find({"043"}), ElementsAre(1, 2));
    EXPECT_THAT(roster.find_in("hw42"), IsEmpty());
}

TEST_F(Spreadsheets, ACanvasSheetChangesOnlyInItsOwnCells) {
    const std::string sheet =
        "\xEF\xBB\xBFStudent,ID,Section,Week 2 (5),Week 3 (6),Final Score\r\n    Points "
        "Possible,,,10,100.00,(read only)\r\n"
        "\"A, Ann\",101,\"=x\",007.0,@,1\r\n\"B, Bo\",102,s, 3 ,9,\r\n\"C, Cy\",103,s,,EX,\r\n";
    EXPECT_EQ(filled(sheet, {graded({"101"}, 62.5), graded({"102"}, std::nullopt), graded({"103"}, 1),
                             graded({"104"}, 1)}),
              replace_all(sheet, "@", "62.5"));
    EXPECT_EQ(warnings.size(), 3);
    EXPECT_THROW(filled(replace_all(sheet, "100.00", "50"), {}), Mistake);
    EXPECT_THROW(filled(replace_all(sheet, "Week 3", "Week 4"), {}), Mistake);
}

TEST_F(Spreadsheets, AMoodleSheetKeepsItsEncodingAndDecimalComma) {
    const std::string sheet =
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n참가자 "
        "11,가나,@,\"100,00\",\"two\nlines\"\n";
    for (const char* encoding : {"UTF-8", "CP949", "UTF-16"}) {
        EXPECT_EQ(filled(encoded_as(encoding, replace_all(sheet, "@", "")),
                         {graded({.id = "11", .participant = "11"}, 7.5)}),
                  encoded_as(encoding, replace_all(sheet, "@", "\"7,5\"")));
    }
}

}  // namespace
}  // namespace judge::test
