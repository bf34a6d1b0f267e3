#include "judge/apps/server/web/handlers.hpp"

#include <fmt/core.h>

#include "judge/apps/server/db/queue.hpp"

namespace judge::server {
namespace {

UserMessage queue_status(const Submission& submission, const QueuePosition& place,
                         std::optional<Progress> progress) {
    if (place.is_search) return tr("Looking for the smallest input on which the program fails…");
    if (place.state == JobState::running)
        return progress ? tr("Judging: {1} of {2} tests done.", progress->done, progress->total)
                        : tr("Judging…");
    return submission.verdict ? tr("Waiting to be judged again.")
                              : tr("Waiting: number {1} in the queue.", place.ahead + 1);
}

void show_queue_position(const RequestContext& context, const TemplateContext& fields,
                         const Submission& submission, const QueuePosition& place) {
    const auto progress = context.app.progress_of(place.job);
    // The further back in the queue, the less often the page polls.
    fields.add("LIVE").set("PAUSE",
                           place.is_search ? 2000 : std::min<std::int64_t>(5000, 700 + 20 * place.ahead));
    fields.set_optional("WAITING", context.translate(queue_status(submission, place, progress)));
    if (progress && !place.is_search)
        fields.add("PROGRESS").set("DONE", progress->done).set("TOTAL", progress->total);
}

/// No other answer is ever shown for a student's own input: it would help in an exam.
bool show_known_answer(const RequestContext& context, const TemplateContext& fields, const Submission& run,
                       const std::string& output) {
    const std::vector<Submission> attempts = context.scorecard(*context.user).tasks[*context.task].attempts;
    const auto smallest = attempts.empty() ? std::nullopt : runnable_smallest(context, attempts.back());
    if (!smallest || smallest->input != upload_of(context.sql, run.id).input) return false;
    report::add_compared_outputs(fields, context.task_manifest().summary, smallest->expected, output,
                                 context.translate);
    return true;
}

void show_own_run(const RequestContext& context, const TemplateContext& fields, const Submission& submission,
                  const Result& result) {
    const TestResult& run = result.tests[0];
    const bool is_function = context.task_manifest().is_function();
    const TemplateContext section = fields.add("RUN");
    report::add_warnings(section, result, context.translate);
    // That it finished must not look as if it were right.
    const bool has_answer = show_known_answer(context, section, submission, run.transcript->found);
    section.show_if(!has_answer, "ALONE");
    section.set("KIND", has_answer && run.verdict == Verdict::AC ? "missing" : to_string(run.verdict))
        .set("STATUS", context.translate(run.verdict == Verdict::AC ? tr("finished") : in_words(run.verdict)))
        .set("USAGE", fmt::format("{} ms, {} MiB", whole_milliseconds(run.time), run.memory.mib()))
        .set("REMARK", context.translate(run.public_message))
        .set("OUTPUT_HEADING", context.translate(is_function ? tr("What it returned") : tr("Your output")))
        .set("OUTPUT", run.transcript->found)
        .set_optional("PRINTED", run.transcript->printed)
        .set_optional("ERRORS", run.transcript->errors);
}

/// The attempt's own score is not the grade if another counts, or if that was changed by hand.
void show_problems_grade(const RequestContext& context, const TemplateContext& fields,
                         const Submission& attempt, const User& owner) {
    const Scorecard card = context.scorecard(owner);
    const TaskGrade& grade = card.grade.tasks[*context.task];
    const TemplateContext section = fields.add("GRADE");
    show_grade(context, section, grade);
    if (card.tasks[*context.task].counted->id != attempt.id && !card.tasks[*context.task].override)
        section.set_optional("REMARK", context.translate("Another attempt counts."));
    for (const classroom::AppliedAdjustment& adjustment : grade.adjustments)
        section.set_optional("REMARK", context.translate.adjustment(adjustment));
    for (const std::string& flag : card.grade.flags) {
        if (flag.starts_with(grade.problem + ": "))
            section.set_optional("REMARK", context.translate.phrase(flag));
    }
}

}  // namespace

std::optional<authoring::Counterexample> runnable_smallest(const RequestContext& context,
                                                           const Submission& attempt) {
    const TaskManifest& task = context.task_manifest();
    if (!task.runs_own_input || !attempt.is_attempt() ||
        !contains(holders_of(context.sql, attempt), context.user->id) ||
        attempt.assignment != context.assignment->id || attempt.task != task.id || context.hides(attempt))
        return std::nullopt;
    const auto shown = result_for_student(context.sql, *context.assignment, attempt, context.disclosure);
    if (!shown || !(*shown)->smallest) return std::nullopt;
    const auto& found = (*shown)->smallest->found;
    return found && found->input.size() <= authoring::max_kept_of_smallest ? found : std::nullopt;
}

void show_result(const RequestContext& context, const TemplateContext& page, const Submission& submission,
                 const User& owner) {
    const TemplateContext fields = page.include("RESULT", "result.html");
    if (submission.is_attempt() && !context.disclosure.results) {
        fields.set_optional("WAITING",
                            context.translate("Received. Results are shown when the exam has ended."));
        return;
    }
    if (const auto place = queue_position_of(context.sql, submission.id))
        show_queue_position(context, fields, submission, *place);
    if (submission.is_attempt()) show_problems_grade(context, fields, submission, owner);
    if (runnable_smallest(context, submission)) {
        fields.add("SMALLEST")
            .set("ID", id_text(submission.id))
            .set("PROBLEM", path_of(submission.assignment, submission.task))
            .set("CSRF", context.form_token())
            .add(context.submission ? "BY_ITSELF" : "IN_WORKSPACE");
    }
    report::ProblemSummary summary = context.task_manifest().summary;
    summary.title = context.translate(submission.is_attempt() ? tr("Result") : tr("Your try"));
    const TaskGrade grade =
        submission.is_attempt()
            ? disclosed_grade(context.sql, *context.assignment, owner, submission, context.disclosure)
            : TaskGrade{.verdict = submission.verdict, .earned = 0, .score = 0};
    if (submission.is_attempt() && context.disclosure.staff_notes) {
        if (const auto judged =
                result_for_staff(context.sql, *context.assignment, submission, context.disclosure))
            report::add_task_for_staff(fields, summary, grade, judged, context.translate);
        return;
    }
    const auto shown = result_for_student(context.sql, *context.assignment, submission, context.disclosure);
    if (!shown) return;
    if (submission.kind == JobKind::own_input && !(*shown)->result.tests.empty())
        return show_own_run(context, fields, submission, (*shown)->result);
    report::add_task(fields, summary, grade, shown, context.translate);
    if (!context.can(Permission::review_work) && !(*shown)->texts.empty()) fields.add("LEGEND");
}

void show_history(const RequestContext& context, const TemplateContext& page, const TaskScorecard& card,
                  const User& owner) {
    const TemplateContext fields = page.include("HISTORY", "history.html");
    std::optional<TemplateContext> table;
    bool has_hidden = false;
    for (std::size_t number = card.attempts.size(); number > 0; --number) {
        const Submission& attempt = card.attempts[number - 1];
        has_hidden |= context.hides(attempt);
        if (context.hides(attempt)) continue;
        if (!table) table = fields.add("TABLE");
        const TaskGrade grade =
            disclosed_grade(context.sql, *context.assignment, owner, attempt, context.disclosure);
        const TemplateContext row = table->add("ROWS")
                                        .set("NUMBER", number)
                                        .set("PATH", path_of(attempt.id))
                                        .set("ARRIVED", iso_text(attempt.arrived));
        show_grade(context, row, grade);
        if (owner.id == context.user->id && !context.task_manifest().is_output_only)
            row.add("OWN")
                .set("ID", id_text(attempt.id))
                .set("PROBLEM", path_of(attempt.assignment, attempt.task));
        row.show_if(number > 1, "HAS_EARLIER")
            .show_if(grade.lateness.days > 0, "LATE")
            .show_if(card.counted && card.counted->id == attempt.id && !card.override, "COUNTS")
            .show_if(!disclosed_comments(context.sql, attempt.id, context.disclosure).empty(), "COMMENTED");
    }
    fields.show_if(card.attempts.empty(), "NONE")
        .set_optional("HIDDEN", has_hidden ? context.translate(context.why_hidden) : "");
}

}  // namespace judge::server
