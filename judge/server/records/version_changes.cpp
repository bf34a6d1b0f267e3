#include "judge/server/records/version_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/base/printable.hpp"
#include "judge/classroom/policy.hpp"
#include "judge/model/points.hpp"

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

}  // namespace

Strings inherit_unstated(Outline& outline, const Posting& posting) {
    const Outline& before = *posting.outline;
    Strings notes;
    const auto inherit = [&](const char* key, auto& value, const auto& earlier, bool is_dropped) {
        if (!is_dropped) return;
        value = earlier;
        notes.push_back(fmt::format("this version sets no '{}', so that stays as it is under Settings", key));
    };
    inherit("due", outline.due, before.due, !outline.due && before.due);
    inherit("late", outline.late, before.late, outline.late.per_day == 0 && before.late.per_day > 0);
    inherit("time_zone", outline.time_zone, before.time_zone,
            outline.time_zone.empty() && !before.time_zone.empty());
    return notes;
}

Settings settings_under(Outline outline, const Posting& posting) {
    inherit_unstated(outline, posting);
    const Outline& before = *posting.outline;
    Settings settings = posting.settings;
    if (outline.due && (!before.due || outline.due->utc != before.due->utc))
        settings.window.due = outline.due;
    if (outline.time_zone != before.time_zone) settings.time_zone = outline.time_zone;
    if (outline.late.per_day != before.late.per_day) settings.late.per_day = outline.late.per_day;
    if (outline.late.cap != before.late.cap) settings.late.cap = outline.late.cap;
    if (outline.searches_smallest != before.searches_smallest)
        settings.shows_smallest = outline.searches_smallest;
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
