#include "judge/apps/server/db/courses.hpp"

#include "judge/apps/server/db/log.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

const std::string select_courses = "SELECT id, title, is_archived, late_days FROM courses ";

Course course_in(const Row& row) {
    return {row[0].whole<CourseId>(), row[1].text(), row[2].whole<bool>(), row[3].whole<int>()};
}

Description describe(const Course& course) {
    return {{"title", course.title},
            {"archived", course.is_archived ? "yes" : "no"},
            {"late days", std::to_string(course.late_days)}};
}

Description describe(const std::vector<Category>& categories) {
    Description all;
    for (const Category& one : categories) {
        const std::string name = one.name.empty() ? "other assignments" : one.name;
        all.emplace_back("weight of " + name, format_score(one.weight));
        all.emplace_back("scores dropped in " + name, one.drops > 0 ? std::to_string(one.drops) : "");
    }
    return all;
}

void change_categories(Sql& sql, CourseId course, UserId author, const std::function<void()>& change) {
    const Description before = describe(categories_of(sql, course));
    change();
    log_each(sql, {.author = author, .course = course},
             differences(before, describe(categories_of(sql, course))));
}

}  // namespace

std::optional<Course> find_course(Sql& sql, CourseId id) {
    const auto row = sql.first(select_courses + "WHERE id = ?", id);
    return row ? std::optional(course_in(*row)) : std::nullopt;
}

CourseId course_of(Sql& sql, AssignmentId assignment) {
    return sql.integer<CourseId>("SELECT course FROM assignments WHERE id = ?", assignment);
}

std::vector<Course> all_courses(Sql& sql) {
    std::vector<Course> courses;
    for (const Row& row : sql.all(select_courses + "ORDER BY id DESC")) courses.push_back(course_in(row));
    return courses;
}

CourseId add_course(Sql& sql, const Course& course, const User& author) {
    if (course.title.empty()) throw BadRequest(tr("Give the course a title."));
    User teacher = find_account(sql, author.id).value();
    teacher.role = Role::teacher;
    teacher.is_active = true;
    teacher.course =
        sql.integer<CourseId>("INSERT INTO courses (title, late_days) VALUES (?, ?) RETURNING id",
                              printable_line(course.title), course.late_days);
    save_user(sql, teacher);
    log_change(sql, {.author = author.id, .text = "made the course", .course = teacher.course});
    return teacher.course;
}

void change_course(Sql& sql, const Course& course, UserId author) {
    const Course was = find_course(sql, course.id).value();
    sql.run("UPDATE courses SET title = ?, is_archived = ?, late_days = ? WHERE id = ?",
            printable_line(course.title), course.is_archived, course.late_days, course.id);
    log_each(sql, {.author = author, .course = course.id}, differences(describe(was), describe(course)));
}

void throw_archived() { throw Forbidden(tr("This course is archived, so nothing in it can be changed.")); }

std::vector<Category> categories_of(Sql& sql, CourseId course) {
    std::vector<Category> categories;
    for (const Row& row :
         sql.all("SELECT name, weight, drops FROM categories WHERE course = ? ORDER BY name", course))
        categories.push_back({row[0].text(), *row[1].real(), row[2].whole<int>()});
    if (!contains(categories, "", &Category::name))
        categories.insert(categories.begin(), {"", categories.empty() ? 100.0 : 0.0});
    return categories;
}

void save_category(Sql& sql, CourseId course, const Category& category, UserId author) {
    change_categories(sql, course, author, [&] {
        sql.run("REPLACE INTO categories VALUES (?, ?, ?, ?)", course, category.name, category.weight,
                category.drops);
    });
}

void remove_category(Sql& sql, CourseId course, const std::string& name, UserId author) {
    change_categories(sql, course, author,
                      [&] { sql.run("DELETE FROM categories WHERE course = ? AND name = ?", course, name); });
}

}  // namespace judge::server
