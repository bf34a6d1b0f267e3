#include "judge/apps/server/db/revisions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/working_copies.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::server {
namespace {

std::vector<Row> tasks_with_scores(Sql& sql, const CourseAssignment& assignment) {
    return sql.all(
        "SELECT task FROM submissions JOIN members USING (user) "
        "WHERE assignment = ?1 AND kind = ?2 AND role = ?3 AND course = ?4 "
        "UNION SELECT task FROM overrides WHERE assignment = ?1",
        assignment.id, JobKind::attempt, Role::student, assignment.course);
}

void require_tasks_with_scores(Sql& sql, const CourseAssignment& assignment, const Manifest& manifest) {
    for (const Row& row : tasks_with_scores(sql, assignment)) {
        if (!manifest.find_task(row[0].text()))
            throw Conflict(
                tr("This version has no problem {1}, and students have scores for it. Keep it under that "
                   "name; 'points: 0' takes it out of the grade.",
                   in_quotes(row[0].text())));
    }
}

void end_verifying(Sql& sql, const Revision& revision, Revision::State state, const Value& manifest) {
    sql.run("UPDATE revisions SET state = ?, report = ?, outline = ? WHERE id = ?", state, revision.report,
            manifest, revision.id);
}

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

/// The assignment's settings, with those changed that the manifest states otherwise than the one in use.
Settings settings_under(const Manifest& manifest, const CourseAssignment& assignment) {
    Settings settings = assignment.settings;
    const auto apply = [](const char* /*key*/, bool is_stated, auto& next, auto& in_use, auto& setting) {
        if (is_stated && !are_same(next, in_use)) setting = next;
    };
    for_each_setting(manifest, *assignment.manifest, settings, apply);
    return settings;
}

/// Fills in what a new version does not state, from the one in use. Returns a note on each setting that does
/// not follow it.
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

/// How the manifest differs from the one in use, apart from settings, in all that bears on points or times.
Strings manifest_changes(const Manifest& manifest, const CourseAssignment& assignment) {
    const std::string& zone = assignment.settings.time_zone;
    return differences(describe(*assignment.manifest, zone), describe(manifest, zone));
}

}  // namespace

std::string to_string(Revision::State state) {
    return Strings{"verifying", "verified", "refused"}.at(number_of(state));
}

AssignmentId add_assignment(Sql& sql, CourseId course, Revision revision) {
    revision.assignment =
        sql.integer<AssignmentId>("INSERT INTO assignments (settings, course) VALUES (?, ?) RETURNING id",
                                  Binary{encode(Settings())}, course);
    add_revision(sql, revision);
    return revision.assignment;
}

void add_revision(Sql& sql, const Revision& revision) {
    sql.run(
        "INSERT INTO revisions (assignment, author, uploaded, files, regrades, activation) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        revision.assignment, revision.author, now(), Binary{encode(revision.files)}, revision.regrades,
        revision.activation);
}

std::optional<Revision> find_revision(Sql& sql, RevisionId id) {
    const auto found = sql.first(
        "SELECT assignment, author, uploaded, files, regrades, state, report, "
        "(SELECT count(*) FROM revisions WHERE assignment = r.assignment AND id <= r.id), activation "
        "FROM revisions r WHERE id = ?",
        id);
    if (!found) return std::nullopt;
    const Row& row = *found;
    return Revision{id,
                    row[0].whole<AssignmentId>(),
                    row[1].whole<UserId>(),
                    row[2].instant(),
                    decode<std::vector<StoredFile>>(row[3].text()),
                    row[4].whole<bool>(),
                    row[5].whole<Revision::State>(),
                    row[6].text(),
                    row[7].whole<std::size_t>(),
                    row[8].whole<Revision::Activation>()};
}

std::optional<Revision> newest_revision(Sql& sql, AssignmentId assignment) {
    return find_revision(
        sql, sql.integer<RevisionId>("SELECT max(id) FROM revisions WHERE assignment = ?", assignment));
}

std::vector<Revision> revisions_of(Sql& sql, AssignmentId assignment) {
    std::vector<Revision> revisions;
    for (const Row& row :
         sql.all("SELECT id FROM revisions WHERE assignment = ? ORDER BY id DESC", assignment))
        revisions.push_back(find_revision(sql, row[0].whole<RevisionId>()).value());
    return revisions;
}

std::optional<Revision> next_to_verify(Sql& sql) {
    return find_revision(sql, sql.integer<RevisionId>("SELECT min(id) FROM revisions WHERE state = ?",
                                                      Revision::State::verifying));
}

void use_revision(Sql& sql, const CourseAssignment& assignment, const Revision& revision,
                  std::shared_ptr<const Manifest> manifest, UserId author) {
    require_tasks_with_scores(sql, assignment, *manifest);
    CourseAssignment after = assignment;
    after.revision = revision.id;
    after.settings = settings_under(*manifest, assignment);
    after.manifest = std::move(manifest);
    sql.run("UPDATE assignments SET revision = ? WHERE id = ?", revision.id, assignment.id);
    update_working_copy(sql, revision);
    const auto earlier = find_revision(sql, assignment.revision);
    const auto describe = [](const Revision& one, const std::string& title) {
        return Description{{"version in use", std::to_string(one.version)}, {"title", title}};
    };
    const Description before = earlier ? describe(*earlier, assignment.manifest->title) : Description();
    log_each(sql, {author, assignment.id}, differences(before, describe(revision, after.manifest->title)));
    log_each(sql, {author, assignment.id}, manifest_changes(*after.manifest, assignment));
    store_settings(sql, assignment, after.settings, author);
    if (earlier) log_score_changes(sql, assignment, after, author);
    if (revision.regrades) regrade(sql, after, "", author);
}

void accept_revision(Sql& sql, CourseAssignments& assignments, Revision revision, Manifest manifest) {
    if (!find_revision(sql, revision.id)) return;  // deleted meanwhile
    const auto assignment = assignments.original_of(sql, revision.assignment);
    // A lone problem's id comes from the name of its file, which a browser may have changed.
    if (manifest.is_lone_problem && assignment->manifest->tasks.size() == 1)
        manifest.tasks[0].id = assignment->manifest->tasks[0].id;
    require_tasks_with_scores(sql, *assignment, manifest);
    for (const std::string& note : inherit_unstated(manifest, *assignment))
        revision.report += "note: " + note + "\n";
    for (const UserMessage& warning : rules_for_nobody(sql, assignment->course, manifest))
        revision.report += "warning: " + warning.english() + "\n";
    const Strings changes = assignment->is_ready() ? changes_under(manifest, *assignment) : Strings();
    for (const std::string& change : changes) revision.report += "this version changes " + change + "\n";
    end_verifying(sql, revision, Revision::State::verified, Binary{encode(manifest)});

    if (assignment->id != revision.assignment) {  // a trial, which changes no grade and is not logged
        const Settings settings = settings_under(manifest, *assignment);
        settings.check();
        sql.run("UPDATE assignments SET revision = ?, settings = ? WHERE id = ?", revision.id,
                Binary{encode(settings)}, revision.assignment);
        return;
    }
    using enum Revision::Activation;
    const bool waits = revision.activation == on_request ||
                       (revision.activation == unless_points_or_times_change && !changes.empty());
    // Not through `assignments`, which must never keep a manifest that may yet be rolled back.
    if (!waits)
        use_revision(sql, *assignment, revision, std::make_shared<Manifest>(std::move(manifest)),
                     revision.author);
}

void refuse_revision(Sql& sql, const Revision& revision) {
    end_verifying(sql, revision, Revision::State::refused, {});
}

std::set<std::string> files_in_use(Sql& sql) {
    // A backup that is checked may be from before there was an editor.
    const std::string is_edited = sql.integer("PRAGMA user_version") < 3
                                      ? "false"
                                      : "id IN (SELECT base FROM working_copies) OR assignment IN (SELECT id "
                                        "FROM assignments WHERE revision IS NULL)";
    std::set<std::string> digests;
    for (const Row& row : sql.all("SELECT files, outline FROM revisions WHERE state != ? OR " + is_edited,
                                  Revision::State::refused)) {
        for (const StoredFile& file : decode<std::vector<StoredFile>>(row[0].text()))
            digests.insert(file.digest);
        if (row[1].is_null()) continue;
        for (const TaskManifest& task : decode<Manifest>(row[1].text()).tasks) {
            for (const StoredFile& file : task.attachments) digests.insert(file.digest);
        }
    }
    return digests;
}

bool has_scores(Sql& sql, const CourseAssignment& assignment) {
    return !tasks_with_scores(sql, assignment).empty() ||
           sql.first("SELECT 1 FROM adjustments WHERE assignment = ?", assignment.id);
}

void delete_assignment(Sql& sql, const CourseAssignment& assignment, UserId author) {
    if (has_scores(sql, assignment))
        throw Conflict(
            tr("Students have scores for this assignment, so it cannot be deleted. You can stop publishing "
               "it."));
    const auto trial =
        sql.integer<AssignmentId>("SELECT id FROM assignments WHERE trial_of = ?", assignment.id);
    for (const AssignmentId id : {trial, assignment.id}) {
        sql.run("UPDATE assignments SET revision = NULL WHERE id = ?", id);
        sql.run("UPDATE log SET assignment = NULL WHERE assignment = ?", id);
        for (const std::string table : {"submissions", "extensions", "exam_devices", "revisions"})
            sql.run("DELETE FROM " + table + " WHERE assignment = ?", id);
        sql.run("DELETE FROM assignments WHERE id = ?", id);
    }
    log_change(sql, {author,
                     {},
                     {},
                     "deleted the assignment " + in_quotes(assignment.manifest->title),
                     assignment.course});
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
