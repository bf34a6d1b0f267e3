#include "judge/apps/server/db/manifest_changes.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

Description describe(const Manifest& manifest, const std::string& zone) {
    std::map<std::string, Strings> parts;
    const auto where = [&](std::optional<std::size_t> task) {
        return task ? " in " + manifest.tasks[*task].id : "";
    };
    for (const TaskManifest& task : manifest.tasks)
        parts["points of " + task.id] = {format_score(task.points)};
    for (const classroom::Extension& one : manifest.extensions)
        parts["extension for " + one.student + where(one.task)].push_back(
            time_text(classroom::last_second(one.until), zone));
    for (const classroom::Adjustment& one : manifest.adjustments)
        parts["adjustment for " + one.student + where(one.task)].push_back(
            one.sets ? fmt::format("a score of {:g}", one.amount) : fmt::format("{:+g}", one.amount));
    Description description;
    for (const auto& [name, values] : parts) description.emplace_back(name, join(values, " and "));
    return description;
}

template <class T>
bool are_same(const T& a, const T& b) {
    return a == b;
}

bool are_same(const std::optional<DateTime>& a, const std::optional<DateTime>& b) {
    return a && b ? a->utc == b->utc : !a && !b;
}

/// Visits each setting that a file can state: its key, whether `next` states it, and its three values.
void for_each_setting(auto& next, const Manifest& in_use, Settings& settings, const auto& visit) {
    const Manifest defaults;
    const auto one = [&](const char* key, auto& setting, const auto& field_in) {
        const bool is_stated = next.stated_keys ? contains(*next.stated_keys, key)
                                                : !are_same(*field_in(next), *field_in(defaults));
        visit(key, is_stated, *field_in(next), *field_in(in_use), setting);
    };
    one("due", settings.window.due, [](auto& manifest) { return &manifest.due; });
    one("late", settings.late.per_day, [](auto& manifest) { return &manifest.late.per_day; });
    one("late.cap", settings.late.cap, [](auto& manifest) { return &manifest.late.cap; });
    one("time_zone", settings.time_zone, [](auto& manifest) { return &manifest.time_zone; });
    one("feedback.smallest_input", settings.shows_smallest,
        [](auto& manifest) { return &manifest.searches_smallest; });
}

}  // namespace

Settings settings_under(const Manifest& manifest, const CourseAssignment& assignment) {
    Settings settings = assignment.settings;
    const auto apply = [](const char* /*key*/, bool is_stated, auto& next, auto& in_use, auto& setting) {
        if (is_stated && !are_same(next, in_use)) setting = next;
    };
    for_each_setting(manifest, *assignment.manifest, settings, apply);
    return settings;
}

Strings inherit_unstated(Manifest& manifest, const CourseAssignment& assignment) {
    Strings notes;
    Settings settings = settings_under(manifest, assignment);
    const auto inherit = [&](const char* key, bool is_stated, auto& next, auto& in_use, auto& setting) {
        if (is_stated && !are_same(next, setting))
            notes.push_back(fmt::format(
                "'{}' is as in an earlier version, so the other value under Settings stays", key));
        if (is_stated || are_same(next, in_use)) return;
        next = in_use;
        notes.push_back(fmt::format("this version sets no '{}', so that stays as it is under Settings", key));
    };
    for_each_setting(manifest, *assignment.manifest, settings, inherit);
    return notes;
}

Strings manifest_changes(const Manifest& manifest, const CourseAssignment& assignment) {
    const std::string& zone = assignment.settings.time_zone;
    return differences(describe(*assignment.manifest, zone), describe(manifest, zone));
}

Strings changes_under(const Manifest& manifest, const CourseAssignment& assignment) {
    const auto describe_settings = [&](const Settings& settings) {
        Description all = settings.describe_times_and_points(assignment.settings.time_zone);
        std::ranges::move(settings.describe_rules(), std::back_inserter(all));
        return all;
    };
    Strings changes = manifest_changes(manifest, assignment);
    std::ranges::move(differences(describe_settings(assignment.settings),
                                  describe_settings(settings_under(manifest, assignment))),
                      std::back_inserter(changes));
    return changes;
}

std::vector<UserMessage> rules_for_nobody(Sql& sql, CourseId course, const Manifest& manifest) {
    std::set<std::string> named;
    for (const classroom::Extension& extension : manifest.extensions) named.insert(extension.student);
    for (const classroom::Adjustment& adjustment : manifest.adjustments) named.insert(adjustment.student);
    const std::vector<User> students = named.empty() ? std::vector<User>() : active_students(sql, course);
    std::vector<UserMessage> warnings;
    for (const std::string& id : named) {
        if (std::ranges::none_of(students, [&](const User& student) { return student.goes_by(id); }))
            warnings.push_back(
                tr("The assignment's file has an extension or adjustment for {1}, which is no student's ID.",
                   in_quotes(id)));
    }
    return warnings;
}

}  // namespace judge::server
