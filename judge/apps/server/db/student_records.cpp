#include "judge/apps/server/db/student_records.hpp"

namespace judge::server {
namespace {

/// With no student, everybody's.
void add_changes_by_staff(Sql& sql, AssignmentId assignment, UserId student,
                          std::map<UserId, StudentRecords>& all) {
    const std::string condition =
        student == UserId{} ? " WHERE assignment = ?1 AND ?2 = 0" : " WHERE assignment = ?1 AND user = ?2";
    for (const Row& row :
         sql.all("SELECT user, task, score, reason, last_submission, own_score, author, "
                 "coalesce(nullif(name, ''), login) FROM overrides JOIN users ON id = author" +
                     condition,
                 assignment, student))
        all[row[0].whole<UserId>()].overrides[row[1].text()] = {
            {*row[2].real(), row[3].text(), row[4].whole(), row[5].real()},
            row[6].whole<UserId>(),
            row[7].text()};
    for (const Row& row :
         sql.all("SELECT user, amount, reason FROM adjustments" + condition, assignment, student))
        all[row[0].whole<UserId>()].adjustment = {false, *row[1].real(), row[2].text()};
}

}  // namespace

StudentRecords records_of(Sql& sql, const CourseAssignment& assignment, UserId student) {
    std::map<UserId, StudentRecords> all;
    StudentRecords& records = all[student];
    if (student == UserId{}) return records;
    add_changes_by_staff(sql, assignment.id, student, all);
    records.attempts = attempts_of(sql, assignment.id, student);
    for (const Submission& attempt : records.attempts) {
        if (auto mark =
                assignment.rubric_of(attempt.task) != nullptr ? mark_of(sql, attempt.id) : std::nullopt)
            records.marks[attempt.id] = std::move(*mark);
    }
    return std::move(records);
}

std::map<UserId, StudentRecords> class_records_of(Sql& sql, const CourseAssignment& assignment) {
    std::map<UserId, StudentRecords> all;
    add_changes_by_staff(sql, assignment.id, {}, all);
    const Marks marks = marks_in(sql, assignment.id);
    std::multimap<SubmissionId, UserId> shared;
    for (const Row& row :
         sql.all("SELECT submission, user FROM shared_attempts WHERE assignment = ?", assignment.id))
        shared.emplace(row[0].whole<SubmissionId>(), row[1].whole<UserId>());
    for (const Submission& attempt : all_attempts_at(sql, assignment.id)) {
        const auto add_for = [&](UserId holder) {
            StudentRecords& records = all[holder];
            records.attempts.push_back(attempt);
            if (const auto mark = marks.find(attempt.id); mark != marks.end()) records.marks.insert(*mark);
        };
        add_for(attempt.user);
        for (auto [one, end] = shared.equal_range(attempt.id); one != end; ++one) add_for(one->second);
    }
    return all;
}

}  // namespace judge::server
