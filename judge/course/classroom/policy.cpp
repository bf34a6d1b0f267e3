#include "judge/course/classroom/policy.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/problem/model/scoring.hpp"

namespace judge::classroom {
namespace {

template <class Rule>
std::multimap<std::size_t, const Rule*> by_student(const std::vector<Rule>& rules, const Roster& students,
                                                   Diagnostics& warnings) {
    std::multimap<std::size_t, const Rule*> bound;
    for (const Rule& rule : rules) {
        const std::vector<std::size_t> found = students.find({rule.student, rule.student});
        if (found.size() == 1) {
            bound.emplace(found[0], &rule);
        } else {
            warnings.push_back({rule.location,
                                "this has no effect: " +
                                    std::string(found.empty() ? "no student is " : "several students are ") +
                                    in_quotes(rule.student),
                                "use an id from grades.csv", Severity::warning});
        }
    }
    return bound;
}

bool has_set(const std::vector<AppliedAdjustment>& adjustments) {
    return std::ranges::any_of(adjustments, &AppliedAdjustment::sets);
}

std::optional<double> adjusted(std::optional<double> score,
                               const std::vector<AppliedAdjustment>& adjustments) {
    for (const AppliedAdjustment& adjustment : adjustments) {
        if (adjustment.sets || score) score = adjustment.amount + (adjustment.sets ? 0 : *score);
    }
    return score ? std::optional(round_score(std::max(0.0, *score))) : std::nullopt;
}

}  // namespace

Policy::Policy(const Assignment& assignment, const Roster& students, Diagnostics& warnings)
    : assignment_(assignment),
      extensions_(by_student(assignment.extensions, students, warnings)),
      adjustments_(by_student(assignment.adjustments, students, warnings)) {}

Lateness Policy::lateness(std::size_t student, std::size_t task, const std::optional<DateTime>& arrived,
                          bool is_marked_late) const {
    Lateness lateness{.arrived = arrived ? arrived->text : ""};
    if (is_marked_late && !(arrived && assignment_.due))
        lateness.doubt = "marked LATE, but not by how much; no penalty was applied";
    if (!arrived || !assignment_.due) return lateness;
    const DateTime* due = &*assignment_.due;
    for (auto [entry, end] = extensions_.equal_range(student); entry != end; ++entry) {
        if (entry->second->task.value_or(task) == task &&
            last_second(entry->second->until) > last_second(*due))
            due = &entry->second->until;
    }
    const auto deadline = last_second(*due);
    if (!arrived->has_zone) {
        // No clock is more than 12 hours behind UTC.
        if (arrived->utc + 12h > deadline)
            lateness.doubt =
                "may be late: its time, " + arrived->text + ", has no zone; no penalty was applied";
        return lateness;
    }
    lateness = lateness_of(*arrived, deadline, zone_of(*due, assignment_.time_zone), assignment_.late);
    if (is_marked_late && arrived->utc <= assignment_.due->utc)
        lateness.doubt =
            "marked LATE, but its time, " + arrived->text + ", is not; check 'due' and the time zone";
    return lateness;
}

void Policy::settle(std::size_t student, StudentGrade& grade, const EarlierGrade* floor) const {
    grade.adjustments.clear();
    for (TaskGrade& task : grade.tasks) task.adjustments.clear();
    for (auto [entry, end] = adjustments_.equal_range(student); entry != end; ++entry) {
        const Adjustment& adjustment = *entry->second;
        (adjustment.task ? grade.tasks[*adjustment.task].adjustments : grade.adjustments)
            .push_back({adjustment.sets, adjustment.amount, adjustment.reason});
    }
    add_up(grade, floor);
    grade.max_score = assignment_.max_score();
}

std::chrono::sys_seconds last_second(const DateTime& deadline) {
    return deadline.utc + (deadline.has_seconds ? 0s : 59s);
}

Lateness lateness_of(const DateTime& arrived, std::chrono::sys_seconds deadline, const std::string& zone,
                     const LatePolicy& late) {
    if (arrived.utc <= deadline) return {arrived.text};
    const auto overdue = wall_clock(arrived.utc, zone) - wall_clock(deadline, zone);
    const int days = std::max(1, static_cast<int>(std::chrono::ceil<std::chrono::days>(overdue).count()));
    return {arrived.text, days, round_score(std::min(late.cap, days * late.per_day))};
}

double earned_points(double score, double max_score, double points) {
    return max_score > 0 ? round_score(std::clamp(score / max_score, 0.0, 1.0) * points) : 0;
}

void add_up(StudentGrade& grade, const EarlierGrade* floor) {
    std::optional<double> total = 0;
    bool was_set = has_set(grade.adjustments);
    for (TaskGrade& task : grade.tasks) {
        task.score =
            adjusted(task.earned ? std::optional(*task.earned * (1 - task.lateness.penalty)) : std::nullopt,
                     task.adjustments);
        was_set |= has_set(task.adjustments);
        if (floor != nullptr && task.score && floor->by_problem.contains(task.problem) &&
            !has_set(task.adjustments)) {
            task.keeps_earlier_score = floor->by_problem.at(task.problem) > *task.score;
            task.score = std::max(*task.score, floor->by_problem.at(task.problem));
        }
        total = total && task.score ? std::optional(*total + *task.score) : std::nullopt;
    }
    grade.score = adjusted(total, grade.adjustments);
    if (floor != nullptr && grade.score && !was_set) grade.score = std::max(grade.score, floor->total);
}

}  // namespace judge::classroom
