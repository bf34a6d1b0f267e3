#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {

// The keys are a contract: add to them, and change none.
namespace {

using report::Json;
using report::score_json;
using report::verdict_json;

Json time_json(const std::optional<Instant>& time) { return time ? Json(iso_text(*time)) : Json(); }

Json person_json(const User& person) {
    return {{"id", person.id},
            {"login", person.login},
            {"name", person.name},
            {"role", to_string(person.role)},
            {"sections", person.sections},
            {"active", person.is_active},
            {"email", person.email()},
            {"admin", person.is_admin},
            {"team", report::text_or_null(person.roster_team)},
            {"revision", revision_of(person_values(person))}};
}

Json assignment_json(const RequestContext& context, const CourseAssignment& assignment) {
    const StudentDeadlines deadlines = assignment.deadlines_for(*context.user);
    const Settings& settings = assignment.settings;
    Json problems = Json::array();
    for (const TaskManifest& task : assignment.manifest->tasks) {
        Strings languages;
        for (const LanguageChoice& choice : task.languages) languages.push_back(choice.name);
        problems.push_back({{"id", task.id},
                            {"title", task.summary.title},
                            {"points", score_json(task.points)},
                            {"rubric_points", score_json(assignment.points_of(task) - task.points)},
                            {"languages", languages}});
    }
    return {{"id", assignment.id},
            {"title", assignment.manifest->title},
            {"course", assignment.course},
            {"published", settings.is_published},
            {"opens", time_json(deadlines.opens)},
            {"due", time_json(deadlines.due)},
            {"closes", time_json(deadlines.closes)},
            {"attempts", settings.attempts},
            {"last_counts", settings.counts_last},
            {"team_size", settings.team_size},
            {"marks_released", settings.releases_marks},
            {"appeals_until",
             settings.appeals_until ? time_json(classroom::last_second(*settings.appeals_until)) : Json()},
            {"problems", std::move(problems)}};
}

Json submission_json(Sql& sql, const CourseAssignment& assignment, const Submission& submission,
                     const User& owner, const Disclosure& disclosure) {
    const bool is_withheld = submission.is_attempt() && !disclosure.results;
    const TaskGrade grade = submission.is_attempt()
                                ? disclosed_grade(sql, assignment, owner, submission, disclosure)
                                : TaskGrade{.verdict = submission.verdict};
    return {{"id", submission.id},
            {"assignment", submission.assignment},
            {"problem", submission.task},
            {"student",
             owner.id == submission.user ? owner.login : find_account(sql, submission.user).value().login},
            {"language", submission.language},
            {"counts", submission.is_attempt()},
            {"arrived", iso_text(submission.arrived)},
            {"days_late", grade.lateness.days},
            {"status", is_withheld             ? "withheld"
                       : submission.is_pending ? "pending"
                                               : "judged"},
            {"verdict", verdict_json(grade.verdict)},
            {"score", score_json(grade.score)},
            {"max_score", score_json(grade.max_score)}};
}

/// What the student's page shows.
Json student_result_json(const classroom::StudentResult& shown, bool has_output_validator) {
    const Result& result = shown->result;
    Json tests = Json::array();
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
        const TestResult& test = result.tests[index];
        const bool is_checked =
            has_output_validator && (test.verdict == Verdict::WA || test.verdict == Verdict::AC);
        Json one{{"name", report::Translator("en").test_title(result, test, shown.shows(test))},
                 {"group", test.group},
                 {"verdict", test.is_skipped ? Json() : verdict_json(test.verdict)},
                 {"message",
                  is_checked ? classroom::explanation_of(test, true).english() : test.student_message()}};
        if (test.has_failed() && !test.hint.empty()) one["hint"] = test.hint;
        if (test.is_check) one["findings"] = report::to_json(test.findings);
        if (test.transcript) {
            if (!test.transcript->details.sections.empty())
                one["details"] = report::to_json(test.transcript->details);
            if (index < shown->texts.size())
                one.update({{"input", printable(shown->texts[index].input)},
                            {"expected", printable(shown->texts[index].answer)}});
            one.update({{"actual", printable(test.transcript->found)},
                        {"errors", printable(test.transcript->errors)}});
            if (!test.transcript->printed.empty()) one["printed"] = printable(test.transcript->printed);
        }
        tests.push_back(std::move(one));
    }
    return {{"verdict", to_string(result.verdict)},
            {"message", result.message.english()},
            {"tests", std::move(tests)}};
}

Json marks_json(const CourseAssignment& assignment, const TaskGrade& grade, const TaskScorecard& task) {
    if (!grade.marks) return {};
    Json marks{{"score", score_json(grade.marks->earned)},
               {"max_score", score_json(grade.marks->max_score)},
               {"outdated", task.has_attempt_after_mark()},
               {"items", Json::array()}};
    for (const RubricItem& item : assignment.rubric_of(grade.problem)->items) {
        if (task.mark && task.mark->ticks.contains(item.id))
            marks["items"].push_back({{"text", item.text}, {"points", score_json(item.points)}});
    }
    return marks;
}

Json grade_json(const RequestContext& context, const User& student, const Scorecard& card) {
    const auto shown = [&](Json value) { return context.disclosure.results ? std::move(value) : Json(); };
    Json problems = Json::array();
    for (std::size_t index = 0; index < card.tasks.size(); ++index) {
        const TaskGrade& grade = card.grade.tasks[index];
        const TaskScorecard& task = card.tasks[index];
        problems.push_back({{"problem", grade.problem},
                            {"attempts", task.attempts.size()},
                            {"submission", task.counted ? Json(task.counted->id) : Json()},
                            {"verdict", verdict_json(grade.verdict)},
                            {"earned", score_json(grade.earned)},
                            {"days_late", shown(grade.lateness.days)},
                            {"marks", marks_json(*context.assignment, grade, task)},
                            {"overridden", shown(task.override.has_value())},
                            {"score", score_json(grade.score)},
                            {"max_score", score_json(grade.max_score)}});
    }
    Json row{{"id", student.login},
             {"user", student.id},
             {"name", student.name},
             {"section", student.section()},
             {"score", score_json(card.grade.score)},
             {"max_score", score_json(card.grade.max_score)},
             {"flags", card.grade.flags},
             {"late_days_used", shown(card.late_days_used())},
             {"problems", std::move(problems)}};
    if (context.can(Permission::mark_work))
        row["revision"] = revision_of(student_values(*context.user, *context.assignment, student, card));
    if (const TimeExtension extension = context.assignment->extension_of(student.id);
        context.can(Permission::manage_assignments))
        row["extension"] = {{"until", time_json(extension.until)},
                            {"extra_minutes", extension.extra.count()},
                            {"reason", extension.reason}};
    return row;
}

}  // namespace

Response api_me(RequestContext& context) {
    Json document = person_json(*context.user);
    document["courses"] = courses_json(context);
    return json_document(std::move(document));
}

Response api_people(RequestContext& context) {
    Json people = Json::array();
    for (const User& person : all_users(context.sql, context.course->id)) {
        if (context.user->oversees(person)) people.push_back(person_json(person));
    }
    return json_document({{"people", std::move(people)}});
}

Response api_assignments(RequestContext& context) {
    Json list = Json::array();
    for (const CourseAssignment& assignment : context.assignments().all(context.sql, context.course->id)) {
        if (disclosure_to(*context.user, assignment, context.at).assignment)
            list.push_back(assignment_json(context, assignment));
    }
    return json_document({{"assignments", std::move(list)}});
}

Response api_assignment(RequestContext& context) {
    Json document = assignment_json(context, *context.assignment);
    if (context.can(Permission::manage_assignments)) {
        const std::vector<Revision> revisions = revisions_of(context.sql, context.assignment->id);
        for (const Revision& revision : revisions)
            document["versions"].push_back({{"version", revision.version},
                                            {"state", to_string(revision.state)},
                                            {"uploaded", iso_text(revision.uploaded)},
                                            {"in_use", revision.id == context.assignment->revision}});
        Json newest = document["versions"][0];
        newest["report"] = revisions[0].report;
        document["upload"] = std::move(newest);
        document["revision"] = revision_of(assignment_values(context.sql, *context.assignment));
    }
    return json_document(std::move(document));
}

Response api_grades(RequestContext& context) {
    Json students = Json::array();
    if (!context.can(Permission::review_work))
        return json_document({{"students", Json::array({grade_json(context, *context.user,
                                                                   context.scorecard(*context.user))})}});
    for (const auto& [student, card] : disclosed_scorecards(
             context.sql, *context.assignment, students_of(context.sql, *context.user), context.disclosure))
        students.push_back(grade_json(context, student, card));
    return json_document({{"students", std::move(students)}});
}

Response api_submissions(RequestContext& context) {
    std::optional<User> only = context.can(Permission::review_work) ? std::nullopt : context.user;
    if (context.has("student")) {
        only = find_user(context.sql, context.course->id, context.field("student"));
        if (!only || (only->id != context.user->id && !context.user->oversees(*only))) throw_not_found();
    }
    const auto page = attempts_after(context.sql, context.course->id, SubmissionId{context.count("after")},
                                     AssignmentId{context.count("assignment")}, only ? only->id : UserId{});
    std::map<AssignmentId, CourseAssignment> assignments;
    Json list = Json::array();
    for (const Submission& submission : page) {
        if (!assignments.contains(submission.assignment))
            assignments[submission.assignment] =
                context.assignments().find(context.sql, submission.assignment).value();
        const CourseAssignment& assignment = assignments[submission.assignment];
        const auto owner = visible_holder(context, submission);
        const Disclosure disclosure = disclosure_to(*context.user, assignment, context.at);
        if (owner && !context.hides(submission) && disclosure.assignment &&
            assignment.manifest->find_task(submission.task))
            list.push_back(submission_json(context.sql, assignment, submission, *owner, disclosure));
    }
    return json_document({{"submissions", std::move(list)},
                          {"next", page.size() == attempts_per_page ? Json(page.back().id) : Json()}});
}

Response api_submission(RequestContext& context) {
    const Submission& submission = *context.submission;
    Json document =
        submission_json(context.sql, *context.assignment, submission, *context.subject, context.disclosure);
    const bool is_withheld = document["status"] == "withheld";
    auto place = queue_position_of(context.sql, submission.id);
    if (is_withheld) place.reset();
    const auto judged = result_for_staff(context.sql, *context.assignment, submission, context.disclosure);
    const auto shown =
        judged ? std::nullopt
               : result_for_student(context.sql, *context.assignment, submission, context.disclosure);
    const auto smallest = judged ? judged->smallest : shown ? (*shown)->smallest : std::nullopt;
    Json position;
    if (place && !place->is_search) position = place->state == JobState::running ? 0 : place->ahead + 1;
    Json result;
    if (judged) result = report::to_json(judged->result);
    if (shown) result = student_result_json(*shown, context.task_manifest().summary.has_output_validator);
    document.update({{"place", position},
                     {"searching", place && place->is_search},
                     {"result", std::move(result)},
                     {"smallest_input", smallest ? report::to_json(*smallest) : Json()}});
    add_files_and_comments(context, submission, document);
    return json_document(std::move(document));
}

}  // namespace judge::server
