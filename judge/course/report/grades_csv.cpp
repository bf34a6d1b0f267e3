#include "judge/course/report/grades_csv.hpp"

#include <fmt/core.h>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/table.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::report {
namespace {

std::string score_cell(std::optional<double> score) { return score ? format_score(*score) : ""; }

std::string describe(const classroom::AppliedAdjustment& adjustment) {
    return fmt::format("{} ({})",
                       adjustment.sets ? fmt::format("set to {:g}", adjustment.amount)
                                       : fmt::format("adjusted by {:+g}", adjustment.amount),
                       adjustment.reason);
}

}  // namespace

std::string text_cell(std::string_view text) {
    std::string safe = printable_line(text);
    // Where Excel's separator is the semicolon, what follows one starts a cell too.
    for (const char* sign : {"=", "+", "-", "@"}) {
        if (trim(safe).starts_with(sign)) safe.insert(0, "'");
        safe = replace_all(safe, std::string(";") + sign, std::string(";'") + sign);
    }
    return classroom::csv_field(safe, ',');
}

std::string notes_on(const classroom::StudentGrade& grade) {
    Strings notes;
    if (grade.is_missing()) notes.emplace_back("missing");
    for (const classroom::TaskGrade& task : grade.tasks) {
        const auto note = [&](const std::string& words) { notes.push_back(task.problem + ": " + words); };
        if (task.status == classroom::TaskGrade::Status::missing && !grade.is_missing()) note("missing");
        if (task.lateness.days > 0)
            note(fmt::format("{} late, {:g}% off", counted(task.lateness.days, "day"),
                             task.lateness.penalty * 100));
        if (task.lateness.excused_days > 0)
            note(fmt::format("late days used: {}", task.lateness.excused_days));
        for (const classroom::AppliedAdjustment& adjustment : task.adjustments) note(describe(adjustment));
        if (task.keeps_earlier_score) note("the earlier, higher score stands");
    }
    for (const classroom::AppliedAdjustment& adjustment : grade.adjustments)
        notes.push_back("total " + describe(adjustment));
    notes.insert(notes.end(), grade.flags.begin(), grade.flags.end());
    return join(notes, "; ");
}

std::string grades_csv(const Strings& problems, const std::vector<classroom::StudentGrade>& grades) {
    std::string csv = std::string(utf8_byte_order_mark) + "id,name";
    for (const std::string& problem : problems) csv += "," + text_cell(problem);
    csv += ",total,max,notes\r\n";
    for (const classroom::StudentGrade& grade : grades) {
        Strings cells{text_cell(grade.student.id), text_cell(grade.student.name)};
        for (const classroom::TaskGrade& task : grade.tasks) cells.push_back(score_cell(task.score));
        cells.insert(cells.end(),
                     {score_cell(grade.score), score_cell(grade.max_score), text_cell(notes_on(grade))});
        csv += join(cells, ",") + "\r\n";
    }
    return csv;
}

}  // namespace judge::report
