#include "judge/apps/server/db/marking.hpp"

#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/common/base/packing.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/failure_pattern.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// A student who tidies a program that passed means the tidy one.
const Submission& attempt_to_mark(Sql& sql, const CourseAssignment& assignment, const User& student,
                                  const TaskScorecard& card) {
    auto one = card.attempts.rbegin();
    if (one->id == card.counted->id) return *one;
    const auto worth = [&](const Submission& attempt) {
        const TaskGrade grade = grade_of(sql, assignment, student, attempt);
        return std::tuple(grade.score, grade.lateness.days, attempt.team);
    };
    const auto best = worth(*card.counted);
    while (worth(*one) != best) ++one;
    return *one;
}

std::optional<Digest> failure_key(Sql& sql, const Submission& attempt) {
    const auto stored = attempt.is_pending ? std::nullopt : job_result_of(sql, attempt.id);
    const auto pattern = stored ? classroom::failure_pattern_of(stored->result) : std::nullopt;
    return pattern ? std::optional(pattern->key) : std::nullopt;
}

Description describe(const std::string& task, const Rubric& rubric) {
    Description all{{task + ": rubric points", format_score(rubric.points)},
                    {task + ": marks start at", rubric.starts_full ? "all points" : "0"}};
    for (const RubricItem& item : rubric.items)
        all.emplace_back(task + ": rubric item " + id_text(item.id),
                         format_score(item.points) + " (" + item.text + ")");
    return all;
}

std::string ticked_items(const Rubric& rubric, const Ticks& ticks) {
    Strings texts;
    for (const RubricItem& item : rubric.items) {
        if (ticks.contains(item.id)) texts.push_back(item.text);
    }
    return format_score(rubric.score_of(ticks)) + (texts.empty() ? "" : " (" + join(texts, "; ") + ")");
}

}  // namespace

bool MarkingItem::can_be_marked_by(const User& staff) const {
    return can(staff, Permission::mark_work) &&
           (marker == staff.id ||
            std::ranges::any_of(students, [&](const User& one) { return staff.oversees(one); }));
}

std::string MarkingItem::revision() const {
    return std::to_string(mark ? mark->id : 0) + "." + id_text(newest);
}

std::vector<MarkingItem> marking_queue(Sql& sql, const CourseAssignment& assignment, std::size_t task) {
    std::map<UserId, UserId> markers;
    for (const Row& row : sql.all("SELECT user, marker FROM marking_shares WHERE assignment = ? AND task = ?",
                                  assignment.id, assignment.manifest->tasks[task].id))
        markers[row[0].whole<UserId>()] = row[1].whole<UserId>();
    std::map<UserId, StudentRecords> records = class_records_of(sql, assignment);
    std::map<SubmissionId, std::size_t> places;
    std::vector<MarkingItem> queue;
    for (const User& student : active_students(sql, assignment.course)) {
        const TaskScorecard card =
            scorecard_from(sql, assignment, student, std::move(records[student.id])).tasks[task];
        if (!card.counted) continue;
        const Submission& attempt = attempt_to_mark(sql, assignment, student, card);
        const auto [place, is_new] = places.try_emplace(attempt.id, queue.size());
        if (is_new) queue.push_back({.attempt = attempt, .mark = card.mark, .marker = markers[student.id]});
        MarkingItem& item = queue[place->second];
        item.students.push_back(student);
        item.newest = std::max({item.newest, card.newest, attempt.id});
        // Members who came from other teams can have other marks. It is done only once all have one.
        if (!card.mark || (item.mark && card.mark->id > item.mark->id)) item.mark = card.mark;
    }
    if (assignment.settings.hides_names)
        std::ranges::sort(
            queue, {}, [&](const MarkingItem& item) { return key_of(assignment.id, item.students[0].id); });
    return queue;
}

std::vector<MarkingItem> share_of(const User& staff, std::vector<MarkingItem> queue) {
    const bool has_share = contains(queue, staff.id, &MarkingItem::marker);
    std::erase_if(queue, [&](const MarkingItem& item) {
        return has_share ? item.marker != staff.id : !item.can_be_marked_by(staff);
    });
    return queue;
}

std::vector<MarkingItem> unmarked_alike(Sql& sql, const std::vector<MarkingItem>& queue,
                                        const MarkingItem& item) {
    // Programs that do not compile have nothing else in common.
    const auto key = item.attempt.verdict == Verdict::CE ? std::nullopt : failure_key(sql, item.attempt);
    const auto outcome = [](const Submission& one) { return std::tie(one.revision, one.verdict, one.score); };
    std::vector<MarkingItem> alike;
    for (const MarkingItem& other : queue) {
        if (key && !other.mark && other.attempt.id != item.attempt.id &&
            outcome(other.attempt) == outcome(item.attempt) && failure_key(sql, other.attempt) == key)
            alike.push_back(other);
    }
    return alike;
}

void save_mark(Sql& sql, const CourseAssignment& assignment, const MarkingItem& item, const Ticks& ticks,
               const std::string& revision, UserId marker) {
    const std::string& task = item.attempt.task;
    const Rubric* const rubric = assignment.rubric_of(task);
    for (const RubricItemId tick : ticks) {
        if (rubric == nullptr || !contains(rubric->items, tick, &RubricItem::id))
            throw Conflict(
                tr("The rubric has changed, so nothing was saved. Check the items, and save again."));
    }
    if (rubric == nullptr) throw Conflict(tr("This problem has no points for a rubric."));
    const std::size_t dot = revision.find('.');
    const bool is_repeated = item.mark && item.mark->marker == marker && item.mark->ticks == ticks;
    if (item.mark && parse_integer(revision.substr(0, dot)) != item.mark->id && !is_repeated)
        throw Conflict(
            tr("{1} has marked this since you opened it, so nothing was saved. These are their marks.",
               find_account(sql, item.mark->marker).value().login));
    // An attempt that came while the page was open still flags the marks.
    const SubmissionId seen{parse_integer(revision.substr(dot + 1)).value_or(0)};
    const SubmissionId newest = revision.empty() || seen == item.newest ? item.newest : item.attempt.id;
    store_mark(sql, assignment.id, {0, item.attempt.id, marker, newest, ticks});
    const std::string name = task + ": marks";
    const Strings lines = differences({{name, item.mark ? ticked_items(*rubric, item.mark->ticks) : ""}},
                                      {{name, ticked_items(*rubric, ticks)}});
    for (const User& student : item.students) log_each(sql, {marker, assignment.id, student.id}, lines);
}

bool change_rubric(Sql& sql, const CourseAssignment& assignment, const std::string& task,
                   const Rubric& rubric, UserId author) {
    // Before any tick goes.
    std::vector<std::pair<User, StudentGrade>> before;
    for (const User& student : active_students(sql, assignment.course))
        before.emplace_back(student, last_known_grade(sql, assignment, student));
    store_rubric(sql, assignment.id, task, rubric);
    CourseAssignment after = assignment;
    after.rubrics = rubrics_of(sql, assignment.id);
    const Rubric was = assignment.rubrics.contains(task) ? assignment.rubrics.at(task) : Rubric();
    log_each(sql, {author, assignment.id},
             differences(describe(task, was), describe(task, after.rubrics[task])));
    bool has_any = false;
    for (const auto& [student, grade] : before)
        has_any |= log_each(sql, {author, assignment.id, student.id},
                            score_changes(grade, last_known_grade(sql, after, student)));
    return has_any;
}

void share_out(Sql& sql, const CourseAssignment& assignment, std::size_t task,
               const std::vector<User>& markers, UserId author) {
    const std::string& id = assignment.manifest->tasks[task].id;
    sql.run("DELETE FROM marking_shares WHERE assignment = ? AND task = ?", assignment.id, id);
    Strings logins;
    for (const User& marker : markers) logins.push_back(marker.login);
    log_change(sql, {author,
                     assignment.id,
                     {},
                     id + ": marking shared among " + (markers.empty() ? "none" : join(logins, ", "))});
    if (markers.empty()) return;
    const auto give = [&](const User& student, UserId marker) {
        return sql.run("INSERT OR IGNORE INTO marking_shares VALUES (?, ?, ?, ?)", assignment.id, id,
                       student.id, marker);
    };
    std::size_t dealt = 0;
    for (const MarkingItem& item : marking_queue(sql, assignment, task)) {
        const bool stays = item.is_done() && contains(markers, item.mark->marker, &User::id);
        const UserId marker =
            stays ? item.mark->marker : markers[(item.is_done() ? dealt : dealt++) % markers.size()].id;
        for (const User& student : item.students) give(student, marker);
    }
    for (const User& student : active_students(sql, assignment.course))
        dealt += give(student, markers[dealt % markers.size()].id);
}

Strings saved_comments(Sql& sql, AssignmentId assignment, const std::string& task) {
    Strings texts;
    for (const Row& row :
         sql.all("SELECT text FROM saved_comments WHERE assignment = ? AND task = ? ORDER BY rowid",
                 assignment, task))
        texts.push_back(row[0].text());
    return texts;
}

void save_comment(Sql& sql, AssignmentId assignment, const std::string& task, const std::string& text) {
    sql.run("INSERT OR IGNORE INTO saved_comments VALUES (?, ?, ?)", assignment, task, text);
}

void forget_comment(Sql& sql, AssignmentId assignment, const std::string& task, const std::string& text) {
    sql.run("DELETE FROM saved_comments WHERE assignment = ? AND task = ? AND text = ?", assignment, task,
            text);
}

}  // namespace judge::server
