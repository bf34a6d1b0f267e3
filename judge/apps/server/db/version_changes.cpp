#include "judge/apps/server/db/version_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/course/classroom/policy.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

Description describe(const Outline& outline, const std::string& zone) {
    std::map<std::string, Strings> parts;
    const auto where = [&](std::optional<std::size_t> task) {
        return task ? " in " + outline.tasks[*task].id : "";
    };
    for (const TaskOutline& task : outline.tasks) parts["points of " + task.id] = {format_score(task.points)};
    for (const classroom::Extension& one : outline.extensions)
        parts["extension for " + one.student + where(one.task)].push_back(
            time_text(classroom::last_second(one.until), zone));
    for (const classroom::Adjustment& one : outline.adjustments)
        parts["adjustment for " + one.student + where(one.task)].push_back(
            one.sets ? fmt::format("a score of {:g}", one.amount) : fmt::format("{:+g}", one.amount));
    Description description;
    for (const auto& [name, values] : parts) description.emplace_back(name, join(values, " and "));
    return description;
}

/// Visits each setting that a file can state: its key, and its place in an outline and in the settings.
void for_each_setting(const auto& visit) {
    visit(
        "due", [](auto& outline) { return &outline.due; }, [](Settings& to) { return &to.window.due; });
    visit(
        "late", [](auto& outline) { return &outline.late.per_day; },
        [](Settings& to) { return &to.late.per_day; });
    visit(
        "late.cap", [](auto& outline) { return &outline.late.cap; },
        [](Settings& to) { return &to.late.cap; });
    visit(
        "time_zone", [](auto& outline) { return &outline.time_zone; },
        [](Settings& to) { return &to.time_zone; });
    visit(
        "feedback.smallest_input", [](auto& outline) { return &outline.searches_smallest; },
        [](Settings& to) { return &to.shows_smallest; });
}

template <class T>
bool are_same(const T& a, const T& b) {
    return a == b;
}

bool are_same(const std::optional<classroom::Moment>& a, const std::optional<classroom::Moment>& b) {
    return a && b ? a->utc == b->utc : !a && !b;
}

bool states(const Outline& outline, const char* key, const auto& place_in) {
    const Outline defaults;
    return outline.stated_keys ? contains(*outline.stated_keys, std::string(key))
                               : !are_same(*place_in(outline), *place_in(defaults));
}

}  // namespace

Strings inherit_unstated(Outline& outline, const Posting& posting) {
    Strings notes;
    Settings settings = settings_under(outline, posting);
    for_each_setting([&](const char* key, const auto& place_in, const auto& setting_in) {
        if (states(outline, key, place_in) && !are_same(*place_in(outline), *setting_in(settings)))
            notes.push_back(fmt::format(
                "'{}' is as in an earlier version, so the other value under Settings stays", key));
        if (states(outline, key, place_in) || are_same(*place_in(outline), *place_in(*posting.outline)))
            return;
        *place_in(outline) = *place_in(*posting.outline);
        notes.push_back(fmt::format("this version sets no '{}', so that stays as it is under Settings", key));
    });
    return notes;
}

Settings settings_under(const Outline& outline, const Posting& posting) {
    Settings settings = posting.settings;
    for_each_setting([&](const char* key, const auto& place_in, const auto& setting_in) {
        if (states(outline, key, place_in) && !are_same(*place_in(outline), *place_in(*posting.outline)))
            *setting_in(settings) = *place_in(outline);
    });
    return settings;
}

Strings outline_changes(const Outline& outline, const Posting& posting) {
    const std::string& zone = posting.settings.time_zone;
    return differences(describe(*posting.outline, zone), describe(outline, zone));
}

Strings changes_under(const Outline& outline, const Posting& posting) {
    const auto describe_settings = [&](const Settings& settings) {
        Description all = settings.describe_terms(posting.settings.time_zone);
        std::ranges::move(settings.describe_rules(), std::back_inserter(all));
        return all;
    };
    Strings changes = outline_changes(outline, posting);
    std::ranges::move(
        differences(describe_settings(posting.settings), describe_settings(settings_under(outline, posting))),
        std::back_inserter(changes));
    return changes;
}

Strings rules_for_nobody(Sql& sql, const Outline& outline) {
    std::set<std::string> named;
    for (const classroom::Extension& extension : outline.extensions) named.insert(extension.student);
    for (const classroom::Adjustment& adjustment : outline.adjustments) named.insert(adjustment.student);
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
