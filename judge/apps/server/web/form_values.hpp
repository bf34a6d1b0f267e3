#pragma once

#include "judge/apps/server/web/edit.hpp"
#include "judge/apps/server/web/request_context.hpp"

namespace judge::server {

// Each record that has a revision, as its forms show it.

/// The settings, and under "version" and "version in use" the assignment's files.
FormValues assignment_values(Sql& sql, const CourseAssignment& assignment);
/// A student's overrides, under `override_field`, and for a teacher their extension.
FormValues student_values(const User& viewer, const CourseAssignment& assignment, const User& student,
                          const Scorecard& card);
FormValues person_values(const User& person);

inline std::string override_field(const std::string& task) { return "the override of " + task; }
std::string override_value(std::optional<double> score, const std::string& reason);

/// The settings that are on or off, by the name of each one's field.
auto switches_of(auto& settings) {
    return std::array{std::pair("published", &settings.is_published),
                      std::pair("last_counts", &settings.counts_last),
                      std::pair("smallest_input", &settings.shows_smallest),
                      std::pair("release_tests", &settings.releases_tests),
                      std::pair("one_device", &settings.exam.has_one_device),
                      std::pair("hide_earlier", &settings.exam.hides_earlier_work),
                      std::pair("withhold_results", &settings.exam.withholds_results),
                      std::pair("release_marks", &settings.releases_marks),
                      std::pair("hide_names", &settings.hides_names),
                      std::pair("late_days", &settings.takes_late_days)};
}

auto times_of(auto& window) {
    return std::array{std::pair("opens", &window.opens), std::pair("due", &window.due),
                      std::pair("closes", &window.closes)};
}

/// A section's fields are like `due:A`.
inline std::string time_field(const std::string& time, const std::string& section) {
    return section.empty() ? time : time + ":" + section;
}

/// Those that can have times of their own, after the empty name, which stands for everybody.
std::set<std::string> sections_with_fields(Sql& sql, const CourseAssignment& assignment);

/// The time in a field; empty if that is. Throws an HttpError if it has no zone and `zone` is empty, or if a
/// clock change makes it ambiguous.
std::optional<DateTime> time_in(const RequestContext& context, const std::string& field,
                                const std::string& zone);

}  // namespace judge::server
