#include "judge/apps/server/web/api.hpp"

#include <algorithm>

#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/gate.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/referee_words.hpp"
#include "judge/course/report/result_json.hpp"

namespace judge::server {

// The keys are a contract: add to them, and change none.
namespace {

using report::Json;
using report::score_json;

Response respond_with(Json document) {
    return {Status::ok, "application/json", report::dump(std::move(document)) + "\n"};
}

Json time_json(const std::optional<Instant>& time) { return time ? Json(iso_text(*time)) : Json(); }

Json verdict_json(std::optional<Verdict> verdict) { return verdict ? Json(to_string(*verdict)) : Json(); }

Json person_json(const User& person) {
    return {{"id", person.id},
            {"login", person.login},
            {"name", person.name},
            {"role", to_string(person.role)},
            {"sections", person.sections},
            {"active", person.is_active},
            {"email", person.email()},
            {"revision", revision_of(person_values(person))}};
}

Json posting_json(const Visit& visit, const Posting& posting) {
    const Terms terms = posting.terms_for(*visit.user);
    const Settings& settings = posting.settings;
    Json problems = Json::array();
    for (const TaskOutline& task : posting.outline->tasks) {
        Strings languages;
        for (const LanguageChoice& choice : task.languages) languages.push_back(choice.name);
        problems.push_back({{"id", task.id},
                            {"title", task.face.title},
                            {"points", score_json(task.points)},
                            {"languages", languages}});
    }
    return {{"id", posting.id},
            {"title", posting.outline->title},
            {"published", settings.is_published},
            {"opens", time_json(terms.opens)},
            {"due", time_json(terms.due)},
            {"closes", time_json(terms.closes)},
            {"attempts", settings.attempts},
            {"last_counts", settings.counts_last},
            {"problems", std::move(problems)}};
}

Json submission_json(const Posting& posting, const Submission& submission, const User& owner,
                     const Disclosure& may) {
    const bool is_withheld = submission.is_attempt() && !may.results;
    const classroom::TaskGrade grade = submission.is_attempt()
                                           ? disclosed_grade(posting, owner, submission, may)
                                           : classroom::TaskGrade{.verdict = submission.verdict};
    return {{"id", submission.id},
            {"assignment", submission.assignment},
            {"problem", submission.task},
            {"student", owner.login},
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

const std::string& message_for_student(const TestResult& test, bool has_referee, bool is_shown) {
    if (test.verdict == Verdict::JE) return test.discreet_message;
    if (has_referee && (test.verdict == Verdict::WA || test.verdict == Verdict::AC))
        return report::referee_words(test, is_shown);
    return test.student_message();
}

/// What the student's page shows.
Json result_for_student(const classroom::Work& work, bool has_referee, bool is_released) {
    const Result& result = work.result;
    Json tests = Json::array();
    for (std::size_t index = 0; index < result.tests.size(); ++index) {
        const TestResult& test = result.tests[index];
        const bool is_shown = test.is_visible || is_released;
        Json one{{"name", report::Wording("en").test_title(result, test, is_shown)},
                 {"group", test.group},
                 {"verdict", test.is_skipped ? Json() : verdict_json(test.verdict)},
                 {"message", message_for_student(test, has_referee, is_shown)}};
        if (test.has_failed() && !test.hint.empty()) one["hint"] = test.hint;
        if (is_shown && test.transcript) {
            if (index < work.texts.size())
                one.update({{"input", printable(work.texts[index].input)},
                            {"expected", printable(work.texts[index].answer)}});
            one.update({{"actual", printable(test.transcript->found)},
                        {"errors", printable(test.transcript->errors)}});
            if (!test.transcript->printed.empty()) one["printed"] = printable(test.transcript->printed);
        }
        tests.push_back(std::move(one));
    }
    return {{"verdict", to_string(result.verdict)}, {"message", result.message}, {"tests", std::move(tests)}};
}

Json grade_json(const Visit& visit, const User& student) {
    const Scorecard card = visit.scorecard(student);
    const auto shown = [&](Json value) { return visit.may.results ? std::move(value) : Json(); };
    Json problems = Json::array();
    for (std::size_t index = 0; index < card.tasks.size(); ++index) {
        const classroom::TaskGrade& grade = card.grade.tasks[index];
        const TaskScorecard& task = card.tasks[index];
        problems.push_back({{"problem", grade.problem},
                            {"attempts", task.attempts.size()},
                            {"submission", task.counted ? Json(task.counted->id) : Json()},
                            {"verdict", verdict_json(grade.verdict)},
                            {"earned", score_json(grade.earned)},
                            {"days_late", shown(grade.lateness.days)},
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
             {"problems", std::move(problems)}};
    if (visit.user->is_staff())
        row["revision"] = revision_of(student_values(*visit.user, *visit.posting, student, card));
    if (const Allowance allowance = visit.posting->allowance_of(student.id); visit.user->is_teacher())
        row["extension"] = {{"until", time_json(allowance.until)},
                            {"extra_minutes", allowance.extra.count()},
                            {"reason", allowance.reason}};
    return row;
}

std::string text_of(const nlohmann::json& value) {
    if (value.is_string()) return value;
    if (!value.is_array()) return value.is_null() ? "" : value.dump();
    Strings lines;
    for (const nlohmann::json& item : value) lines.push_back(item.get<std::string>());
    return join(lines, "\n");
}

}  // namespace

Response facts_json(const Facts& facts) {
    Json document = Json::object();
    for (const auto& [key, value] : facts)
        document[key] =
            std::holds_alternative<std::string>(value.held) ? Json(value.text()) : Json(value.whole());
    return respond_with(std::move(document));
}

void read_json_body(Request& request) {
    if (request.body.empty()) return;
    if (!request.header("content-type").starts_with("application/json")) {
        // It is no form either, and a call with no fields can erase something.
        if (request.path.starts_with("/api/"))
            request.defect =
                Refusal(Status::bad_request,
                        "The body is not read. Send a form, or JSON with 'Content-Type: application/json'.");
        return;
    }
    try {
        const nlohmann::json::object_t document =
            nlohmann::json::parse(request.body, [](int depth, auto /*event*/, auto& /*value*/) {
                if (depth > 4) throw std::length_error("it is nested too deeply");
                return true;
            });
        for (const auto& [key, value] : document) {
            if (key != "files") {
                request.parts.push_back({key, text_of(value)});
                continue;
            }
            for (const nlohmann::json& file : value)
                request.parts.push_back({key, file.at("text"), file.at("name")});
        }
    } catch (const std::exception& error) {
        request.defect =
            Refusal(Status::bad_request,
                    std::string("The body is not a JSON object of the documented form: ") + error.what());
    }
}

Response api_me(Visit& visit) { return respond_with(person_json(*visit.user)); }

Response api_people(Visit& visit) {
    Json people = Json::array();
    for (const User& person : all_users(visit.sql)) {
        if (visit.user->oversees(person)) people.push_back(person_json(person));
    }
    return respond_with({{"people", std::move(people)}});
}

Response api_assignments(Visit& visit) {
    Json list = Json::array();
    for (const Posting& posting : visit.postings().all(visit.sql)) {
        if (disclosure_to(*visit.user, posting, visit.at).assignment)
            list.push_back(posting_json(visit, posting));
    }
    return respond_with({{"assignments", std::move(list)}});
}

Response api_assignment(Visit& visit) {
    Json document = posting_json(visit, *visit.posting);
    if (visit.user->is_teacher()) {
        const std::vector<Revision> revisions = revisions_of(visit.sql, visit.posting->id);
        for (const Revision& revision : revisions)
            document["versions"].push_back({{"version", revision.version},
                                            {"state", to_string(revision.state)},
                                            {"uploaded", iso_text(revision.uploaded)},
                                            {"in_use", revision.id == visit.posting->revision}});
        Json newest = document["versions"][0];
        newest["report"] = revisions[0].report;
        document["upload"] = std::move(newest);
        document["revision"] = revision_of(assignment_values(visit.sql, *visit.posting));
    }
    return respond_with(std::move(document));
}

Response api_grades(Visit& visit) {
    Json students = Json::array();
    for (const User& student :
         visit.user->is_staff() ? students_of(visit.sql, *visit.user) : std::vector{*visit.user})
        students.push_back(grade_json(visit, student));
    return respond_with({{"students", std::move(students)}});
}

Response api_submissions(Visit& visit) {
    std::optional<User> only = visit.user->is_staff() ? std::nullopt : visit.user;
    if (visit.has("student")) {
        only = find_user(visit.sql, visit.field("student"));
        if (!only || (only->id != visit.user->id && !visit.user->oversees(*only))) refuse_as_missing();
    }
    const auto page = attempts_after(visit.sql, SubmissionId{visit.count("after")},
                                     AssignmentId{visit.count("assignment")}, only ? only->id : UserId{});
    std::map<AssignmentId, Posting> postings;
    Json list = Json::array();
    for (const Submission& submission : page) {
        if (!postings.contains(submission.assignment))
            postings[submission.assignment] = visit.postings().find(visit.sql, submission.assignment).value();
        const Posting& posting = postings[submission.assignment];
        const User owner = find_user(visit.sql, submission.user).value();
        const Disclosure may = disclosure_to(*visit.user, posting, visit.at);
        if ((owner.id == visit.user->id || visit.user->oversees(owner)) && !visit.hides(submission) &&
            may.assignment && posting.outline->find_task(submission.task))
            list.push_back(submission_json(posting, submission, owner, may));
    }
    return respond_with({{"submissions", std::move(list)},
                         {"next", page.size() == attempts_to_a_page ? Json(page.back().id) : Json()}});
}

Response api_submission(Visit& visit) {
    const Submission& submission = *visit.submission;
    Json document = submission_json(*visit.posting, submission, *visit.subject, visit.may);
    const bool is_withheld = document["status"] == "withheld";
    auto place = place_of(visit.sql, submission.id);
    if (is_withheld) place.reset();
    const auto work = disclosed_work(visit.sql, *visit.posting, submission, visit.may);
    document.update(
        {{"place", place && !place->is_search ? Json(place->state == JobState::running ? 0 : place->ahead + 1)
                                              : Json()},
         {"searching", place && place->is_search},
         {"result", !work                   ? Json()
                    : visit.may.staff_notes ? report::to_json(work->result)
                                            : result_for_student(*work, visit.task_outline().face.has_referee,
                                                                 visit.may.hidden_tests)},
         {"smallest_input", work && work->smallest ? report::to_json(*work->smallest) : Json()},
         {"files", Json::array()},
         {"comments", Json::array()}});
    for (const toolchain::SourceFile& file : upload_of(visit.sql, submission.id).files)
        document["files"].push_back(
            {{"name", file.name}, {"text", decode_text(file.bytes).value_or(file.bytes)}});
    for (const Comment& remark : disclosed_comments(visit.sql, submission.id, visit.may))
        document["comments"].push_back({{"id", remark.id},
                                        {"author", remark.author_name},
                                        {"written", iso_text(remark.written)},
                                        {"edited", time_json(remark.edited)},
                                        {"text", remark.text}});
    return respond_with(std::move(document));
}

}  // namespace judge::server
