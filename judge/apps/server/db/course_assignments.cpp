#include "judge/apps/server/db/course_assignments.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/sections.hpp"

namespace judge::server {
namespace {

std::optional<Instant> end_of(const std::optional<DateTime>& time) {
    return time ? std::optional(classroom::last_second(*time)) : std::nullopt;
}

StudentDeadlines deadlines_of(const Window& window) {
    return {window.opens ? std::optional(window.opens->utc) : std::nullopt, end_of(window.due),
            end_of(window.closes)};
}

/// The latest of one kind of time, among the class's and the sections'.
std::optional<Instant> latest(const Settings& settings, std::optional<DateTime> Window::*kind) {
    std::optional<Instant> last = end_of(settings.window.*kind);
    for (const auto& [section, window] : settings.sections) last = std::max(last, end_of(window.*kind));
    return last;
}

/// Whether only sections have this kind of time, and each that has students does.
bool all_sections_have(Sql& sql, const CourseAssignment& assignment, std::optional<DateTime> Window::*kind) {
    const Settings& settings = assignment.settings;
    if (settings.window.*kind || !latest(settings, kind)) return false;
    return std::ranges::all_of(occupied_sections(sql, assignment.course), [&](const std::string& section) {
        return (settings.window_of(section).*kind).has_value();
    });
}

template <class Rule>
std::vector<Rule> those_for(const User& student, const std::vector<Rule>& rules) {
    std::vector<Rule> theirs;
    std::ranges::copy_if(rules, std::back_inserter(theirs),
                         [&](const Rule& rule) { return student.goes_by(rule.student); });
    return theirs;
}

}  // namespace

StudentDeadlines CourseAssignment::deadlines_for(const User& student, std::optional<std::size_t> task) const {
    StudentDeadlines deadlines = deadlines_of(settings.window_of(student.section()));
    const TimeExtension extension = extension_of(student.id);
    Instant until = extension.until.value_or(Instant::min());
    const classroom::StudentRules rules{.extensions = those_for(student, manifest->extensions)};
    if (const DateTime* stated = rules.latest_extension(task))
        until = std::max(until, classroom::last_second(*stated));
    for (std::optional<Instant>* end : {&deadlines.due, &deadlines.closes}) {
        if (*end) *end = std::max<Instant>(**end + extension.extra, until);
    }
    return deadlines;
}

classroom::StudentRules CourseAssignment::rules_for(const User& student) const {
    return {those_for(student, manifest->extensions), those_for(student, manifest->adjustments)};
}

const Rubric* CourseAssignment::rubric_of(const std::string& task) const {
    const auto found = rubrics.find(task);
    return found != rubrics.end() && found->second.points > 0 ? &found->second : nullptr;
}

TimeExtension CourseAssignment::extension_of(UserId student) const {
    const auto found = extensions.find(student);
    return found != extensions.end() ? found->second : TimeExtension();
}

Instant CourseAssignment::end() const {
    const std::optional<Instant> closes = latest(settings, &Window::closes);
    if (closes && !settings.window.closes && !closes_by_section) return Instant::max();
    const std::optional<Instant> common = closes ? closes : latest(settings, &Window::due);
    if (!common) return Instant::min();
    if (!closes && !settings.window.due && !is_due_by_section) return Instant::max();
    Instant last = *common;
    for (const auto& [student, extension] : extensions)
        last = std::max({last, extension.until.value_or(last), *common + extension.extra});
    for (const classroom::Extension& extension : manifest->extensions)
        last = std::max(last, classroom::last_second(extension.until));
    return last;
}

std::shared_ptr<const Manifest> CourseAssignments::manifest_of(Sql& sql, RevisionId revision) {
    const std::lock_guard lock(mutex_);
    if (manifests_.size() > 2000) manifests_.clear();  // most will be of old versions
    std::shared_ptr<const Manifest>& manifest = manifests_[revision];
    if (manifest) return manifest;
    if (revision == RevisionId{})
        return manifest = std::make_shared<Manifest>(Manifest{.title = "New assignment"});
    const Value stored = sql.value("SELECT outline FROM revisions WHERE id = ?", revision);
    return manifest = std::make_shared<Manifest>(decode<Manifest>(stored.text()));
}

std::optional<CourseAssignment> CourseAssignments::find(Sql& sql, AssignmentId id) {
    const auto row = sql.first(
        "SELECT revision, settings, trial_of, course, late_days FROM assignments a JOIN courses ON "
        "courses.id = course WHERE a.id = ?",
        id);
    if (!row) return std::nullopt;
    const auto revision = (*row)[0].whole<RevisionId>();
    CourseAssignment assignment{id, revision, manifest_of(sql, revision), decode<Settings>((*row)[1].text())};
    for (const Row& more :
         sql.all("SELECT user, until, extra_minutes, reason FROM extensions WHERE assignment = ?", id))
        assignment.extensions[more[0].whole<UserId>()] = {
            more[1].optional_instant(), std::chrono::minutes(more[2].whole()), more[3].text()};
    assignment.trial_of = (*row)[2].whole<AssignmentId>();
    assignment.course = (*row)[3].whole<CourseId>();
    assignment.late_days = (*row)[4].whole<int>();
    assignment.rubrics = rubrics_of(sql, id);
    const auto others = std::make_shared<std::optional<std::vector<CourseAssignment>>>();
    assignment.in_its_course =
        [this, others, course = assignment.course](Sql& reader) -> const std::vector<CourseAssignment>& {
        if (!*others) *others = all(reader, course);
        return **others;
    };
    assignment.closes_by_section = all_sections_have(sql, assignment, &Window::closes);
    assignment.is_due_by_section = all_sections_have(sql, assignment, &Window::due);
    return assignment;
}

std::optional<CourseAssignment> CourseAssignments::original_of(Sql& sql, AssignmentId id) {
    return find(sql,
                sql.integer<AssignmentId>("SELECT coalesce(trial_of, id) FROM assignments WHERE id = ?", id));
}

std::vector<CourseAssignment> CourseAssignments::read(Sql& sql, const std::vector<Row>& ids) {
    std::vector<CourseAssignment> assignments;
    for (const Row& row : ids) {
        if (auto assignment = find(sql, row[0].whole<AssignmentId>()))
            assignments.push_back(std::move(*assignment));
    }
    for (CourseAssignment& assignment : assignments) assignment.in_its_course = assignments[0].in_its_course;
    return assignments;
}

std::vector<CourseAssignment> CourseAssignments::all(Sql& sql, CourseId course) {
    return read(
        sql,
        sql.all("SELECT id FROM assignments WHERE course = ? AND trial_of IS NULL ORDER BY id DESC", course));
}

std::vector<CourseAssignment> CourseAssignments::exams(Sql& sql, CourseId course) {
    return read(sql, sql.all("SELECT a.id FROM assignments a JOIN courses ON courses.id = course WHERE "
                             "course = ? AND is_exam = 1 AND NOT is_archived",
                             course));
}

}  // namespace judge::server
