#include "judge/apps/server/db/version_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

/// Requests each setting that a file can state: its key, and its place in a manifest and in the settings.
void for_each_setting(const auto& visit) {
    visit(
        "due", [](auto& manifest) { return &manifest.due; }, [](Settings& to) { return &to.window.due; });
    visit(
        "late", [](auto& manifest) { return &manifest.late.per_day; },
        [](Settings& to) { return &to.late.per_day; });
    visit(
        "late.cap", [](auto& manifest) { return &manifest.late.cap; },
        [](Settings& to) { return &to.late.cap; });
    visit(
        "time_zone", [](auto& manifest) { return &manifest.time_zone; },
        [](Settings& to) { return &to.time_zone; });
    visit(
        "feedback.smallest_input", [](auto& manifest) { return &manifest.searches_smallest; },
        [](Settings& to) { return &to.shows_smallest; });
}

template <class T>
bool are_same(const T& a, const T& b) {
    return a == b;
}

bool are_same(const std::optional<classroom::DateTime>& a, const std::optional<classroom::DateTime>& b) {
    return a && b ? a->utc == b->utc : !a && !b;
}

bool states(const Manifest& manifest, const char* key, const auto& place_in) {
    const Manifest defaults;
    return manifest.stated_keys ? contains(*manifest.stated_keys, std::string(key))
                                : !are_same(*place_in(manifest), *place_in(defaults));
}

}  // namespace

Strings inherit_unstated(Manifest& manifest, const CourseAssignment& assignment) {
    Strings notes;
    Settings settings = settings_under(manifest, assignment);
    for_each_setting([&](const char* key, const auto& place_in, const auto& setting_in) {
        if (states(manifest, key, place_in) && !are_same(*place_in(manifest), *setting_in(settings)))
            notes.push_back(fmt::format(
                "'{}' is as in an earlier version, so the other value under Settings stays", key));
        if (states(manifest, key, place_in) || are_same(*place_in(manifest), *place_in(*assignment.manifest)))
            return;
        *place_in(manifest) = *place_in(*assignment.manifest);
        notes.push_back(fmt::format("this version sets no '{}', so that stays as it is under Settings", key));
    });
    return notes;
}

Settings settings_under(const Manifest& manifest, const CourseAssignment& assignment) {
    Settings settings = assignment.settings;
    for_each_setting([&](const char* key, const auto& place_in, const auto& setting_in) {
        if (states(manifest, key, place_in) &&
            !are_same(*place_in(manifest), *place_in(*assignment.manifest)))
            *setting_in(settings) = *place_in(manifest);
    });
    return settings;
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

Strings rules_for_nobody(Sql& sql, const Manifest& manifest) {
    std::set<std::string> named;
    for (const classroom::Extension& extension : manifest.extensions) named.insert(extension.student);
    for (const classroom::Adjustment& adjustment : manifest.adjustments) named.insert(adjustment.student);
    const std::vector<User> students = named.empty() ? std::vector<User>() : active_students(sql);
    Strings warnings;
    for (const std::string& id : named) {
        if (std::ranges::none_of(students, [&](const User& student) { return student.goes_by(id); }))
            warnings.push_back("The assignment's file has an extension or adjustment for " + in_quotes(id) +
                               ", which is no student's ID.");
    }
    return warnings;
}

}  // namespace judge::server
