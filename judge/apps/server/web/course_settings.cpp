#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/course_copy.hpp"
#include "judge/apps/server/db/course_transfer.hpp"
#include "judge/apps/server/web/edit.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

FormValues course_values(const Course& course) {
    return {{"title", course.title},
            {"late_days", std::to_string(course.late_days)},
            {"archived", course.is_archived ? "1" : "0"}};
}

}  // namespace

Response course_settings_page(RequestContext& context) {
    const Course& course = *context.course;
    const std::vector<Category> categories = categories_of(context.sql, course.id);
    const Edit edit(context, course_values(course));
    if (context.is_api()) {
        report::Json document{{"id", course.id},
                              {"title", course.title},
                              {"archived", course.is_archived},
                              {"late_days", course.late_days},
                              {"revision", edit.revision()}};
        for (const Category& one : categories)
            document["categories"].push_back(
                {{"name", one.name}, {"weight", report::score_json(one.weight)}, {"drop", one.drops}});
        return json_document(std::move(document));
    }
    const HtmlView view(context, "course-settings.html", context.translate("Course settings"));
    view.set("REVISION", edit.revision())
        .set("NAME", edit.shown("title"))
        .set("LATE_DAYS", edit.shown("late_days"))
        .show_if(edit.shown("archived") == "1", "IS_ARCHIVED");
    for (const Category& one : categories)
        view.add("CATEGORIES")
            .set("NAME", one.name)
            .set("LABEL", one.name.empty() ? context.translate("Assignments with no category") : one.name)
            .set("WEIGHT", format_score(one.weight))
            .set("DROP", static_cast<std::size_t>(one.drops))
            .show_if(!one.name.empty(), "NAMED");
    return view.respond();
}

Response save_course(RequestContext& context) {
    auto preview = write_or_preview(context, [&](Sql& sql) {
        const Course was = find_course(sql, context.course->id).value();
        const Edit edit(context, course_values(was));
        edit.require_no_conflict();
        Course course = was;
        if (edit.changes("title")) course.title = context.field("title", 200);
        if (edit.changes("archived")) course.is_archived = context.flag("archived");
        if (edit.changes("late_days")) course.late_days = static_cast<int>(context.count("late_days", 365));
        if (course.late_days != was.late_days && was.is_archived && course.is_archived) throw_archived();
        const std::vector<CourseAssignment> before = context.assignments().all(sql, course.id);
        for (const CourseAssignment& assignment : before)
            assignment.in_its_course(sql);  // as it is before the change
        change_course(sql, course, context.user->id);
        if (course.late_days == was.late_days) return false;
        const std::vector<CourseAssignment> after = context.assignments().all(sql, course.id);
        for (std::size_t index = 0; index < after.size(); ++index)
            log_score_changes(sql, before[index], after[index], context.user->id);
        return true;
    });
    return preview ? std::move(*preview)
                   : done(context, context.course_path() + "/settings", tr("The settings are saved."));
}

Response change_category(RequestContext& context) {
    const std::string name = context.field("name", 200);
    context.write([&](Sql& sql) {
        if (context.flag("remove")) return remove_category(sql, context.course->id, name, context.user->id);
        const std::vector<Category> categories = categories_of(sql, context.course->id);
        const auto known = std::ranges::find(categories, name, &Category::name);
        Category category = known != categories.end() ? *known : Category{name};
        if (context.has("weight") || known == categories.end())
            category.weight = context.number("weight", 0, 1e6);
        if (context.has("drop")) category.drops = static_cast<int>(context.count("drop", 1000));
        save_category(sql, context.course->id, category, context.user->id);
    });
    return done(context, context.course_path() + "/settings", tr("The settings are saved."));
}

Response copy_to_new_term(RequestContext& context) {
    if (!can_add_course(context)) throw Forbidden(tr("You may not do this."));
    const std::chrono::days shift(static_cast<int>(context.number("days", -36'600, 36'600)));
    const CourseId id = context.write([&](Sql& sql) {
        return copy_course(sql, context.assignments(), *context.course, context.field("new_title", 200),
                           shift, *context.user);
    });
    for (const CourseAssignment& assignment : context.assignments().all(context.sql, context.course->id)) {
        if (const Manifest& stated = *assignment.manifest;
            !stated.extensions.empty() || !stated.adjustments.empty())
            context.warnings.push_back(
                tr("The file of {1} names students in 'extensions' or 'adjustments'. Remove those before you "
                   "publish a new version.",
                   stated.title));
    }
    return done(context, "/courses/" + id_text(id),
                tr("The course is copied. Check each assignment's times, and publish it."), {{"id", id}});
}

Response exported_course(RequestContext& context) {
    const os::TemporaryFolder work(context.executor().sandbox().private_folder() + "/export-");
    os::Fd file = context.executor().store().spool_file();
    export_course(context.app.data, context.course->id, work.path(), file);
    return download("course-" + id_text(context.course->id) + ".zip", "application/zip", "", std::move(file));
}

}  // namespace judge::server
