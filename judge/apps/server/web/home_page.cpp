#include <algorithm>

#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/problem_sources.hpp"

namespace judge::server {
namespace {

/// An open assignment in which a student can still earn points.
struct Unfinished {
    const CourseAssignment* assignment;
    Scorecard card;
    std::vector<std::size_t> tasks;
    /// The next time that matters: when it is due, or once that has passed, when it closes.
    Instant deadline = Instant::max();
};

Unfinished unfinished_in(const RequestContext& context, const CourseAssignment& assignment, Scorecard card) {
    Unfinished left{&assignment, std::move(card)};
    const int limit = assignment.settings.attempts;
    for (std::size_t task = 0; task < left.card.tasks.size(); ++task) {
        const TaskGrade& grade = left.card.grade.tasks[task];
        const auto used = std::ssize(left.card.tasks[task].attempts);
        const StudentDeadlines times = assignment.deadlines_for(*context.user, task);
        const bool lacks_points = used == 0 || (grade.score && grade.earned < grade.points_for_tests());
        if (!lacks_points || !times.is_open(context.at) || (limit > 0 && used >= limit)) continue;
        left.tasks.push_back(task);
        const auto next = times.due >= context.at ? times.due : times.closes;
        left.deadline = std::min(left.deadline, next.value_or(Instant::max()));
    }
    return left;
}

void show_unfinished(const RequestContext& context, const HtmlView& view, std::vector<Unfinished> all) {
    std::erase_if(all, [](const Unfinished& one) { return one.tasks.empty(); });
    if (all.empty()) return;
    std::ranges::stable_sort(all, {}, &Unfinished::deadline);
    const TemplateContext list = view.add("TO_DO");
    for (const Unfinished& one : all) {
        const CourseAssignment& assignment = *one.assignment;
        const TemplateContext fields =
            list.add("OPEN").set("NAME", title_of(*assignment.manifest, context.language));
        fields.show_if(&one == all.data() && one.deadline != Instant::max(), "NEXT");
        show_deadlines(context, fields, assignment.deadlines_for(*context.user));
        for (const std::size_t index : one.tasks) {
            const TaskManifest& task = assignment.manifest->tasks[index];
            show_grade(context,
                       fields.add("PROBLEMS")
                           .set("NAME", title_of(task, context.language))
                           .set("PATH", path_of(assignment.id, task.id)),
                       one.card.grade.tasks[index]);
        }
    }
}

}  // namespace

Response home_page(RequestContext& context) {
    const HtmlView view(context, "home.html", context.translate("Assignments"));
    const std::vector<CourseAssignment> assignments =
        context.assignments().all(context.sql, context.course->id);
    std::vector<Unfinished> unfinished;
    bool has_any = false;
    for (const CourseAssignment& assignment : assignments) {
        const Disclosure disclosure = disclosure_to(*context.user, assignment, context.at);
        if (!disclosure.assignment) continue;
        has_any = true;
        const TemplateContext row =
            view.add("ASSIGNMENTS").set("NAME", title_of(*assignment.manifest, context.language));
        const char* staff_page =
            assignment.settings.is_published && assignment.is_ready() ? "/grid" : "/settings";
        row.set("PATH", path_of(assignment.id) + (context.can(Permission::review_work) ? staff_page : ""));
        row.set_optional("DRAFT", !assignment.is_ready()             ? context.translate("not verified")
                                  : assignment.settings.is_published ? ""
                                                                     : context.translate("not published"));
        show_deadlines(context, row, assignment.deadlines_for(*context.user));
        if (!context.user->is_student()) continue;
        Scorecard card = disclosed_scorecard(context.sql, assignment, *context.user, disclosure);
        show_total(row.add("SCORED"), card.grade);
        unfinished.push_back(unfinished_in(context, assignment, std::move(card)));
    }
    if (!context.course->is_archived) show_unfinished(context, view, std::move(unfinished));
    view.show_if(!has_any, "NONE").set("TYPED_TITLE", context.raw("title"));
    if (context.can(Permission::manage_assignments)) show_problem_sources(context, view);
    return view.respond();
}

}  // namespace judge::server
