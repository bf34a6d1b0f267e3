#include "judge/apps/server/db/revisions.hpp"

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/version_changes.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::vector<Row> tasks_with_scores(Sql& sql, const CourseAssignment& assignment) {
    return sql.all(
        "SELECT task FROM submissions JOIN users ON users.id = user "
        "WHERE assignment = ?1 AND kind = ?2 AND role = ?3 "
        "UNION SELECT task FROM overrides WHERE assignment = ?1",
        assignment.id, JobKind::attempt, Role::student);
}

void require_tasks_with_scores(Sql& sql, const CourseAssignment& assignment, const Manifest& manifest) {
    for (const Row& row : tasks_with_scores(sql, assignment)) {
        if (!manifest.find_task(row[0].text()))
            throw HttpError(Status::conflict,
                            "This version has no problem " + in_quotes(row[0].text()) +
                                ", and students have scores for it. Keep it under that name; "
                                "'points: 0' takes it out of the grade.");
    }
}

void end_verifying(Sql& sql, const Revision& revision, Revision::State state, const Value& manifest) {
    sql.run("UPDATE revisions SET state = ?, report = ?, outline = ? WHERE id = ?", state, revision.report,
            manifest, revision.id);
}

}  // namespace

std::string to_string(Revision::State state) {
    return Strings{"verifying", "verified", "refused"}.at(number_of(state));
}

AssignmentId add_revision(Sql& sql, Revision revision) {
    if (revision.assignment == AssignmentId{})
        revision.assignment = sql.value("INSERT INTO assignments (settings) VALUES (?) RETURNING id",
                                        Binary{encode(Settings())})
                                  .whole<AssignmentId>();
    sql.run(
        "INSERT INTO revisions (assignment, author, uploaded, files, regrades, activation) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        revision.assignment, revision.author, now(), Binary{encode(revision.files)}, revision.regrades,
        revision.activation);
    return revision.assignment;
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
        sql, sql.value("SELECT max(id) FROM revisions WHERE assignment = ?", assignment).whole<RevisionId>());
}

std::vector<Revision> revisions_of(Sql& sql, AssignmentId assignment) {
    std::vector<Revision> revisions;
    for (const Row& row :
         sql.all("SELECT id FROM revisions WHERE assignment = ? ORDER BY id DESC", assignment))
        revisions.push_back(find_revision(sql, row[0].whole<RevisionId>()).value());
    return revisions;
}

std::optional<Revision> next_to_verify(Sql& sql) {
    return find_revision(
        sql, sql.value("SELECT min(id) FROM revisions WHERE state = ?", Revision::State::verifying)
                 .whole<RevisionId>());
}

void use_revision(Sql& sql, const CourseAssignment& assignment, const Revision& revision,
                  std::shared_ptr<const Manifest> manifest, UserId author) {
    require_tasks_with_scores(sql, assignment, *manifest);
    CourseAssignment after = assignment;
    after.revision = revision.id;
    after.settings = settings_under(*manifest, assignment);
    after.manifest = std::move(manifest);
    sql.run("UPDATE assignments SET revision = ? WHERE id = ?", revision.id, assignment.id);
    const auto earlier = find_revision(sql, assignment.revision);
    log_each(sql, {author, assignment.id},
             differences(
                 {{"version in use", earlier ? std::to_string(earlier->version) : ""},
                  {"title", earlier ? assignment.manifest->title : ""}},
                 {{"version in use", std::to_string(revision.version)}, {"title", after.manifest->title}}));
    log_each(sql, {author, assignment.id}, manifest_changes(*after.manifest, assignment));
    store_settings(sql, assignment, after.settings, author);
    if (earlier) log_score_changes(sql, assignment, after, author);
    if (revision.regrades) regrade(sql, after, "", author);
}

void accept_revision(Sql& sql, CourseAssignments& assignments, Revision revision, Manifest manifest) {
    const auto assignment = assignments.find(sql, revision.assignment);
    if (!assignment) return;  // deleted meanwhile
    // A lone problem's id comes from the name of its file, which a browser may have changed.
    if (manifest.tasks.size() == 1 && assignment->manifest->tasks.size() == 1)
        manifest.tasks[0].id = assignment->manifest->tasks[0].id;
    require_tasks_with_scores(sql, *assignment, manifest);
    for (const std::string& note : inherit_unstated(manifest, *assignment))
        revision.report += "note: " + note + "\n";
    for (const std::string& warning : rules_for_nobody(sql, manifest))
        revision.report += "warning: " + warning + "\n";
    const Strings changes = assignment->is_ready() ? changes_under(manifest, *assignment) : Strings();
    for (const std::string& change : changes) revision.report += "this version changes " + change + "\n";
    end_verifying(sql, revision, Revision::State::verified, Binary{encode(manifest)});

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
    std::set<std::string> digests;
    for (const Row& row :
         sql.all("SELECT files, outline FROM revisions WHERE state != ?", Revision::State::refused)) {
        for (const StoredFile& file : decode<std::vector<StoredFile>>(row[0].text()))
            digests.insert(file.digest);
        if (row[1].is_null()) continue;
        for (const TaskManifest& task : decode<Manifest>(row[1].text()).tasks) {
            for (const StoredFile& file : task.attachments) digests.insert(file.digest);
        }
    }
    return digests;
}

void delete_assignment(Sql& sql, const CourseAssignment& assignment, UserId author) {
    if (!tasks_with_scores(sql, assignment).empty())
        throw HttpError(
            Status::conflict,
            "Students have scores for this assignment, so it cannot be deleted. You can stop publishing it.");
    sql.run("UPDATE assignments SET revision = NULL WHERE id = ?", assignment.id);
    sql.run("UPDATE log SET assignment = NULL WHERE assignment = ?", assignment.id);
    for (const std::string table : {"submissions", "extensions", "exam_devices", "revisions"})
        sql.run("DELETE FROM " + table + " WHERE assignment = ?", assignment.id);
    sql.run("DELETE FROM assignments WHERE id = ?", assignment.id);
    log_change(sql, {author, {}, {}, "deleted the assignment " + in_quotes(assignment.manifest->title)});
}

}  // namespace judge::server
