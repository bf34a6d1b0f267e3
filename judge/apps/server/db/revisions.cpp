#include "judge/apps/server/db/revisions.hpp"

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/manifest_changes.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/working_copies.hpp"
#include "judge/common/base/printable.hpp"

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
    if (sql.run("UPDATE revisions SET state = ?, report = ?, outline = ? WHERE id = ?", state,
                revision.report, manifest, revision.id) > 0)
        end_trial(sql, revision.assignment);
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

}  // namespace judge::server
