#include "judge/apps/server/db/revisions.hpp"

#include "judge/apps/server/db/assignment_changes.hpp"
#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/version_changes.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::vector<Row> tasks_with_scores(Sql& sql, const Posting& posting) {
    return sql.all(
        "SELECT task FROM submissions JOIN users ON users.id = user "
        "WHERE assignment = ?1 AND kind = ?2 AND role = ?3 "
        "UNION SELECT task FROM overrides WHERE assignment = ?1",
        posting.id, JobKind::attempt, Role::student);
}

void require_tasks_with_scores(Sql& sql, const Posting& posting, const Outline& outline) {
    for (const Row& row : tasks_with_scores(sql, posting)) {
        if (!outline.find_task(row[0].text()))
            throw Refusal(Status::conflict, "This version has no problem " + in_quotes(row[0].text()) +
                                                ", and students have scores for it. Keep it under that name; "
                                                "'points: 0' takes it out of the grade.");
    }
}

void end_verifying(Sql& sql, const Revision& revision, Revision::State state, const Value& outline) {
    sql.run("UPDATE revisions SET state = ?, report = ?, outline = ? WHERE id = ?", state, revision.report,
            outline, revision.id);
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
                    decode<std::vector<KeptFile>>(row[3].text()),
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

void use_revision(Sql& sql, const Posting& posting, const Revision& revision,
                  std::shared_ptr<const Outline> outline, UserId author) {
    require_tasks_with_scores(sql, posting, *outline);
    Posting after = posting;
    after.revision = revision.id;
    after.settings = settings_under(*outline, posting);
    after.outline = std::move(outline);
    sql.run("UPDATE assignments SET revision = ? WHERE id = ?", revision.id, posting.id);
    const auto earlier = find_revision(sql, posting.revision);
    log_each(
        sql, {author, posting.id},
        differences({{"version in use", earlier ? std::to_string(earlier->version) : ""},
                     {"title", earlier ? posting.outline->title : ""}},
                    {{"version in use", std::to_string(revision.version)}, {"title", after.outline->title}}));
    log_each(sql, {author, posting.id}, outline_changes(*after.outline, posting));
    store_settings(sql, posting, after.settings, author);
    if (earlier) log_score_changes(sql, posting, after, author);
    if (revision.regrades) regrade(sql, after, "", author);
}

void accept_revision(Sql& sql, Postings& postings, Revision revision, Outline outline) {
    const auto posting = postings.find(sql, revision.assignment);
    if (!posting) return;  // deleted meanwhile
    // A lone problem's id comes from the name of its file, which a browser may have changed.
    if (outline.tasks.size() == 1 && posting->outline->tasks.size() == 1)
        outline.tasks[0].id = posting->outline->tasks[0].id;
    require_tasks_with_scores(sql, *posting, outline);
    for (const std::string& note : inherit_unstated(outline, *posting))
        revision.report += "note: " + note + "\n";
    for (const std::string& warning : rules_for_nobody(sql, outline))
        revision.report += "warning: " + warning + "\n";
    const Strings changes = posting->is_ready() ? changes_under(outline, *posting) : Strings();
    for (const std::string& change : changes) revision.report += "this version changes " + change + "\n";
    end_verifying(sql, revision, Revision::State::verified, Binary{encode(outline)});

    using enum Revision::Activation;
    const bool waits = revision.activation == on_request ||
                       (revision.activation == unless_points_or_times_change && !changes.empty());
    // Not through `postings`, which must never keep an outline that may yet be rolled back.
    if (!waits)
        use_revision(sql, *posting, revision, std::make_shared<Outline>(std::move(outline)), revision.author);
}

void refuse_revision(Sql& sql, const Revision& revision) {
    end_verifying(sql, revision, Revision::State::refused, {});
}

std::set<std::string> files_in_use(Sql& sql) {
    std::set<std::string> digests;
    for (const Row& row :
         sql.all("SELECT files, outline FROM revisions WHERE state != ?", Revision::State::refused)) {
        for (const KeptFile& file : decode<std::vector<KeptFile>>(row[0].text())) digests.insert(file.digest);
        if (row[1].is_null()) continue;
        for (const TaskOutline& task : decode<Outline>(row[1].text()).tasks) {
            for (const KeptFile& file : task.attachments) digests.insert(file.digest);
        }
    }
    return digests;
}

void delete_assignment(Sql& sql, const Posting& posting, UserId author) {
    if (!tasks_with_scores(sql, posting).empty())
        throw Refusal(
            Status::conflict,
            "Students have scores for this assignment, so it cannot be deleted. You can stop publishing it.");
    sql.run("UPDATE assignments SET revision = NULL WHERE id = ?", posting.id);
    sql.run("UPDATE log SET assignment = NULL WHERE assignment = ?", posting.id);
    for (const std::string table : {"submissions", "extensions", "exam_devices", "revisions"})
        sql.run("DELETE FROM " + table + " WHERE assignment = ?", posting.id);
    sql.run("DELETE FROM assignments WHERE id = ?", posting.id);
    log_change(sql, {author, {}, {}, "deleted the assignment " + in_quotes(posting.outline->title)});
}

}  // namespace judge::server
