#include "judge/apps/server/web/student_filter.hpp"

#include "judge/apps/server/db/sections.hpp"

namespace judge::server {

std::vector<User> chosen_students(const RequestContext& context) {
    std::vector<User> students = students_of(context.sql, *context.user);
    const std::string section = context.field("section");
    const std::string query = lower_case(context.field("find"));
    std::erase_if(students, [&](const User& student) {
        return (!section.empty() && student.section() != section) ||
               !contains(lower_case(student.login + " " + student.name), query);
    });
    return students;
}

void show_section_choices(const RequestContext& context, const TemplateContext& page) {
    for (const std::string& name : occupied_sections(context.sql, context.course->id)) {
        if (!name.empty() && context.user->oversees({.sections = {name}, .course = context.course->id}))
            page.add("SECTIONS").set("NAME", name).show_if(name == context.field("section"), "CHOSEN");
    }
}

}  // namespace judge::server
