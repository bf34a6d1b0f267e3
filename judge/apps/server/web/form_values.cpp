#include "judge/apps/server/web/form_values.hpp"

#include <fmt/core.h>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/sections.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

/// As it was written, unless that was for another zone.
std::string text_for(const DateTime& time, const std::string& zone) {
    try {
        if (classroom::parse_date_time(time.text, zone).utc == time.utc) return time.text;
    } catch (const std::invalid_argument&) {
        // It cannot be read in this zone at all.
    }
    return classroom::format_date_time(time.utc, zone);
}

std::string blank_if_zero(std::int64_t number) { return number > 0 ? std::to_string(number) : ""; }

}  // namespace

std::set<std::string> sections_with_fields(Sql& sql, const CourseAssignment& assignment) {
    std::set<std::string> sections = students_sections(sql, assignment.course);
    sections.insert("");
    for (const auto& [section, window] : assignment.settings.sections) sections.insert(section);
    return sections;
}

FormValues assignment_values(Sql& sql, const CourseAssignment& assignment) {
    const Settings& settings = assignment.settings;
    FormValues values{{"version", id_text(newest_revision(sql, assignment.id).value().id)},
                      {"version in use", id_text(assignment.revision)},
                      {"time_zone", settings.time_zone},
                      {"attempts", blank_if_zero(settings.attempts)},
                      {"late_per_day", fmt::format("{:g}", settings.late.per_day * 100)},
                      {"late_cap", fmt::format("{:g}", settings.late.cap * 100)},
                      {"appeals_until",
                       settings.appeals_until ? text_for(*settings.appeals_until, settings.time_zone) : ""},
                      {"team_size", blank_if_zero(settings.team_size)},
                      {"category", settings.category},
                      {"weight", settings.weight ? fmt::format("{:g}", *settings.weight) : ""},
                      {"addresses", join(settings.exam.addresses, " ")}};
    for (const auto& [name, holds] : switches_of(settings)) values[name] = *holds ? "1" : "0";
    for (const std::string& section : sections_with_fields(sql, assignment)) {
        const Window window = section.empty()                       ? settings.window
                              : settings.sections.contains(section) ? settings.sections.at(section)
                                                                    : Window();
        for (const auto& [name, time] : times_of(window))
            values[time_field(name, section)] = *time ? text_for(**time, settings.time_zone) : "";
    }
    return values;
}

std::string override_value(std::optional<double> score, const std::string& reason) {
    return score ? format_score(*score) + " " + reason : "";
}

FormValues student_values(const User& viewer, const CourseAssignment& assignment, const User& student,
                          const Scorecard& card) {
    FormValues values;
    for (std::size_t task = 0; task < card.tasks.size(); ++task) {
        const auto& set = card.tasks[task].override;
        values[override_field(assignment.manifest->tasks[task].id)] =
            set ? override_value(set->score, set->reason) : "";
    }
    if (!can(viewer, Permission::manage_assignments)) return values;
    const TimeExtension extension = assignment.extension_of(student.id);
    values["until"] =
        extension.until ? classroom::format_date_time(*extension.until, assignment.settings.time_zone) : "";
    values["extra_minutes"] = blank_if_zero(extension.extra.count());
    values["reason"] = extension.reason;
    return values;
}

std::optional<DateTime> time_in(const RequestContext& context, const std::string& field,
                                const std::string& zone) {
    const std::string text = context.field(field);
    if (text.empty()) return std::nullopt;
    try {
        if (const DateTime time = classroom::parse_date_time(text, zone); time.has_zone) return time;
    } catch (const std::invalid_argument& error) {
        throw BadRequest(tr("'{1}' cannot be {2}: {3}.", field, in_quotes(text), error.what()));
    }
    throw BadRequest(tr("'{1}' cannot be {2}: {3}.", field, in_quotes(text),
                        tr("it has no time zone; add one like Asia/Seoul, or set one for the assignment")));
}

FormValues person_values(const User& person) {
    return {{"login", person.login},
            {"name", person.name},
            {"email", person.email()},
            {"role", to_string(person.role)},
            {"sections", join(person.sections, "\n")},
            {"active", person.is_active ? "1" : "0"}};
}

}  // namespace judge::server
