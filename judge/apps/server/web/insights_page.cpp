#include <fmt/core.h>

#include "judge/apps/server/db/insights.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/student_filter.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

using report::Json;

constexpr std::size_t max_groups_shown = 30;

/// The chart is 1,000 units wide and high.
void show_progress(const RequestContext& context, const HtmlView& view, const Insights& insights,
                   std::size_t students) {
    if (insights.started.empty()) return;
    const auto due = context.assignment->settings.window.due;
    const Instant first = insights.started.front();
    const Instant last = std::max({first + 60s, insights.started.back(),
                                   insights.solved.empty() ? first : insights.solved.back(),
                                   std::min(context.at, due ? due->utc : context.at)});
    const auto x_of = [&](Instant time) { return 1000 * (time - first) / (last - first); };
    const auto steps = [&](const std::vector<Instant>& times) {
        std::string path = "M0 1000";
        for (std::size_t index = 0; index < times.size(); ++index)
            path += fmt::format("H{}V{}", x_of(times[index]), 1000 - 1000 * (index + 1) / students);
        return path + "H1000";
    };
    const TemplateContext chart = view.add("PROGRESS");
    chart.set("FROM", iso_text(first))
        .set("TO", iso_text(last))
        .set("STARTED_PATH", steps(insights.started))
        .set("SOLVED_PATH", steps(insights.solved));
    if (due && due->utc >= first && due->utc <= last)
        chart.set_optional("DUE_X", std::to_string(x_of(due->utc)));
}

void show_group(const RequestContext& context, const TemplateContext& fields, const FailureGroup& group) {
    fields.set("VERDICT", to_string(group.pattern.verdict))
        .set("WORDS", context.translate(in_words(group.pattern.verdict)))
        .set("FAILURE", context.translate.phrase(group.pattern.description))
        .set("SIZE", group.members.size());
    for (const FailureGroup::Member& member : group.members)
        fields.add("MEMBERS")
            .set("PATH", path_of(member.attempt))
            .set("WHO", report::describe(member.student.person()));
    if (!group.smallest) return;
    const auto& transcript = group.smallest->outcome.transcript;
    fields.add("SMALLEST")
        .set("OUTPUT_OF", context.translate("Output of {1}", group.members[group.smallest_of].student.login))
        .set("INPUT", excerpt(group.smallest->input, 20))
        .set("EXPECTED", excerpt(group.smallest->expected, 20))
        .set("FOUND", excerpt(transcript ? transcript->found : "", 20));
}

Json insights_json(const Insights& insights) {
    const auto times = [](const std::vector<Instant>& all) {
        Strings texts(all.size());
        std::ranges::transform(all, texts.begin(), iso_text);
        return texts;
    };
    Json document{{"distribution", insights.distribution.counts},
                  {"unsettled", insights.unsettled},
                  {"started", times(insights.started)},
                  {"solved", times(insights.solved)},
                  {"not_started", Json::array()},
                  {"groups", Json::array()}};
    for (const User& student : insights.not_started) document["not_started"].push_back(student.login);
    for (const FailureGroup& group : insights.groups) {
        Json one{{"verdict", to_string(group.pattern.verdict)},
                 {"failure", group.pattern.description},
                 {"smallest_input", group.smallest ? Json(printable(group.smallest->input)) : Json()}};
        for (const FailureGroup::Member& member : group.members)
            one["students"].push_back({{"id", member.student.login}, {"submission", member.attempt}});
        document["groups"].push_back(std::move(one));
    }
    return document;
}

}  // namespace

Response insights_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const std::vector<TaskManifest>& tasks = assignment.manifest->tasks;
    if (tasks.empty()) throw Conflict(tr("No version of this assignment has been verified yet."));
    const auto task = context.has("problem") ? assignment.manifest->find_task(context.field("problem")) : 0;
    if (!task)
        throw BadRequest(tr("This assignment has no problem {1}.", in_quotes(context.field("problem"))));
    const std::vector<User> students = chosen_students(context);
    const Insights insights = insights_into(context.sql, assignment, *task, students, context.disclosure);
    if (context.is_api()) return json_document(insights_json(insights));

    const HtmlView view(context, "insights.html", context.translate("Insights"));
    view.use("WIDE");
    for (const TaskManifest& one : tasks)
        view.add("PROBLEMS")
            .set("ID", one.id)
            .set("NAME", title_of(one, context.language))
            .show_if(&one == &tasks[*task], "CHOSEN");
    show_section_choices(context, view);
    view.set("STUDENTS", students.size())
        .set("STARTED", insights.started.size())
        .set("SOLVED", insights.solved.size())
        .set("NOT_STARTED", insights.not_started.size())
        .set_optional("UNSETTLED", insights.unsettled > 0 ? std::to_string(insights.unsettled) : "")
        .show_if(insights.groups.empty(), "NO_GROUPS");
    insights.distribution.show(view);
    show_progress(context, view, insights, students.size());
    for (const User& student : insights.not_started)
        view.add("ABSENT")
            .set("PATH", path_of(assignment.id, student.id))
            .set("WHO", report::describe(student.person()));
    for (const FailureGroup& group :
         std::span(insights.groups).first(std::min(insights.groups.size(), max_groups_shown)))
        show_group(context, view.add("GROUPS"), group);
    if (insights.groups.size() > max_groups_shown)
        view.set_optional("MORE", context.translate("There are {1} more groups, none larger than these.",
                                                    insights.groups.size() - max_groups_shown));
    return view.respond();
}

}  // namespace judge::server
