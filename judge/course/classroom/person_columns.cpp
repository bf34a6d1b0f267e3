#include "judge/course/classroom/person_columns.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::classroom {
namespace {

constexpr const char* email_headings =
    "email emailaddress studentemail schoolemail mail 이메일 이메일주소 메일 메일주소 전자우편 전자메일";

/// Canvas's gradebook starts with the name and its own id, and goes on with the school's ids or the section.
std::optional<std::size_t> canvas_column(const Table::Row& header) {
    if (const auto named = header.column("canvasid canvasuserid")) return named;
    const std::size_t at = header.at(0) == "LastName" ? 2 : 1;
    const bool fits = contains(split_words("Student LastName 학생"), header.at(0)) && header.at(at) == "ID" &&
                      (header.at(at + 1).starts_with("SIS") || header.at(at + 1) == "Section");
    return fits ? std::optional(at) : std::nullopt;
}

/// A workbook, or a program that took the column for numbers, adds decimals. Others mark an empty cell.
std::string id_in(const std::string& cell) {
    static const Regex with_decimals(R"(\A(\d+)[.,]0+\z)");
    if (const auto match = with_decimals.find(cell)) return std::string(match->at(1));
    return contains(split_words("- n/a #n/a null none"), lower_case(cell)) ? "" : cell;
}

bool holds_student_numbers(const Table& table, std::size_t column) {
    static const Regex number(R"(\A[A-Za-z]{0,4}\d{4,12}[A-Za-z]?\z)");
    static const Regex other_kind("phone|mobile|tel|birth|year|zip|전화|연락처|휴대|핸드폰|생년|연도|년도",
                                  true);
    std::set<std::string> numbers;
    for (const Table::Row& row : table.rows) {
        if (number.find(row.at(column))) numbers.insert(row.at(column));
    }
    return numbers.size() * 4 > table.rows.size() * 3 && !other_kind.find(table.header.at(column));
}

}  // namespace

PersonColumns::PersonColumns(const Table::Row& header)
    : id_(header.column(
          "학번 학생번호 수험번호 studentid studentnumber studentno studentidnumber idnumber idno "
          "sisuserid sis사용자id sisid sid matriculationnumber matricno rollno rollnumber "
          "registrationnumber registrationno regno")),
      canvas_id_(canvas_column(header)),
      participant_(header.column("identifier 식별자")),
      name_(header.column("이름 성명 학생명 학생이름 전체이름 fullname studentname name student 학생")),
      family_name_(header.column("lastname surname familyname 성")),
      given_name_(header.column("firstname givenname 이름")),
      section_(header.column("section sections 분반 반 class")),
      group_(header.column("group team 모둠 그룹 팀 조")),
      has_number_(id_ || header.column("id 아이디")) {
    for (const char* headings :
         {"id 아이디", "sisloginid sis로그인id username userid login loginid netid 사용자id 사용자명",
          email_headings}) {
        if (const Column column = header.column(headings); column && column != canvas_id_)
            aliases_.push_back(*column);
    }
    // Beside any other id, these only count the rows.
    if (!has_id()) id_ = header.column("번호 number no");
    if (!has_id() && name_ != header.column("student")) id_ = header.column("student");
    if (!has_id() && !name_ && !family_name_) return;
    // Details of the course go label, value, label, value. Headings stand side by side.
    const std::vector<std::size_t> columns = known();
    rank_ = has_id() ? 20 : 17;
    for (const std::size_t column : columns) {
        const std::string next = header.at(column + 1);
        rank_ += contains(columns, column + 1) ? 6 : is_number(next) || contains(next, "@") ? -1 : 2;
    }
}

std::vector<std::size_t> PersonColumns::known() const {
    std::vector<std::size_t> columns = aliases_;
    for (const Column& column : {id_, canvas_id_, participant_, name_, family_name_, given_name_, section_}) {
        if (column && !contains(columns, *column)) columns.push_back(*column);
    }
    return columns;
}

Person PersonColumns::read(const Table::Row& row) const {
    Person person{.id = id_in(row.at(id_)),
                  .name = row.at(name_),
                  .section = row.at(section_),
                  .canvas_id = id_in(row.at(canvas_id_)),
                  .group = row.at(group_)};
    if (family_name_ && given_name_ && (!name_ || name_ == given_name_)) {
        const std::string family = row.at(family_name_);
        const std::string given = row.at(given_name_);
        const bool is_korean = family.size() >= 3 && family[0] >= '\xEA' && family[0] <= '\xED';
        person.name = trim(is_korean ? family + given : given + " " + family);
    }
    for (const std::size_t column : aliases_) {
        if (std::string alias = id_in(row.at(column)); !alias.empty())
            person.aliases.push_back(std::move(alias));
    }
    const std::string identifier = row.at(participant_);
    person.participant = identifier.substr(identifier.find_last_not_of("0123456789") + 1);
    for (const std::string& id :
         {person.participant, person.canvas_id, person.aliases.empty() ? "" : person.aliases[0],
          has_id() ? "" : person.name}) {
        if (person.id.empty()) person.id = id;
    }
    return person;
}

void PersonColumns::check(const Table& table) const {
    for (const Table::Row& row : table.rows) {
        if (std::ranges::any_of(read(row).id, is_digit)) continue;
        const PersonColumns other(row);
        const auto is_repeated = [&](std::size_t column) {
            return row.at(column) == table.header.at(column);
        };
        if (other.rank_ > 0 && other.known().size() > 1 && !std::ranges::all_of(other.known(), is_repeated))
            throw UserError(
                {table.path, row.line},
                "these look like column headings, but so does line " + std::to_string(table.header.line),
                "keep one table in the file");
    }
    for (std::size_t column = 0; !has_number_ && !participant_ && column < table.header.cells.size();
         ++column) {
        if (!contains(known(), column) && holds_student_numbers(table, column))
            throw UserError({table.path, table.header.line},
                            "the column " + in_quotes(table.header.at(column)) +
                                " seems to hold the students' ids, but its heading is not one that is known",
                            "head it 'id' or '학번', or remove it if it holds something else");
    }
}

Diagnostics PersonColumns::near_misses(const Table& table) const {
    static const Regex section("section|분반", true);
    static const Regex email("mail|메일", true);
    Diagnostics warnings;
    const bool has_email = table.header.column(email_headings).has_value();
    for (const Table::Cell& heading : table.header.cells) {
        const char* meant = !section_ && section.find(heading.text)  ? "section"
                            : !has_email && email.find(heading.text) ? "email"
                                                                     : nullptr;
        if (meant != nullptr)
            warnings.push_back({{table.path},
                                "the column " + in_quotes(heading.text) + " is not read",
                                "head it " + in_quotes(meant) + " if it has the students' own",
                                Severity::warning});
    }
    return warnings;
}

bool is_points_row(const Table::Row& row) { return folded(row.at(0)) == "pointspossible"; }

}  // namespace judge::classroom
