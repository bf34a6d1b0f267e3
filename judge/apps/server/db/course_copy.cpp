#include "judge/apps/server/db/course_copy.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/marking.hpp"
#include "judge/apps/server/db/revisions.hpp"

namespace judge::server {
namespace {

void shift_time(std::optional<DateTime>& time, std::chrono::days shift, const std::string& own_zone) {
    if (!time) return;
    const std::string zone = classroom::zone_of(*time, own_zone);
    std::string text =
        iso_text(classroom::wall_clock(time->utc, zone) + shift).substr(0, time->has_seconds ? 19 : 16);
    text[10] = ' ';
    if (zone != own_zone || zone.empty()) text += " " + (zone.empty() ? "UTC" : zone);
    try {
        time = classroom::parse_date_time(text, own_zone);
    } catch (const std::invalid_argument&) {
        // A clock change skips or repeats that time.
        time->utc += shift;
        time->text = iso_text(time->utc);
    }
}

Settings for_new_term(Settings settings, std::chrono::days shift) {
    settings.is_published = settings.releases_marks = false;
    const auto shift_window = [&](Window& window) {
        for (auto* time : {&window.opens, &window.due, &window.closes})
            shift_time(*time, shift, settings.time_zone);
    };
    shift_window(settings.window);
    for (auto& [section, window] : settings.sections) shift_window(window);
    shift_time(settings.appeals_until, shift, settings.time_zone);
    return settings;
}

void copy_assignment(Sql& sql, const CourseAssignment& source, CourseId course, std::chrono::days shift,
                     UserId author) {
    const Revision in_use = find_revision(sql, source.revision).value();
    const AssignmentId id = add_assignment(sql, course, {.author = author, .files = in_use.files});
    Manifest manifest = *source.manifest;
    manifest.extensions.clear();
    manifest.adjustments.clear();
    const Settings settings = for_new_term(source.settings, shift);
    const auto revision = sql.integer<RevisionId>(
        "UPDATE revisions SET state = ?, outline = ? WHERE assignment = ? RETURNING id",
        Revision::State::verified, Binary{encode(manifest)}, id);
    sql.run("UPDATE assignments SET revision = ?, settings = ?, is_exam = ? WHERE id = ?", revision,
            Binary{encode(settings)}, settings.exam.any(), id);
    for (auto [task, rubric] : source.rubrics) {
        for (RubricItem& item : rubric.items) item.id = {};
        store_rubric(sql, id, task, rubric);
        for (const std::string& text : saved_comments(sql, source.id, task))
            save_comment(sql, id, task, text);
    }
}

}  // namespace

CourseId copy_course(Sql& sql, CourseAssignments& assignments, const Course& source, const std::string& title,
                     std::chrono::days shift, const User& author) {
    const CourseId course = add_course(sql, {.title = title, .late_days = source.late_days}, author);
    sql.run("INSERT INTO categories SELECT ?, name, weight, drops FROM categories WHERE course = ?", course,
            source.id);
    std::vector<CourseAssignment> all = assignments.all(sql, source.id);
    std::ranges::reverse(all);
    for (const CourseAssignment& assignment : all) {
        if (assignment.is_ready()) copy_assignment(sql, assignment, course, shift, author.id);
    }
    return course;
}

}  // namespace judge::server
