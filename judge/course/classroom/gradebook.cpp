#include "judge/course/classroom/gradebook.hpp"

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::classroom {
namespace {

using Status = TaskGrade::Status;

/// A day ends when the clocks of the due time's zone next show that time, so it can have 23 or 25 hours.
Lateness lateness_of(const Gradebook& book, const Attempt& attempt, const DateTime* extension) {
    const std::optional<DateTime>& arrived = attempt.arrived;
    Lateness lateness{.arrived = arrived ? arrived->text : ""};
    if (!arrived || !attempt.due) {
        if (attempt.is_marked_late)
            lateness.doubt = "marked LATE, but not by how much; no penalty was applied";
        return lateness;
    }
    const DateTime& due = extension != nullptr && last_second(*extension) > last_second(*attempt.due)
                              ? *extension
                              : *attempt.due;
    if (!arrived->has_zone) {
        // No clock is more than 12 hours behind UTC.
        if (arrived->utc + 12h > last_second(due))
            lateness.doubt =
                "may be late: its time, " + arrived->text + ", has no zone; no penalty was applied";
    } else if (arrived->utc > last_second(due)) {
        const std::string zone = zone_of(due, book.time_zone);
        const auto overdue = wall_clock(arrived->utc, zone) - wall_clock(last_second(due), zone);
        lateness.days = std::max(1, static_cast<int>(std::chrono::ceil<std::chrono::days>(overdue).count()));
        const bool has_penalty = book.late.per_day > 0 && book.late.cap > 0;
        lateness.excused_days = has_penalty ? std::min(lateness.days, attempt.excusable_days) : 0;
        lateness.penalty =
            round_score(std::min(book.late.cap, (lateness.days - lateness.excused_days) * book.late.per_day));
    } else if (attempt.is_marked_late && arrived->utc <= attempt.due->utc) {
        lateness.doubt =
            "marked LATE, but its time, " + arrived->text + ", is not; check 'due' and the time zone";
    }
    return lateness;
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

std::optional<double> score_of(const TaskGrade& task) {
    const double kept = 1 - task.lateness.penalty;
    const auto score =
        adjusted(task.earned ? std::optional(*task.earned * kept) : std::nullopt, task.adjustments);
    if (!task.marks) return score;
    return score && task.marks->earned ? std::optional(round_score(*score + *task.marks->earned * kept))
                                       : std::nullopt;
}

/// The earliest of the best, unless one that is not settled could be better.
std::size_t best_of(const std::vector<TaskGrade>& grades, double rubric_points) {
    const auto rank = [&](const TaskGrade& grade) {
        const double kept = 1 - grade.lateness.penalty;
        return std::pair(
            round_score(grade.score.value_or(round_score(grade.max_score * kept)) + rubric_points * kept),
            grade.score.has_value());
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < grades.size(); ++index) {
        // Among failures that earn nothing, the newest is the one to read.
        if (rank(grades[index]) > rank(grades[best]) ||
            (grades[index].score == 0.0 && rank(grades[index]) == rank(grades[best])))
            best = index;
    }
    return best;
}

/// The best is chosen as if for full marks. With fewer, a later attempt's tests can outweigh its penalty.
bool another_earns_more(std::vector<TaskGrade> grades, std::size_t counted, const HandMarks& marks) {
    for (TaskGrade& grade : grades) grade.marks = marks;
    return std::ranges::any_of(
        grades, [&](const TaskGrade& other) { return score_of(other) > score_of(grades[counted]); });
}

/// Before adjustments. Adds to `flags`.
TaskGrade grade_task(const Gradebook& book, const StudentRecord& student, std::size_t task, Strings& flags) {
    const TaskRecord& record = student.tasks[task];
    const std::optional<Override>& set = record.override;
    if (record.attempts.empty())
        return {.problem = book.tasks[task].problem,
                .status = record.is_undecided ? Status::undecided : Status::missing,
                .max_score = book.tasks[task].points,
                .earned = record.is_undecided ? std::nullopt : std::optional(0.0)};

    std::vector<TaskGrade> grades;
    for (const Attempt& attempt : record.attempts) {
        const auto score = grades.emplace_back(book.grade_attempt(task, attempt, student.rules)).score;
        if (set && attempt.number > set->last_attempt && score > set->score)
            flags.push_back(attempt.name +
                            " came after the override and earns more: " + format_score(*score));
    }
    const std::size_t index = book.counts_last ? grades.size() - 1 : best_of(grades, record.rubric_points);
    const Attempt& counted = record.attempts[index];
    if (record.marks && !book.counts_last && grades[index].score &&
        another_earns_more(grades, index, *record.marks))
        flags.emplace_back("another attempt would earn more with these marks");
    TaskGrade grade = std::move(grades[index]);
    grade.counted_attempt = index;

    if (set && counted.number <= set->last_attempt &&
        grade.score > std::max(set->score, set->own_score.value_or(0)))
        flags.push_back(counted.name +
                        " has come to earn more than the override: " + format_score(*grade.score));
    if (counted.is_pending) {
        flags.emplace_back(counted.verdict ? "a regrade is under way" : "still being judged");
    } else if (grade.status == Status::judge_error) {
        flags.push_back(counted.error.empty() ? "judge error in " + counted.name
                                              : "judge error: " + counted.error);
    } else if (std::ranges::any_of(record.attempts, &Attempt::is_outdated)) {
        flags.emplace_back("judged by an earlier version of the assignment");
    }
    flags.insert(flags.end(), counted.flags.begin(), counted.flags.end());
    const bool lacks_time = book.expects_times && counted.due && !counted.arrived && !counted.is_marked_late;
    flags.push_back(lacks_time ? "no time is known for it; no penalty was applied" : grade.lateness.doubt);
    return grade;
}

}  // namespace

TaskGrade Gradebook::grade_attempt(std::size_t task, const Attempt& attempt,
                                   const StudentRules& rules) const {
    TaskGrade grade{.problem = tasks[task].problem,
                    .status = attempt.is_pending || !attempt.verdict ? Status::undecided
                              : attempt.score                        ? Status::graded
                                                                     : Status::judge_error,
                    .file = attempt.name,
                    .verdict = attempt.is_pending ? std::nullopt : attempt.verdict,
                    .max_score = tasks[task].points,
                    .lateness = lateness_of(*this, attempt, rules.latest_extension(task))};
    if (grade.status != Status::graded) return grade;
    grade.earned = earned_points(*attempt.score, attempt.max_score, grade.max_score);
    grade.score = score_of(grade);
    return grade;
}

StudentGrade Gradebook::grade(const StudentRecord& record, const EarlierGrade* floor) const {
    StudentGrade grade{.student = record.student, .flags = record.flags};
    const auto adjustments_to = [&](std::optional<std::size_t> task) {
        std::vector<AppliedAdjustment> applied;
        for (const Adjustment& one : record.rules.adjustments) {
            if (one.task == task) applied.push_back({one.sets, one.amount, one.reason});
        }
        return applied;
    };
    grade.adjustments = adjustments_to(std::nullopt);
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        Strings flags = record.tasks[task].flags;
        TaskGrade& part = grade.tasks.emplace_back(grade_task(*this, record, task, flags));
        part.adjustments = adjustments_to(task);
        if (const std::optional<Override>& set = record.tasks[task].override) {
            part.adjustments.push_back({true, std::min(set->score, part.max_score), set->reason});
            if (set->score > part.max_score)
                flags.emplace_back("the override is more than the problem is now worth");
            if (has_set(grade.adjustments))
                flags.emplace_back("the override has no effect, since the assignment's file sets the total");
        }
        if ((part.marks = record.tasks[task].marks))
            part.max_score = round_score(part.max_score + part.marks->max_score);
        for (const std::string& flag : flags) {
            if (!flag.empty()) grade.flags.push_back(part.problem + ": " + flag);
        }
        grade.max_score = round_score(grade.max_score + part.max_score);
    }
    add_up(grade, floor);
    return grade;
}

Gradebook gradebook_of(const Assignment& assignment) {
    Gradebook book{.late = assignment.late,
                   .time_zone = assignment.time_zone,
                   .expects_times = !assignment.times.empty()};
    for (const Task& task : assignment.tasks) book.tasks.push_back({task.problem.id, task.points});
    return book;
}

double earned_points(double score, double max_score, double points) {
    return max_score > 0 ? round_score(std::clamp(score / max_score, 0.0, 1.0) * points) : 0;
}

void add_up(StudentGrade& grade, const EarlierGrade* floor) {
    std::optional<double> total = 0;
    bool was_set = has_set(grade.adjustments);
    for (TaskGrade& task : grade.tasks) {
        task.score = score_of(task);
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
