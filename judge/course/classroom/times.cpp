#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/person_columns.hpp"
#include "judge/course/classroom/submission_set.hpp"

namespace judge::classroom {
namespace {

/// Where a table says when work arrived.
class TimeColumns {
public:
    explicit TimeColumns(Table::Row header) : zone_(header.column("timezone zone tz 시간대")) {
        static const Regex with_zone(
            R"(\A(.+?)[\s_,(\[]+(?:in\s)?((?i:UTC|GMT)\s*(?:[-+][\d:]+)?|[-+]\d[\d:]*|[A-Z][a-z]+/[\w/+-]+)"
            R"(|[A-Z]{1,3}T|(?i:kst|[ecmp][sd]t)|(?<=[(\[])[A-Z][a-z]+ (?:\w+ )?[Tt]ime|한국 ?(?:시간|표준시))[)\]]?\z)");
        Strings zones(header.cells.size());
        for (std::size_t index = 0; index < zones.size(); ++index) {
            const std::string text = header.cells[index].text;
            const auto match = with_zone.find(text);
            if (!match || match->at(2) == "AT" || match->at(2).starts_with("Local")) continue;
            header.cells[index].text = match->at(1);
            zones[index] = match->at(2) == "kst" || match->at(2).starts_with("한국") ? "KST" : match->at(2);
        }
        time_ = header.column(
            "submittedat submitted submissiontime lastmodifiedsubmission 마지막수정됨제출 최종수정제출 "
            "completiontime timestamp 타임스탬프 time datetime 제출시각 제출시간 제출일시 시각 시간");
        date_ = header.column("submissiondate datesubmitted date 제출일 제출일자 날짜");
        for (const auto& column : {date_, time_}) {
            if (column && !zones[*column].empty()) heading_zone = zones[*column];
        }
    }

    bool exist() const { return time_ || date_; }

    /// Empty if the row has no time.
    std::string text_in(const Table::Row& row) const {
        static const Regex dated(R"(\d{4}|\d[-/.]\d+[-/.]\d)");
        const std::string time = row.at(time_) == "-" ? "" : row.at(time_);
        const std::string date = row.at(date_) == "-" || dated.find(time) ? "" : row.at(date_);
        return std::string(trim(date + " " + time));
    }

    std::string zone_in(const Table::Row& row, const std::string& otherwise) const {
        return !row.at(zone_).empty() ? row.at(zone_) : !heading_zone.empty() ? heading_zone : otherwise;
    }

    std::string heading_zone;

private:
    std::optional<std::size_t> time_;
    std::optional<std::size_t> date_;
    std::optional<std::size_t> zone_;
};

std::optional<std::size_t> task_named(const Assignment& assignment, const std::string& cell) {
    if (const auto task = assignment.find_task(cell)) return task;
    const std::vector<std::size_t> by_file = tasks_named_by(assignment, cell);
    return by_file.size() == 1 ? std::optional(by_file[0]) : std::nullopt;
}

}  // namespace

void read_times(const Assignment& assignment, SubmissionSet& submissions) {
    Table table(
        assignment.times,
        [](const Table::Row& row) {
            const int rank = PersonColumns(row).rank();
            return rank > 0 && TimeColumns(row).exist() ? rank + 1000 : rank;
        },
        "start it with headings such as 'id,time' or '학번,제출시각'");
    const PersonColumns people(table.header);
    const TimeColumns when(table.header);
    if (!when.exist())
        throw UserError({table.path, table.header.line}, "none of these headings is known as that of a time",
                        "head the column 'time' or '제출시각'");
    if (!when.heading_zone.empty() && !is_time_zone(when.heading_zone))
        throw UserError(
            {table.path, table.header.line},
            "the heading names the zone " + in_quotes(when.heading_zone) + ", which is not one for certain",
            "write a name like America/New_York in its place");
    std::erase_if(table.rows, [&](const Table::Row& row) {
        return when.text_in(row).empty() || when.text_in(row) == when.text_in(table.header);
    });
    const Roster students = submissions.as_roster();
    Strings texts;
    std::vector<Match> matches;
    for (const Table::Row& row : table.rows) {
        texts.push_back(when.text_in(row));
        matches.push_back(students.match(people.read(row)));
    }
    drop_chance_matches(matches);
    const DateOrders orders = common_date_orders(texts);
    if (orders.empty())
        throw UserError({table.path}, "some of these dates have the day first, and others the month",
                        "write them all like 2027-03-14");
    const auto what = table.header.column("problem file filename 문제 파일 파일명");
    Diagnostics faults;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const Table::Row& row = table.rows[index];
        const Location at{table.path, row.line};
        const auto task = task_named(assignment, row.at(what));
        if (!matches[index].is_certain() || (!task && !row.at(what).empty() && assignment.tasks.size() > 1)) {
            const std::string unknown = !matches[index].is_certain()
                                            ? "student is " + in_quotes(people.read(row).id)
                                            : "problem is " + in_quotes(row.at(what));
            submissions.warnings.push_back({at, "this row is left out: no one " + unknown,
                                            "check it against the report", Severity::warning});
            continue;
        }
        try {
            submissions.by_student[matches[index].candidates[0]].arrivals.push_back(
                {parse_date_time(texts[index], when.zone_in(row, assignment.time_zone), orders), task});
        } catch (const std::invalid_argument& error) {
            faults.push_back({at, "cannot read the time " + in_quotes(texts[index]), error.what()});
        }
    }
    if (!faults.empty()) throw UserError(std::move(faults));
}

}  // namespace judge::classroom
