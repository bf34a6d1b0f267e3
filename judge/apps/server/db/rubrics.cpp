#include "judge/apps/server/db/rubrics.hpp"

#include <algorithm>

#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

template <class Id>
Marks read_marks(Sql& sql, const std::string& condition, Id id) {
    Marks marks;
    for (const Row& row : sql.all(
             "SELECT id, submission, marker, newest, item FROM marks LEFT JOIN ticks ON mark = id WHERE " +
                 condition,
             id)) {
        const Mark mark{row[0].whole(), row[1].whole<SubmissionId>(), row[2].whole<UserId>(),
                        row[3].whole<SubmissionId>()};
        Ticks& ticks = marks.try_emplace(mark.submission, mark).first->second.ticks;
        if (!row[4].is_null()) ticks.insert(row[4].whole<RubricItemId>());
    }
    return marks;
}

}  // namespace

double Rubric::score_of(const Ticks& ticks) const {
    double score = starts_full ? points : 0;
    for (const RubricItem& item : items) score += ticks.contains(item.id) ? item.points : 0;
    return round_score(std::clamp(score, 0.0, points));
}

std::map<std::string, Rubric> rubrics_of(Sql& sql, AssignmentId assignment) {
    std::map<std::string, Rubric> rubrics;
    for (const Row& row :
         sql.all("SELECT task, points, starts_full FROM rubrics WHERE assignment = ?", assignment))
        rubrics[row[0].text()] = {*row[1].real(), row[2].whole<bool>()};
    if (rubrics.empty()) return rubrics;
    for (const Row& row : sql.all(
             "SELECT task, id, text, points FROM rubric_items WHERE assignment = ? ORDER BY id", assignment))
        rubrics[row[0].text()].items.push_back({row[1].whole<RubricItemId>(), row[2].text(), *row[3].real()});
    return rubrics;
}

void store_rubric(Sql& sql, AssignmentId assignment, const std::string& task, const Rubric& rubric) {
    const Rubric earlier = rubrics_of(sql, assignment)[task];
    for (const RubricItem& item : earlier.items) {
        if (!contains(rubric.items, item.id, &RubricItem::id))
            sql.run("DELETE FROM rubric_items WHERE id = ?", item.id);
    }
    sql.run("REPLACE INTO rubrics VALUES (?, ?, ?, ?)", assignment, task, rubric.points, rubric.starts_full);
    for (const RubricItem& item : rubric.items)
        sql.run(
            "INSERT INTO rubric_items VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5) "
            "ON CONFLICT (id) DO UPDATE SET text = ?4, points = ?5",
            item.id, assignment, task, item.text, item.points);
}

Marks marks_in(Sql& sql, AssignmentId assignment) { return read_marks(sql, "assignment = ?", assignment); }

std::optional<Mark> mark_of(Sql& sql, SubmissionId attempt) {
    Marks found = read_marks(sql, "submission = ?", attempt);
    return found.empty() ? std::nullopt : std::optional(std::move(found.begin()->second));
}

void store_mark(Sql& sql, AssignmentId assignment, const Mark& mark) {
    sql.run("DELETE FROM marks WHERE submission = ?", mark.submission);
    const auto id = sql.integer("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?) RETURNING id", assignment,
                                mark.submission, mark.marker, mark.newest);
    for (const RubricItemId item : mark.ticks) sql.run("INSERT INTO ticks VALUES (?, ?)", id, item);
}

}  // namespace judge::server
