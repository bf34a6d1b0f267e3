#include "judge/classroom/times.hpp"

#include "judge/base/printable.hpp"
#include "judge/classroom/file_names.hpp"

namespace judge::classroom {
namespace {

std::optional<std::size_t> time_column(const Table::Row& header) {
    return header.column(
        "submittedat submitted submissiontime submissiondate lastmodifiedsubmission timestamp time datetime "
        "date "
        "제출시각 제출시간 제출일시 제출일 최종수정제출 시각 시간");
}

}  // namespace

void read_times(const Assignment& assignment, Intake& intake) {
    const Table table(
        assignment.times,
        [](const Table::Row& row) { return time_column(row) && PersonColumns(row).is_usable(); },
        "start it with headings such as 'id,time' or '학번,제출시각'");
    const PersonColumns people(table.header);
    const Roster students = intake.directory();
    const auto when = time_column(table.header);
    const auto what = table.header.column("problem file filename 문제 파일 파일명");
    Diagnostics faults;
    for (const Table::Row& row : table.rows) {
        const Location at{table.path, row.line};
        if (row.at(when).empty() || row.at(when) == "-") continue;
        const Person person = people.read(row);
        const std::vector<std::size_t> found = students.find(person);
        const std::vector<std::size_t> by_file = tasks_named_by(assignment, row.at(what));
        auto task = assignment.find_task(row.at(what));
        if (!task && by_file.size() == 1) task = by_file[0];
        if (found.size() != 1 || (!task && !row.at(what).empty() && assignment.tasks.size() > 1)) {
            const std::string unknown = found.size() != 1 ? "student is " + in_quotes(person.id)
                                                          : "problem is " + in_quotes(row.at(what));
            intake.warnings.push_back({at, "this row is left out: no one " + unknown,
                                       "check it against the report", Severity::warning});
            continue;
        }
        try {
            intake.handins[found[0]].arrivals.push_back(
                {parse_moment(row.at(when), assignment.time_zone), task});
        } catch (const std::invalid_argument& error) {
            faults.push_back({at, "cannot read the time " + in_quotes(row.at(when)), error.what()});
        }
    }
    if (!faults.empty()) throw Mistake(std::move(faults));
}

}  // namespace judge::classroom
