#include "judge/apps/server/db/score_outbox.hpp"

#include <algorithm>

#include "judge/apps/server/db/disclosure.hpp"

namespace judge::server {
namespace {

/// An LMS shows a score at once and as final, so it gets only what the student can see here in full.
Delivery delivery_of(const CourseAssignment& assignment, const User& student, const Scorecard& card,
                     const LmsScore& score, Instant at) {
    const Disclosure disclosure = disclosure_to(student, assignment, at);
    const auto has_no_score = [](const TaskGrade& task) {
        return task.status == TaskGrade::Status::missing && task.adjustments.empty();
    };
    // A score that has lost its attempts has to be replaced by zero.
    if (std::ranges::all_of(card.grade.tasks, has_no_score) && card.grade.adjustments.empty() &&
        !score.was_sent)
        return Delivery::no_attempt;
    if (score.subject.empty()) return Delivery::not_linked;
    if (!disclosure.results) return Delivery::withheld;
    if (!disclosure.marks && std::ranges::any_of(card.tasks, &TaskScorecard::has_rubric))
        return Delivery::marks_not_released;
    return card.grade.score && card.grade.max_score > 0 ? Delivery::waiting : Delivery::unsettled;
}

const std::string score_columns =
    "SELECT s.link, s.user, subject, score, max_score, submitted, is_delivered, stamp, trouble FROM "
    "lms_scores s ";

LmsScore stored_score(const Row& row) {
    return {row[0].whole<LmsLinkId>(),
            row[1].whole<UserId>(),
            row[2].text(),
            *row[3].real(),
            *row[4].real(),
            row[5].optional_instant(),
            row[6].whole<bool>() ? Delivery::delivered : Delivery::waiting,
            row[7].whole() > 0,
            row[8].text()};
}

}  // namespace

std::string to_string(Delivery delivery) {
    return Strings{"delivered",          "waiting",    "no_attempt", "unsettled", "withheld",
                   "marks_not_released", "not_linked", "inactive"}
        .at(number_of(delivery));
}

std::vector<LmsScore> lms_scores_of(Sql& sql, const CourseAssignment& assignment, const LmsLink& link,
                                    Instant at) {
    const ProviderId provider = find_lms_course(sql, link.course).value().provider;
    std::map<UserId, LmsScore> stored;
    for (const Row& row : sql.all(score_columns + "WHERE link = ?", link.id))
        stored[row[1].whole<UserId>()] = stored_score(row);
    std::vector<LmsScore> scores;
    for (const auto& [student, card] :
         disclosed_scorecards(sql, assignment, active_students(sql, link.course),
                              {.assignment = true, .results = true, .marks = true})) {
        const LmsScore& last = stored[student.id];
        LmsScore score{link.id, student.id, subject_of(sql, provider, student.id),
                       card.grade.score.value_or(0), card.grade.max_score};
        score.was_sent = last.was_sent;
        for (const TaskScorecard& task : card.tasks) {
            if (task.counted)
                score.submitted = std::max(score.submitted, std::optional(task.counted->arrived));
        }
        score.delivery = delivery_of(assignment, student, card, score, at);
        const bool is_same = std::tie(score.subject, score.score, score.max_score) ==
                             std::tie(last.subject, last.score, last.max_score);
        if (score.delivery != Delivery::waiting) {
            score.is_outdated = score.was_sent && !(is_same && last.delivery == Delivery::delivered);
        } else if (is_same) {
            std::tie(score.delivery, score.trouble) = std::tie(last.delivery, last.trouble);
        }
        scores.push_back(std::move(score));
        stored.erase(student.id);
    }
    for (const auto& [user, last] : stored) {
        if (last.delivery != Delivery::delivered)
            scores.push_back({.link = link.id,
                              .user = user,
                              .delivery = Delivery::inactive,
                              .is_outdated = last.was_sent});
    }
    return scores;
}

std::vector<StaleLink> stale_links(Sql& sql, Instant at) {
    // An exam's results come out when it closes, which no record marks.
    constexpr auto sweep = std::chrono::minutes(5);
    std::vector<StaleLink> links;
    for (const Row& row : sql.all(
             "SELECT l.id, changes FROM lms_links l JOIN courses c ON c.id = course WHERE line_item != '' "
             "AND ((changes != seen AND checked != ?) OR (checked < ? AND NOT is_archived))",
             at, at - sweep))
        links.push_back({row[0].whole<LmsLinkId>(), row[1].whole()});
    return links;
}

void queue_scores(Sql& sql, const StaleLink& link, const std::vector<LmsScore>& scores, Instant at) {
    // A score is unsettled while any attempt is judged. And an LMS refuses the score of a student who has
    // dropped out, so making them inactive has to end the warning.
    const auto is_unsendable = [](const LmsScore& score) {
        return score.delivery == Delivery::not_linked ||
               (score.is_outdated && score.delivery != Delivery::unsettled &&
                score.delivery != Delivery::inactive);
    };
    if (sql.run("UPDATE lms_links SET seen = ?, checked = ?, unsendable = ? WHERE id = ?", link.changes, at,
                std::ranges::count_if(scores, is_unsendable), link.id) == 0)
        return;
    sql.run("UPDATE lms_scores SET is_held = 1 WHERE link = ? AND NOT is_delivered", link.id);
    for (const LmsScore& score : scores) {
        if (score.delivery != Delivery::waiting) continue;
        // A score that has changed does not wait out the failures of the last.
        sql.run(
            "INSERT INTO lms_scores (link, user, subject, score, max_score, submitted, queued) VALUES (?1, "
            "?2, ?3, ?4, ?5, ?6, ?8) "
            "ON CONFLICT DO UPDATE SET subject = ?3, score = ?4, max_score = ?5, submitted = ?6, "
            "is_delivered = 0, is_held = 0, "
            "tries = iif(score = ?4, tries, 0), due = iif(score = ?4, due, 0), trouble = ?7, queued = "
            "iif(is_delivered, ?8, queued)",
            score.link, score.user, score.subject, score.score, score.max_score, score.submitted,
            score.trouble, at);
    }
}

std::optional<LmsScore> next_score(Sql& sql, ProviderId provider, Instant at) {
    const auto row = sql.first(score_columns +
                                   "JOIN lms_links l ON l.id = link JOIN lms_courses USING (course) "
                                   "WHERE NOT is_delivered AND NOT is_held AND due <= ?1 AND stamp < ?1 AND "
                                   "provider = ?2 ORDER BY due LIMIT 1",
                               at, provider);
    return row ? std::optional(stored_score(*row)) : std::nullopt;
}

void note_score_request(Sql& sql, const LmsScore& score, Instant at) {
    sql.run("UPDATE lms_scores SET stamp = ? WHERE link = ? AND user = ?", at, score.link, score.user);
}

void note_score_delivered(Sql& sql, const LmsScore& score) {
    // It is held if its link changed meanwhile.
    sql.run(
        "UPDATE lms_scores SET is_delivered = NOT is_held, tries = 0, due = 0, trouble = '' WHERE link = ? "
        "AND user = ?",
        score.link, score.user);
}

void note_score_failure(Sql& sql, const LmsScore& score, const std::string& cause) {
    sql.run(
        "UPDATE lms_scores SET due = ? + min(1 << min(tries, 12), 3600), tries = tries + 1, trouble = ? "
        "WHERE link = ? AND user = ?",
        now(), cause, score.link, score.user);
}

void retry_scores(Sql& sql, CourseId course) {
    sql.run(
        "UPDATE lms_scores SET due = 0, tries = 0 WHERE link IN (SELECT id FROM lms_links WHERE course = ?)",
        course);
}

bool lacks_grade_column(Sql& sql, const CourseAssignment& assignment) {
    return !assignment.is_trial() &&
           !sql.first("SELECT 1 FROM lms_links WHERE course = ? AND assignment = ? AND line_item != ''",
                      assignment.course, assignment.id) &&
           sql.first("SELECT 1 FROM submissions WHERE assignment = ? AND kind = 0 LIMIT 1", assignment.id);
}

std::int64_t count_failing_scores(Sql& sql, CourseId course) {
    return sql.integer(
               "SELECT count(*) FROM lms_scores JOIN lms_links l ON l.id = link JOIN lms_courses USING "
               "(course) "
               "JOIN providers p ON p.id = provider WHERE NOT is_delivered AND NOT is_held "
               "AND (trouble != '' OR queued < ? OR NOT is_enabled) AND course = ?",
               now() - std::chrono::minutes(5), course) +
           sql.integer("SELECT sum(unsendable) FROM lms_links WHERE course = ?", course);
}

}  // namespace judge::server
