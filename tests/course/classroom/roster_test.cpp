#include "judge/course/classroom/sheet.hpp"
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
        } catch (const UserError& user_error) {
            return user_error.what();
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

TEST_F(Spreadsheets, DetailsAboveTheHeaderAreNobody) {
    for (const char* details :
         {"Course ID,CS101\nName,Programming\n", "이름,프로그래밍,분반,1\n", "Student list\n"})
        EXPECT_EQ(people(details + std::string("id,name\n007,Ann\n")), "007=Ann") << details;
    EXPECT_THAT(people("No,Matrikel,Name\n1,99990001,Ann\n2,99990002,Bo\n"),
                HasSubstr("'Matrikel' seems to hold the students' ids"));
    EXPECT_THAT(people("id,name\n1,Ann\n\n이름,학번\nBo,2\n"), HasSubstr("keep one table"));
}

TEST_F(Spreadsheets, OneStrayByteGarblesNoOtherName) {
    const std::string csv = "id,name\n1,가나다\n2,라마바\n3,Ren";
    for (const std::string& saved : {csv + "\xE9\n", encoded_as("CP949", csv) + "\xE9\n"})
        EXPECT_THAT(people(saved), HasSubstr(":4: error: this line is not in"));
}

TEST_F(Spreadsheets, AWorkbookIsReadAsItsCellsShow) {
    const std::string script = R"(
import openpyxl, sys
book = openpyxl.Workbook()
book.active.append(["Notes on the course"])
sheet = book.create_sheet("명단")
for row in [["2027 명단"], [], ["학번", "이름", "Week 3"], [7, "가나"], [99990002.0, "B, b", 3]]:
    sheet.append(row)
sheet["A4"].number_format = "000"
book.copy_worksheet(sheet).sheet_state = sys.argv[2]
book.save(sys.argv[1]))";
    const auto workbook = [&](const char* state_of_copy) {
        EXPECT_EQ(
            os::capture({{"/usr/bin/python3", "-c", script, path("w.xlsx"), state_of_copy}}, 60s).exit_status,
            0);
        return read("w.xlsx");
    };
    const std::string bytes = workbook("hidden");
    EXPECT_EQ(people(bytes), "007=가나 99990002=B, b");
    EXPECT_THAT(filled(bytes, {graded({"007"}, 5)}), HasSubstr("007,가나,5\r\n99990002,\"B, b\",3\r\n"));
    EXPECT_THAT(warnings.at(0).message, HasSubstr("is CSV"));
    EXPECT_THAT(people(workbook("visible")), HasSubstr("several worksheets"));
}

TEST_F(Spreadsheets, ANamesakeWithAnotherIdKeepsTheirRow) {
    const std::string sheet = "id,name,Week 3\n99990009,가나다,40\n";
    EXPECT_EQ(filled(sheet, {graded({"99990001", "가나다"}, 100)}), sheet);
    EXPECT_THAT(warnings.at(0).message, HasSubstr("is not that of"));
}

TEST_F(Spreadsheets, TheColumnIsTheAssignmentsOwnAndOutOfItsPoints) {
    const std::vector grades{graded({"ann"}, 62.5)};
    EXPECT_EQ(filled("id,Grade,Week 3\nann,2,\n", grades), "id,Grade,Week 3\nann,2,62.5\n");
    EXPECT_THROW(filled("id,Grade,Week 31\nann,2,\n", grades), UserError);
    const std::string blackboard = "Username\tWeek 3 [Total Pts: 100 Score] |4711\nann\t";
    EXPECT_EQ(filled(blackboard + "\n", grades), blackboard + "62.5\n");
    for (const char* maximum : {"50", "1,000", "1.000,00", "1,000.00", "1 000"}) {
        EXPECT_THROW(filled("Username\tGrade\tMaximum Grade\nann\t\t" + std::string(maximum), grades),
                     UserError)
            << maximum;
    }
    EXPECT_THROW(filled(replace_all(blackboard, "100", "1,000"), grades), UserError);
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
    EXPECT_THROW(filled(replace_all(sheet, "100.00", "50"), {}), UserError);
    EXPECT_THROW(filled(replace_all(sheet, "Week 3", "Week 4"), {}), UserError);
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
