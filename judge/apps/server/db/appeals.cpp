#include "judge/apps/server/db/appeals.hpp"

#include "judge/apps/server/db/disclosure.hpp"

namespace judge::server {
namespace {

/// For one problem.
constexpr int max_appeals = 3;

template <class... Values>
std::vector<Appeal> read_appeals(Sql& sql, const std::string& condition, const Values&... values) {
    std::vector<Appeal> appeals;
    for (const Row& row :
         sql.all("SELECT appeals.id, assignment, task, user, submission, replay, asked, question, answered, "
                 "coalesce(nullif(name, ''), login), answer, is_read FROM appeals "
                 "JOIN assignments ON assignments.id = assignment LEFT JOIN users ON users.id = answerer " +
                     condition,
                 values...))
        appeals.push_back({row[0].whole<AppealId>(), row[1].whole<AssignmentId>(), row[2].text(),
                           row[3].whole<UserId>(), row[4].whole<SubmissionId>(), row[5].whole<SubmissionId>(),
                           row[6].instant(), row[7].text(), row[8].optional_instant(), row[9].text(),
                           row[10].text(), row[11].whole<bool>()});
    return appeals;
}

}  // namespace

bool takes_appeals(const CourseAssignment& assignment, const User& student, Instant at) {
    const std::optional<DateTime>& until = assignment.settings.appeals_until;
    return until && at <= classroom::last_second(*until) && student.is_student() && !assignment.is_trial() &&
           disclosure_to(student, assignment, at).results;
}

AppealId add_appeal(Sql& sql, const CourseAssignment& assignment, const User& student, std::size_t task,
                    const std::string& question, Instant at) {
    if (!takes_appeals(assignment, student, at)) throw Forbidden(tr("This assignment takes no appeals now."));
    if (question.empty()) throw BadRequest(tr("Say what you are asking about."));
    const std::string& id = assignment.manifest->tasks[task].id;
    const auto earlier =
        read_appeals(sql, "WHERE assignment = ? AND user = ? AND task = ?", assignment.id, student.id, id);
    for (const Appeal& appeal : earlier) {
        if (!appeal.answered && appeal.question == question) return appeal.id;
        if (!appeal.answered) throw Conflict(tr("Your earlier appeal has not been answered yet."));
    }
    if (std::ssize(earlier) >= max_appeals)
        throw Conflict(tr("You may appeal {1} times for one problem.", max_appeals));
    const std::optional<Submission> counted = scorecard_of(sql, assignment, student).tasks[task].counted;
    log_change(sql, {student.id, assignment.id, student.id, id + ": appeal: " + question});
    return sql.integer<AppealId>(
        "INSERT INTO appeals (assignment, task, user, submission, replay, asked, question) "
        "VALUES (?, ?, ?, nullif(?, 0), nullif(?, 0), ?, ?) RETURNING id",
        assignment.id, id, student.id, counted ? counted->id : SubmissionId{},
        counted ? queue_replay(sql, assignment, *counted, at) : SubmissionId{}, at, question);
}

void answer_appeal(Sql& sql, AppealId id, const std::string& answer, UserId author) {
    if (answer.empty()) throw BadRequest(tr("The answer is empty."));
    const Appeal appeal = find_appeal(sql, id).value();
    if (appeal.answered) throw Conflict(tr("{1} has answered this already.", appeal.answerer));
    sql.run("UPDATE appeals SET answered = ?, answerer = ?, answer = ? WHERE id = ?", now(), author, answer,
            id);
    log_change(
        sql, {author, appeal.assignment, appeal.student, appeal.task + ": answer to the appeal: " + answer});
}

std::optional<Appeal> find_appeal(Sql& sql, AppealId id) {
    std::vector<Appeal> found = read_appeals(sql, "WHERE appeals.id = ?", id);
    return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

std::vector<Appeal> appeals_in(Sql& sql, CourseId course) {
    return read_appeals(sql, "WHERE course = ? ORDER BY answered IS NOT NULL, answered DESC, appeals.id",
                        course);
}

std::vector<Appeal> appeals_by(Sql& sql, CourseId course, UserId student) {
    return read_appeals(sql, "WHERE course = ? AND user = ? ORDER BY appeals.id", course, student);
}

void mark_answer_as_read(Sql& sql, AppealId id) {
    sql.run("UPDATE appeals SET is_read = answered IS NOT NULL WHERE id = ?", id);
}

}  // namespace judge::server
