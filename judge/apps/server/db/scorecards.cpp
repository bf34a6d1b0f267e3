#include "judge/apps/server/db/scorecards.hpp"

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

classroom::Gradebook gradebook_of(const CourseAssignment& assignment) {
    const Settings& settings = assignment.settings;
    classroom::Gradebook book{
        .late = settings.late, .time_zone = settings.time_zone, .counts_last = settings.counts_last};
    for (const TaskManifest& task : assignment.manifest->tasks) book.tasks.push_back({task.id, task.points});
    return book;
}

/// Reads the earlier assignments only if it has to, which is for late work.
class LateDays {
public:
    LateDays(Sql& sql, const CourseAssignment& assignment, const User& student, std::optional<int> known)
        : sql_(sql), assignment_(assignment), student_(student), left_(known) {}

    int left() {
        if (assignment_.late_days == 0 || !assignment_.settings.takes_late_days) return 0;
        if (left_) return *left_;
        left_ = assignment_.late_days;
        const auto place = place_in_term(assignment_, student_);
        for (const CourseAssignment* earlier : in_order_of_due(assignment_.in_its_course(sql_), student_)) {
            if (*left_ > 0 && earlier->id != assignment_.id && place_in_term(*earlier, student_) < place)
                *left_ -= scorecard_of(sql_, *earlier, student_, {false, left_}).late_days_used();
        }
        return *left_;
    }

    static std::pair<Instant, AssignmentId> place_in_term(const CourseAssignment& assignment,
                                                          const User& student) {
        return {assignment.deadlines_for(student).due.value_or(Instant::max()), assignment.id};
    }

private:
    Sql& sql_;
    const CourseAssignment& assignment_;
    const User& student_;
    std::optional<int> left_;
};

classroom::Attempt attempt_of(const CourseAssignment& assignment, const Submission& stored,
                              std::optional<DateTime> due, LateDays& late_days) {
    std::string name = "submission " + id_text(stored.id);
    Strings flags;
    if (stored.needs_review) flags.push_back("the interactor may be at fault in " + name);
    const bool is_late = due && stored.arrived > due->utc;
    return {.name = std::move(name),
            .number = number_of(stored.id),
            .arrived = DateTime{stored.arrived, true, true, iso_text(stored.arrived)},
            .due = std::move(due),
            .verdict = stored.verdict,
            .score = stored.score,
            .max_score = stored.max_score,
            .is_pending = stored.is_pending,
            .is_outdated = !stored.is_pending && stored.revision != assignment.revision,
            .flags = std::move(flags),
            .excusable_days = is_late ? late_days.left() : 0};
}

/// For a student who has been in several, it is that of the attempt which counts.
TeamId team_that_counts(const CourseAssignment& assignment, const classroom::StudentRecord& record,
                        std::size_t task, const std::vector<Submission>& attempts) {
    if (attempts.empty()) return {};
    if (std::ranges::count(attempts, attempts[0].team, &Submission::team) == std::ssize(attempts))
        return attempts[0].team;
    return attempts[gradebook_of(assignment).grade(record).tasks[task].counted_attempt.value()].team;
}

void add_marks(const Rubric& rubric, const Marks& marks, TeamId team, TaskScorecard& card,
               classroom::TaskRecord& record) {
    bool has_other_marks = false;
    for (const Submission& attempt : card.attempts) {
        if (attempt.team == team) card.newest = attempt.id;
        const auto found = marks.find(attempt.id);
        if (found == marks.end()) continue;
        has_other_marks |= attempt.team != team;
        if (attempt.team == team && (!card.mark || found->second.id > card.mark->id))
            card.mark = found->second;
    }
    if (has_other_marks) record.flags.emplace_back("the marks of another of their teams do not count");
    record.marks = {rubric.points};
    if (card.attempts.empty()) record.marks->earned = 0;
    if (card.mark) record.marks->earned = rubric.score_of(card.mark->ticks);
    if (!record.marks->earned) record.flags.emplace_back("not marked yet");
    if (card.has_attempt_after_mark())
        record.flags.push_back("submission " + id_text(card.newest) + " came after the marking");
}

}  // namespace

int Scorecard::late_days_used() const {
    int days = 0;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        // Late work that can earn nothing costs nothing.
        if (grade.tasks[task].earned != 0.0 || tasks[task].has_rubric)
            days = std::max(days, grade.tasks[task].lateness.excused_days);
    }
    return days;
}

std::vector<const CourseAssignment*> in_order_of_due(const std::vector<CourseAssignment>& assignments,
                                                     const User& student) {
    std::map<std::pair<Instant, AssignmentId>, const CourseAssignment*> sorted;
    for (const CourseAssignment& assignment : assignments)
        sorted[LateDays::place_in_term(assignment, student)] = &assignment;
    std::vector<const CourseAssignment*> ordered;
    ordered.reserve(sorted.size());
    for (const auto& [place, assignment] : sorted) ordered.push_back(assignment);
    return ordered;
}

std::optional<DateTime> due_for(Sql& sql, const CourseAssignment& assignment, const User& student,
                                const Submission& attempt) {
    const auto task = assignment.manifest->find_task(attempt.task);
    std::optional<Instant> due = assignment.deadlines_for(student, task).due;
    const auto take_if_later = [&](const User& user) {
        const auto other = assignment.deadlines_for(user, task).due;
        due = due && other ? std::max(due, other) : std::nullopt;
    };
    // Moving to another section makes no earlier work late.
    if (attempt.section != student.section())
        take_if_later({.id = student.id,
                       .login = student.login,
                       .sections = {attempt.section},
                       .aliases = student.aliases});
    // A team is in time if any of its members is.
    if (attempt.team != TeamId{} && due && attempt.arrived > *due) {
        for (const UserId holder : holders_of(sql, attempt))
            take_if_later(find_user(sql, assignment.course, holder).value());
    }
    if (!due) return std::nullopt;
    // The text names the zone in which late days are counted.
    return DateTime{*due, true, true, assignment.settings.window_of(attempt.section).due->text};
}

Scorecard scorecard_from(Sql& sql, const CourseAssignment& assignment, const User& student,
                         StudentRecords records, const ScoreOptions& options) {
    const Manifest& manifest = *assignment.manifest;
    Scorecard card{.tasks = std::vector<TaskScorecard>(manifest.tasks.size())};
    classroom::StudentRecord record{student.person(), assignment.rules_for(student)};
    record.tasks.resize(manifest.tasks.size());
    LateDays late_days(sql, assignment, student, options.late_days);
    for (Submission& attempt : records.attempts) {
        const auto task = manifest.find_task(attempt.task);
        if (!task) continue;
        record.tasks[*task].attempts.push_back(
            attempt_of(assignment, attempt, due_for(sql, assignment, student, attempt), late_days));
        card.tasks[*task].attempts.push_back(std::move(attempt));
    }
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        const std::string& id = manifest.tasks[task].id;
        const Rubric* const rubric = assignment.rubric_of(id);
        card.tasks[task].has_rubric = rubric != nullptr;
        record.tasks[task].rubric_points = rubric != nullptr ? rubric->points : 0;
        if (rubric != nullptr && options.includes_marks)
            add_marks(*rubric, records.marks,
                      team_that_counts(assignment, record, task, card.tasks[task].attempts), card.tasks[task],
                      record.tasks[task]);
        if (!records.overrides.contains(id)) continue;
        const Override& set = card.tasks[task].override.emplace(records.overrides[id]);
        record.tasks[task].override.emplace(set).reason += " (" + set.author_name + ")";
    }
    if (records.adjustment)
        record.rules.adjustments.push_back(
            {.amount = records.adjustment->amount, .reason = records.adjustment->reason});
    card.grade = gradebook_of(assignment).grade(record);
    for (std::size_t task = 0; task < manifest.tasks.size(); ++task) {
        if (const auto index = card.grade.tasks[task].counted_attempt)
            card.tasks[task].counted = card.tasks[task].attempts[*index];
    }
    return card;
}

TaskGrade grade_of(Sql& sql, const CourseAssignment& assignment, const User& student,
                   const Submission& attempt) {
    LateDays late_days(sql, assignment, student, std::nullopt);
    return gradebook_of(assignment)
        .grade_attempt(assignment.manifest->find_task(attempt.task).value(),
                       attempt_of(assignment, attempt, due_for(sql, assignment, student, attempt), late_days),
                       {});
}

Scorecard scorecard_of(Sql& sql, const CourseAssignment& assignment, const User& student,
                       const ScoreOptions& options) {
    return scorecard_from(sql, assignment, student, records_of(sql, assignment, student.id), options);
}

StudentRecords last_known_records(Sql& sql, const CourseAssignment& assignment, const User& student) {
    StudentRecords records = records_of(sql, assignment, student.id);
    std::erase_if(records.attempts, [](const Submission& attempt) { return !attempt.verdict; });
    for (Submission& attempt : records.attempts) attempt.is_pending = false;
    return records;
}

StudentGrade last_known_grade(Sql& sql, const CourseAssignment& assignment, const User& student) {
    return scorecard_from(sql, assignment, student, last_known_records(sql, assignment, student)).grade;
}

Strings score_changes(const StudentGrade& before, const StudentGrade& after) {
    const auto describe = [](const StudentGrade& grade) {
        Description scores;
        for (const TaskGrade& task : grade.tasks) {
            if (task.status != TaskGrade::Status::missing || !task.adjustments.empty())
                scores.emplace_back(task.problem + ": score", task.score ? format_score(*task.score) : "");
        }
        return scores;
    };
    Strings lines = differences(describe(before), describe(after));
    if (before.score != after.score && (lines.empty() || after.tasks.size() > 1))
        lines.push_back("total: from " + report::score_text(before.score) + " to " +
                        report::score_text(after.score));
    return lines;
}

}  // namespace judge::server
