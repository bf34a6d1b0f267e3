#include "judge/course/export/portable.hpp"

#include <date/tz.h>
#include <fmt/chrono.h>

#include "judge/common/base/regex.hpp"
#include "judge/course/export/languages.hpp"
#include "judge/course/export/programs.hpp"

namespace judge::exporting {
namespace {

/// The zone that it was written in, if the clocks change there within half a year, and so make a day late
/// longer or shorter. Null otherwise.
const date::time_zone* changing_zone(const classroom::DateTime& time, const std::string& usual_zone) {
    static const Regex named(R"([A-Za-z]+/[A-Za-z][\w/+-]*)");
    try {
        const auto match = named.find(time.text);
        if (!match && (usual_zone.empty() || classroom::parse_date_time(time.text).has_zone)) return nullptr;
        const date::time_zone* zone = date::locate_zone(match ? std::string(match->front()) : usual_zone);
        return zone->get_info(time.utc).end < time.utc + std::chrono::days(183) ? zone : nullptr;
    } catch (const std::exception&) {
        return nullptr;  // it was no zone's name
    }
}

/// In UTC where that says as much, since a service may lack the list of zones.
std::string deadline_text(const classroom::DateTime& time, const std::string& usual_zone) {
    const date::time_zone* zone = changing_zone(time, usual_zone);
    const auto offset = zone != nullptr ? zone->get_info(time.utc).offset : 0s;
    const auto seconds = (time.utc + offset).time_since_epoch().count();
    return fmt::format("{:%Y-%m-%d %H:%M}{} {}", fmt::gmtime(seconds),
                       time.has_seconds ? fmt::format(":{:02}", seconds % 60) : "",
                       zone != nullptr ? zone->name() : "UTC");
}

void add_policy(YAML::Node& yaml, const classroom::Assignment& assignment) {
    const auto about = [&](const auto& rule) {
        YAML::Node entry;
        entry["student"] = rule.student;
        if (rule.task) entry["problem"] = assignment.tasks[*rule.task].problem.id;
        return entry;
    };
    if (assignment.due) {
        yaml["due"] = deadline_text(*assignment.due, assignment.time_zone);
        yaml["late"]["per_day"] = exactly(assignment.late.per_day * 100) + "%";
        yaml["late"]["cap"] = exactly(assignment.late.cap * 100) + "%";
    }
    for (const classroom::Extension& extension : assignment.extensions) {
        YAML::Node entry = about(extension);
        entry["until"] = deadline_text(extension.until, assignment.time_zone);
        yaml["extensions"].push_back(entry);
    }
    for (const classroom::Adjustment& adjustment : assignment.adjustments) {
        YAML::Node entry = about(adjustment);
        entry[adjustment.sets ? "set" : "add"] = exactly(adjustment.amount);
        entry["reason"] = adjustment.reason;
        yaml["adjustments"].push_back(entry);
    }
}

}  // namespace

void add_portable_assignment(Bundle& bundle, const std::string& folder,
                             const classroom::Assignment& assignment,
                             const std::vector<evaluate::PreparedProblem>& problems, Tests tests) {
    YAML::Node yaml;
    yaml["format"] = 1;
    yaml["title"] = assignment.title;
    yaml["feedback"]["language"] = assignment.feedback.language;
    yaml["feedback"]["release_tests"] = assignment.feedback.releases_tests;
    yaml["feedback"]["smallest_input"] = false;
    if (tests == Tests::all) add_policy(yaml, assignment);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const classroom::Task& task = assignment.tasks[index];
        const Problem& problem = problems[index].problem;
        const std::string own_folder = folder + problem.id + "/";
        YAML::Node entry;
        // Our YAML cannot say all that a package can, so a package travels as it is.
        if (tests == Tests::all && problem.trusts_tests) {
            add_package(bundle, own_folder, problem, false);
            entry["time_limit"] = exactly(problem.limits.time);
            if (problem.limits.max_timeouts) entry["max_timeouts"] = *problem.limits.max_timeouts;
            if (task.scores_per_test) entry["scoring"] = "per-test";
            add_language_choices(entry, problem);
        } else {
            add_portable_problem(bundle, own_folder, problems[index], tests);
        }
        entry["problem"] = problem.id;
        entry["points"] = exactly(task.points);
        if (!task.files.empty()) entry["files"] = task.files;

        yaml["problems"].push_back(entry);
    }
    if (tests == Tests::all) bundle.add_text(folder + "assignment.yaml", text_of(yaml));
}

}  // namespace judge::exporting
