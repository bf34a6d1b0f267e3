#include <algorithm>

#include "judge/apps/server/db/appeals.hpp"
#include "judge/apps/server/db/mails.hpp"
#include "judge/apps/server/db/overrides.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

using report::Json;

constexpr std::size_t max_appeal_size = 16'000;

std::string path_of(const Appeal& appeal) {
    return path_of(appeal.assignment) + "/appeals/" + id_text(appeal.id);
}

/// Also sets the request's subject and task.
Appeal named_appeal(RequestContext& context) {
    const auto appeal = find_appeal(context.sql, AppealId{parse_integer(context.parameter).value_or(0)});
    if (!appeal || appeal->assignment != context.assignment->id) throw_not_found();
    context.subject = find_user(context.sql, context.course->id, appeal->student);
    context.task = context.assignment->manifest->find_task(appeal->task);
    if (!context.user->oversees(*context.subject) || !context.task) throw_not_found();
    return *appeal;
}

Json appeal_json(const Appeal& appeal, const User& student) {
    return {{"id", appeal.id},
            {"assignment", appeal.assignment},
            {"problem", appeal.task},
            {"student", student.login},
            {"submission", appeal.attempt == SubmissionId{} ? Json() : Json(appeal.attempt)},
            {"asked", iso_text(appeal.asked)},
            {"question", appeal.question},
            {"answered", appeal.answered ? Json(iso_text(*appeal.answered)) : Json()},
            {"answered_by", report::text_or_null(appeal.answerer)},
            {"answer", report::text_or_null(appeal.answer)}};
}

void show_exchange(const TemplateContext& page, const Appeal& appeal) {
    const TemplateContext fields = page.include("EXCHANGE", "exchange.html");
    fields.set("ASKED", iso_text(appeal.asked))
        .set("QUESTION", appeal.question)
        .show_if(!appeal.answered, "WAITS");
    if (appeal.answered)
        fields.add("ANSWERED")
            .set("WHEN", iso_text(*appeal.answered))
            .set("BY", appeal.answerer)
            .set("ANSWER", appeal.answer);
}

/// Absent until both are judged.
std::optional<bool> replay_agrees(const Submission& attempt, const Submission& replay) {
    if (attempt.is_pending || replay.is_pending) return std::nullopt;
    return attempt.verdict == replay.verdict && attempt.score == replay.score;
}

void show_replay(const RequestContext& context, const HtmlView& view, const Submission& attempt,
                 const Submission& replay) {
    const TemplateContext fields = view.add("REPLAY");
    const auto agrees = replay_agrees(attempt, replay);
    fields.add(!agrees ? "RUNNING" : *agrees ? "AGREES" : "DIFFERS");
    const auto judged = result_for_staff(context.sql, *context.assignment, replay, context.disclosure);
    if (!judged) return;
    Submission as_attempt = replay;
    std::tie(as_attempt.arrived, as_attempt.team, as_attempt.id) =
        std::tie(attempt.arrived, attempt.team, attempt.id);
    report::ProblemSummary summary = context.task_manifest().summary;
    summary.title = context.translate("Replay");
    report::add_task_for_staff(fields, summary,
                               grade_of(context.sql, *context.assignment, *context.subject, as_attempt),
                               judged, context.translate);
}

}  // namespace

Response appeals_page(RequestContext& context) {
    const bool is_staff = context.can(Permission::mark_work);
    const HtmlView view(context, "appeals.html", context.translate("Appeals"));
    Json list = Json::array();
    std::map<AssignmentId, CourseAssignment> assignments;
    for (CourseAssignment& one : context.assignments().all(context.sql, context.course->id))
        assignments[one.id] = std::move(one);
    for (const Appeal& appeal : is_staff ? appeals_in(context.sql, context.course->id)
                                         : appeals_by(context.sql, context.course->id, context.user->id)) {
        const User student = find_user(context.sql, context.course->id, appeal.student).value();
        const CourseAssignment& assignment = assignments.at(appeal.assignment);
        const auto task = assignment.manifest->find_task(appeal.task);
        if (!task || !disclosure_to(*context.user, assignment, context.at).results ||
            (is_staff && !context.user->oversees(student)) ||
            (context.hides_before && appeal.asked < *context.hides_before))
            continue;
        list.push_back(appeal_json(appeal, student));
        show_exchange(view.add("APPEALS")
                          .set("PATH", is_staff ? path_of(appeal)
                                                : path_of(appeal.assignment, appeal.task) + "#appeals")
                          .set("WHO", is_staff ? report::describe(student.person()) : "")
                          .set("NAME", title_of(*assignment.manifest, context.language))
                          .set("PROBLEM", title_of(assignment.manifest->tasks[*task], context.language)),
                      appeal);
    }
    if (context.is_api()) return json_document({{"appeals", std::move(list)}});
    view.show_if(list.empty(), "NONE");
    return view.respond();
}

Response appeal_page(RequestContext& context) {
    const Appeal appeal = named_appeal(context);
    const auto attempt = find_submission(context.sql, appeal.attempt);
    const auto replay = find_submission(context.sql, appeal.replay);
    if (context.is_api()) {
        Json document = appeal_json(appeal, *context.subject);
        const auto judged =
            replay ? result_for_staff(context.sql, *context.assignment, *replay, context.disclosure)
                   : std::nullopt;
        document["replay"] = judged ? report::to_json(judged->result) : Json();
        document["replay_agrees"] =
            judged && replay_agrees(*attempt, *replay) ? Json(*replay_agrees(*attempt, *replay)) : Json();
        return json_document(std::move(document));
    }
    const HtmlView view(context, "appeal.html", title_of(context.task_manifest(), context.language));
    view.use("WORKSPACE");
    const Scorecard card = context.scorecard(*context.subject);
    view.set("WHO", report::describe(context.subject->person()))
        .set("WORK", path_of(appeal.assignment, appeal.student))
        .set("PATH", path_of(appeal))
        .set("TEST_POINTS", format_score(context.task_manifest().points));
    show_grade(context, view, card.grade.tasks[*context.task]);
    show_exchange(view, appeal);
    view.show_if(!appeal.answered, "OPEN");
    show_marks(context, view, *context.task, card);
    if (attempt && context.assignment->rubric_of(appeal.task) != nullptr)
        view.set_optional("REMARKING", path_of(appeal.assignment, appeal.task) + "/marking?student=" +
                                           id_text(appeal.student) + "&appeal=" + id_text(appeal.id));
    view.fill(view, "TYPED", "text", "");
    view.fill(view, "TYPED_SCORE", "score", "");
    if (!attempt) return view.respond();
    show_result(context, view, *attempt, *context.subject);
    show_submitted_files(context, view, *attempt);
    if (replay) show_replay(context, view, *attempt, *replay);
    return view.respond();
}

Response post_appeal(RequestContext& context) {
    const AppealId id = context.write([&](Sql& sql) {
        return add_appeal(sql, context.assignment_in(sql), *context.user, *context.task,
                          context.field("text", max_appeal_size), context.at);
    });
    return done(context, path_of(context.assignment->id, context.task_manifest().id) + "#appeals",
                tr("Your appeal is sent."), {{"id", id}});
}

Response post_answer(RequestContext& context) {
    const Appeal appeal = named_appeal(context);
    const std::string text = context.field("text", max_appeal_size);
    context.write([&](Sql& sql) {
        answer_appeal(sql, appeal.id, text, context.user->id);
        if (!context.field("score").empty())
            override_score(sql, context.assignment_in(sql), *context.subject, *context.task,
                           context.number("score", 0, 1e9), "appeal", *context.user);
        if (context.app.smtp)
            queue_mail(sql, *context.subject, Mail::Kind::answered_appeal, appeal.assignment);
    });
    if (!context.field("score").empty() &&
        context.scorecard(*context.subject).grade.tasks[*context.task].lateness.penalty > 0)
        context.warnings.push_back(
            tr("The attempt is late, and no penalty is taken from a score that you give."));
    if (const auto attempt = find_submission(context.sql, appeal.attempt);
        attempt && !context.field("score").empty() && holders_of(context.sql, *attempt).size() > 1)
        context.warnings.push_back(
            tr("The new score is only that of {1}. The rest of their team keep theirs.",
               context.subject->login));
    return done(context, context.course_path() + "/appeals", tr("The student can now read your answer."));
}

void show_own_appeals(const RequestContext& context, const TemplateContext& page) {
    const CourseAssignment& assignment = *context.assignment;
    std::vector<Appeal> appeals = appeals_by(context.sql, assignment.course, context.user->id);
    std::erase_if(appeals, [&](const Appeal& appeal) {
        return appeal.assignment != assignment.id || appeal.task != context.task_manifest().id ||
               !context.disclosure.results || (context.hides_before && appeal.asked < *context.hides_before);
    });
    const bool can_ask =
        takes_appeals(assignment, *context.user, context.at) && (appeals.empty() || appeals.back().answered);
    if (appeals.empty() && !can_ask) return;
    const TemplateContext fields = page.add("APPEALING");
    for (const Appeal& appeal : appeals) {
        show_exchange(fields.add("APPEALS"), appeal);
        if (appeal.answered && !appeal.is_read)
            context.write_if_room([&](Sql& sql) { mark_answer_as_read(sql, appeal.id); });
    }
    if (can_ask)
        fields.add("ASK")
            .set("UNTIL", iso_text(classroom::last_second(*assignment.settings.appeals_until)))
            .set_exact("TYPED", printable(context.raw("text")));
}

}  // namespace judge::server
