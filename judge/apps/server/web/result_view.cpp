#include "judge/apps/server/web/result_view.hpp"

#include <fmt/core.h>

#include "judge/apps/server/db/queue.hpp"

namespace judge::server {
namespace {

void show_place(const Visit& visit, const report::Fields& fields, const Submission& submission,
                const Place& place) {
    const auto progress = visit.site.backstage.progress_of(place.job);
    std::string words = submission.verdict ? "Waiting to be judged again."
                                           : fmt::format("Waiting: number {} in the queue.", place.ahead + 1);
    if (place.state == JobState::running)
        words = progress ? fmt::format("Judging: {} of {} tests done.", progress->done, progress->total)
                         : "Judging…";
    if (place.is_search) words = "Looking for the smallest input on which the program fails…";
    // The place in the queue is polled less often the further back it is.
    fields.add("LIVE").set("PAUSE",
                           place.is_search ? 2000 : std::min<std::int64_t>(5000, 700 + 20 * place.ahead));
    fields.set_optional("WAITING", visit.say(words));
    if (progress && !place.is_search)
        fields.add("PROGRESS").set("DONE", progress->done).set("TOTAL", progress->total);
}

void show_own_run(const Visit& visit, const report::Fields& fields, const Result& result) {
    const TestResult& run = result.tests[0];
    const report::Fields section = fields.add("RUN");
    report::add_warnings(section, result, visit.say);
    section.set("KIND", to_string(run.verdict))
        .set("STANDING", visit.say(run.verdict == Verdict::AC ? "finished" : in_words(run.verdict)))
        .set("USAGE", fmt::format("{} ms, {} MiB", whole_milliseconds(run.time), run.memory.mib()))
        .set("REMARK", visit.say(run.discreet_message))
        .set("OUTPUT_HEADING",
             visit.say(visit.task_outline().is_function() ? "What it returned" : "Your output"))
        .set("OUTPUT", run.transcript->found)
        .set_optional("PRINTED", run.transcript->printed)
        .set_optional("ERRORS", run.transcript->errors);
}

/// The attempt's own score is not the grade if another counts, or if that was changed by hand.
void show_problems_grade(const Visit& visit, const report::Fields& fields, const Submission& attempt,
                         const User& owner) {
    const Scorecard card = visit.scorecard(owner);
    const classroom::TaskGrade& grade = card.grade.tasks[*visit.task];
    const report::Fields section = fields.add("GRADE");
    show_grade(visit, section, grade);
    if (card.tasks[*visit.task].counted->id != attempt.id && !card.tasks[*visit.task].override)
        section.set_optional("REMARK", visit.say("Another attempt counts."));
    for (const classroom::AppliedAdjustment& adjustment : grade.adjustments)
        section.set_optional("REMARK", visit.say.adjustment(adjustment));
    for (const std::string& flag : card.grade.flags) {
        if (flag.starts_with(grade.problem + ": ")) section.set_optional("REMARK", flag);
    }
}

}  // namespace

void show_result(const Visit& visit, const report::Fields& page, const Submission& submission,
                 const User& owner) {
    const report::Fields fields = page.include("RESULT", "result.html");
    if (submission.is_attempt() && !visit.may.results) {
        fields.set_optional("WAITING", visit.say("Received. Results are shown when the exam has ended."));
        return;
    }
    if (const auto place = place_of(visit.sql, submission.id)) show_place(visit, fields, submission, *place);
    if (submission.is_attempt()) show_problems_grade(visit, fields, submission, owner);
    auto work = disclosed_work(visit.sql, *visit.posting, submission, visit.may);
    if (!work) return;
    if (submission.kind == JobKind::own_input && !work->result.tests.empty())
        return show_own_run(visit, fields, work->result);

    work->sources.files.clear();  // the page has them already
    report::ProblemFace face = visit.task_outline().face;
    face.title = visit.say(submission.is_attempt() ? "Result" : "Your try");
    const classroom::TaskGrade tried{.verdict = work->result.verdict, .earned = 0, .score = 0};
    report::add_task(
        fields, face,
        submission.is_attempt() ? disclosed_grade(*visit.posting, owner, submission, visit.may) : tried, work,
        submission.is_attempt() ? visit.may.audience() : report::Audience::student, visit.say);
    if (!visit.user->is_staff() && !work->texts.empty()) fields.add("LEGEND");
}

void show_history(const Visit& visit, const report::Fields& page, const TaskScorecard& card,
                  const User& owner) {
    const report::Fields fields = page.include("HISTORY", "history.html");
    std::optional<report::Fields> table;
    bool has_hidden = false;
    for (std::size_t number = card.attempts.size(); number > 0; --number) {
        const Submission& attempt = card.attempts[number - 1];
        has_hidden |= visit.hides(attempt);
        if (visit.hides(attempt)) continue;
        if (!table) table = fields.add("TABLE");
        const classroom::TaskGrade grade = disclosed_grade(*visit.posting, owner, attempt, visit.may);
        const report::Fields row = table->add("ROWS")
                                       .set("NUMBER", number)
                                       .set("PATH", path_of(attempt.id))
                                       .set("ARRIVED", iso_text(attempt.arrived));
        show_grade(visit, row, grade);
        row.show_if(grade.lateness.days > 0, "LATE")
            .show_if(card.counted && card.counted->id == attempt.id && !card.override, "COUNTS")
            .show_if(!disclosed_comments(visit.sql, attempt.id, visit.may).empty(), "COMMENTED");
    }
    fields.show_if(card.attempts.empty(), "NONE")
        .set_optional("HIDDEN", has_hidden ? visit.say(visit.why_hidden) : "");
}

}  // namespace judge::server
