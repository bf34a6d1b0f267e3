#include <algorithm>

#include "judge/apps/server/db/marking.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

// An assignment's rubrics, and how far the marking has got.

namespace judge::server {
namespace {

using report::Json;

Rubric rubric_in(const CourseAssignment& assignment, const std::string& task) {
    return assignment.rubrics.contains(task) ? assignment.rubrics.at(task) : Rubric();
}

std::vector<User> possible_markers(const RequestContext& context) {
    std::vector<User> staff = all_users(context.sql, context.course->id);
    std::erase_if(staff,
                  [](const User& user) { return !user.is_active || !can(user, Permission::mark_work); });
    return staff;
}

Json rubric_json(const std::string& task, const Rubric& rubric) {
    Json json{{"problem", task},
              {"points", report::score_json(rubric.points)},
              {"starts_full", rubric.starts_full},
              {"items", Json::array()}};
    for (const RubricItem& item : rubric.items)
        json["items"].push_back(
            {{"id", item.id}, {"text", item.text}, {"points", report::score_json(item.points)}});
    return json;
}

void show_marking_progress(const RequestContext& context, const TemplateContext& fields, std::size_t task) {
    const std::vector<MarkingItem> queue = marking_queue(context.sql, *context.assignment, task);
    const std::vector<MarkingItem> own = share_of(*context.user, queue);
    const TemplateContext progress = fields.add("MARKED");
    progress.set("DONE", std::ranges::count_if(queue, &MarkingItem::is_done))
        .set("ALL", queue.size())
        .set("OWN_DONE", std::ranges::count_if(own, &MarkingItem::is_done))
        .set("OWN", own.size());
    for (const User& marker : possible_markers(context)) {
        const auto left = std::ranges::count_if(
            queue, [&](const MarkingItem& item) { return item.marker == marker.id && !item.is_done(); });
        progress.add("MARKERS")
            .set("LOGIN", marker.login)
            .set("WHO", report::describe(marker.person()))
            .set_optional("LEFT", left > 0 ? context.translate("{1} to do", left) : "")
            .show_if(contains(queue, marker.id, &MarkingItem::marker), "CHOSEN");
    }
}

Response edit_rubric(RequestContext& context, const std::function<void(Rubric&)>& edit) {
    const std::string& task = context.task_manifest().id;
    RubricItemId newest{};
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        Rubric rubric = rubric_in(assignment, task);
        edit(rubric);
        const bool moves_scores = change_rubric(sql, assignment, task, rubric, context.user->id);
        const Rubric stored = rubrics_of(sql, assignment.id)[task];
        if (!stored.items.empty()) newest = stored.items.back().id;
        return moves_scores;
    });
    if (preview) return std::move(*preview);
    const bool has_added = context.request.path.ends_with("/items");
    return done(context, path_of(context.assignment->id) + "/marking", tr("The rubric is saved."),
                has_added ? JsonFields{{"id", newest}} : JsonFields());
}

}  // namespace

Response rubrics_page(RequestContext& context) {
    const CourseAssignment& assignment = *context.assignment;
    const std::vector<TaskManifest>& tasks = assignment.manifest->tasks;
    if (context.is_api()) {
        Json document{{"released", assignment.settings.releases_marks}, {"rubrics", Json::array()}};
        for (const TaskManifest& task : tasks)
            document["rubrics"].push_back(rubric_json(task.id, rubric_in(assignment, task.id)));
        return json_document(std::move(document));
    }
    const HtmlView view(context, "rubrics.html", context.translate("Marking"));
    view.add(assignment.settings.releases_marks ? "RELEASED" : "UNRELEASED");
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const Rubric rubric = rubric_in(assignment, tasks[index].id);
        const TemplateContext fields = view.add("PROBLEMS");
        fields.set("NAME", title_of(tasks[index], context.language))
            .set("PATH", path_of(assignment.id, tasks[index].id))
            .set("TEST_POINTS", format_score(tasks[index].points))
            .set("POINTS", format_score(rubric.points))
            .show_if(context.can(Permission::manage_assignments), "EDITABLE")
            .show_if(rubric.starts_full, "STARTS_FULL");
        for (const RubricItem& item : rubric.items)
            fields.add("ITEMS")
                .set("ID", id_text(item.id))
                .set("TEXT", item.text)
                .set("ITEM_POINTS", format_score(item.points));
        if (context.task == index && context.parameter.empty()) view.fill(fields, "TYPED", "text", "");
        if (rubric.points > 0) show_marking_progress(context, fields, index);
    }
    return view.respond();
}

Response save_rubric(RequestContext& context) {
    return edit_rubric(context, [&](Rubric& rubric) {
        if (context.has("points")) rubric.points = context.number("points", 0, 1e6);
        if (context.has("starts_full")) rubric.starts_full = context.flag("starts_full");
    });
}

Response save_rubric_item(RequestContext& context) {
    return edit_rubric(context, [&](Rubric& rubric) {
        const bool is_new = context.parameter.empty();
        const RubricItemId id{parse_integer(context.parameter).value_or(0)};
        if (is_new) rubric.items.emplace_back();
        const auto item = std::ranges::find(rubric.items, id, &RubricItem::id);
        if (item == rubric.items.end()) throw Conflict(tr("The rubric has no such item."));
        if (context.flag("remove")) return void(rubric.items.erase(item));
        if (context.has("text")) item->text = context.field("text", 1000);
        if (context.has("points") || is_new) item->points = context.number("points", -1e6, 1e6);
        if (item->text.empty()) throw BadRequest(tr("Say what the item is for."));
    });
}

Response share_marking(RequestContext& context) {
    const std::vector<User> staff = possible_markers(context);
    std::vector<User> markers;
    for (const std::string& login : context.list("markers")) {
        const auto found = std::ranges::find(staff, login, &User::login);
        if (found == staff.end())
            throw BadRequest(tr("{1} is not on this course's staff.", in_quotes(login)));
        markers.push_back(*found);
    }
    context.write([&](Sql& sql) {
        share_out(sql, context.assignment_in(sql), *context.task, markers, context.user->id);
    });
    return done(context, path_of(context.assignment->id) + "/marking", tr("The work is shared out."));
}

}  // namespace judge::server
