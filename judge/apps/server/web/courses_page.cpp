#include <algorithm>

#include "judge/apps/server/web/auth.hpp"
#include "judge/apps/server/web/handlers.hpp"

// A person's list of courses.

namespace judge::server {
namespace {

struct OwnCourse {
    Course course;
    User member;
};

/// Newest first.
std::vector<OwnCourse> own_courses(const RequestContext& context) {
    std::vector<OwnCourse> courses;
    for (const User& member : context.memberships)
        courses.push_back({find_course(context.sql, member.course).value(), member});
    std::ranges::reverse(courses);
    return courses;
}

std::vector<CourseId> current_courses(Sql& sql, const std::vector<User>& memberships) {
    std::vector<CourseId> ids;
    for (const User& member : memberships) {
        if (member.is_active && !find_course(sql, member.course).value().is_archived)
            ids.push_back(member.course);
    }
    return ids;
}

}  // namespace

bool can_add_course(const RequestContext& context) {
    return context.credential->course == CourseId{} &&
           (context.user->is_admin || std::ranges::any_of(context.memberships, [](const User& member) {
                return can(member, Permission::manage_course);
            }));
}

std::string start_path_of(Sql& sql, UserId user) {
    return current_courses(sql, memberships_of(sql, user)).size() > 1 ? "/courses" : "/";
}

Response start_page(RequestContext& context) {
    const std::vector<CourseId> current = current_courses(context.sql, context.memberships);
    if (!contains(current, first_course))
        return done(context, current.size() == 1 ? "/courses/" + id_text(current[0]) : "/courses");
    enter_course(context, first_course);
    return home_page(context);
}

report::Json courses_json(const RequestContext& context) {
    report::Json list = report::Json::array();
    for (const auto& [course, member] : own_courses(context))
        list.push_back({{"id", course.id},
                        {"title", course.name().english()},
                        {"archived", course.is_archived},
                        {"late_days", course.late_days},
                        {"role", to_string(member.role)},
                        {"sections", member.sections}});
    return list;
}

Response courses_page(RequestContext& context) {
    if (context.is_api()) return json_document({{"courses", courses_json(context)}});
    const HtmlView view(context, "courses.html", context.translate("Courses"));
    std::vector<OwnCourse> courses = own_courses(context);
    std::ranges::stable_sort(courses, {}, [](const OwnCourse& one) { return one.course.is_archived; });
    for (const auto& [course, member] : courses)
        view.add("COURSES")
            .set("ID", id_text(course.id))
            .set("NAME", context.translate(course.name()))
            .set("ROLE", context.translate(in_words(member.role)))
            .show_if(course.is_archived, "IS_ARCHIVED");
    view.show_if(courses.empty(), "NONE").show_if(can_add_course(context), "CAN_ADD");
    return view.respond();
}

Response create_course(RequestContext& context) {
    if (!can_add_course(context)) throw Forbidden(tr("You may not do this."));
    const CourseId id = context.write(
        [&](Sql& sql) { return add_course(sql, {.title = context.field("title", 200)}, *context.user); });
    return done(context, "/courses/" + id_text(id), {}, {{"id", id}});
}

}  // namespace judge::server
