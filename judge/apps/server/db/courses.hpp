#pragma once

#include "judge/apps/server/db/users.hpp"

namespace judge::server {

struct Course {
    CourseId id{};
    /// Empty for the first course, until a teacher names it.
    std::string title;
    /// Nothing in it can be changed.
    bool is_archived = false;
    /// Each student's budget for the term.
    int late_days = 0;

    UserMessage name() const { return title.empty() ? tr("First course") : UserMessage(title); }
};

/// Assignments that together have one weight in the term's total.
struct Category {
    /// Empty for the assignments that name none.
    std::string name;
    double weight = 0;
    /// How many of each student's lowest scores are left out.
    int drops = 0;
};

std::optional<Course> find_course(Sql& sql, CourseId id);
/// None if there is no such assignment.
CourseId course_of(Sql& sql, AssignmentId assignment);
/// Newest first.
std::vector<Course> all_courses(Sql& sql);
/// `author` becomes its teacher. Throws an HttpError if the title is empty.
CourseId add_course(Sql& sql, const Course& course, const User& author);
/// Logs what differs.
void change_course(Sql& sql, const Course& course, UserId author);

[[noreturn]] void throw_archived();

/// By name. The one with no name is always there: it has all the weight unless others exist, and else none.
std::vector<Category> categories_of(Sql& sql, CourseId course);
/// Adds or changes it, and logs that.
void save_category(Sql& sql, CourseId course, const Category& category, UserId author);
void remove_category(Sql& sql, CourseId course, const std::string& name, UserId author);

}  // namespace judge::server
