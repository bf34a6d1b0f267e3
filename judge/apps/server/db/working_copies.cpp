#include "judge/apps/server/db/working_copies.hpp"

#include "judge/apps/server/db/codec.hpp"
#include "judge/common/base/digest.hpp"
#include "judge/common/base/packing.hpp"

namespace judge::server {
namespace {

/// While a trial waits, its key is only `files`. A version ahead of it in the queue may yet come into use.
std::string key_of_ended_trial(Sql& sql, AssignmentId original, const std::string& files) {
    const Row row = sql.first("SELECT revision, settings FROM assignments WHERE id = ?", original).value();
    return key_of(files, row[0].whole(), row[1].text()).hex();
}

}  // namespace

std::string WorkingCopy::revision() const {
    Hasher hasher;
    hasher.add(id_text(base.id));
    for (const auto& [name, file] : changes) hasher.add(pack(name, file.digest));
    return hasher.finish().hex();
}

WorkingCopy working_copy_of(Sql& sql, const CourseAssignment& assignment) {
    const auto row =
        sql.first("SELECT base, is_outdated FROM working_copies WHERE assignment = ?", assignment.id);
    const auto base = find_revision(sql, row ? (*row)[0].whole<RevisionId>() : assignment.revision);
    WorkingCopy copy{base ? *base : newest_revision(sql, assignment.id).value()};
    for (const Row& file :
         sql.all("SELECT name, digest, length(bytes) FROM working_files WHERE assignment = ?", assignment.id))
        copy.changes[file[0].text()] = {file[1].text(), Bytes{file[2].whole<std::uint64_t>()}};
    copy.is_outdated = row && (*row)[1].whole<bool>();
    return copy;
}

std::string edited_bytes(Sql& sql, AssignmentId assignment, const std::string& name) {
    return sql.value("SELECT bytes FROM working_files WHERE assignment = ? AND name = ?", assignment, name)
        .text();
}

void store_edit(Sql& sql, const Revision& base, const std::string& name,
                const std::optional<std::string>& bytes) {
    sql.run("INSERT OR IGNORE INTO working_copies (assignment, base) VALUES (?, ?)", base.assignment,
            base.id);
    sql.run("REPLACE INTO working_files VALUES (?, ?, ?, ?)", base.assignment, name,
            bytes ? Value(digest_of(*bytes).hex()) : Value(), bytes ? Value(Binary{*bytes}) : Value());
    const auto total = sql.integer<std::uint64_t>(
        "SELECT sum(length(bytes)) FROM working_files WHERE assignment = ?", base.assignment);
    if (Bytes{total} > max_edited_size)
        throw HttpError(Status::too_large,
                        tr("The changes come to more than {1}. Publish them first, or upload the files as a "
                           "new version.",
                           to_string(max_edited_size)));
}

void undo_edit(Sql& sql, AssignmentId assignment, const std::string& name) {
    sql.run("DELETE FROM working_files WHERE assignment = ? AND name = ?", assignment, name);
}

void restart_working_copy(Sql& sql, AssignmentId assignment, RevisionId base) {
    sql.run("DELETE FROM working_copies WHERE assignment = ?", assignment);
    if (base != RevisionId{})
        sql.run("INSERT INTO working_copies (assignment, base) VALUES (?, ?)", assignment, base);
}

void update_working_copy(Sql& sql, const Revision& in_use) {
    const auto base = find_revision(
        sql,
        sql.integer<RevisionId>("SELECT base FROM working_copies WHERE assignment = ?", in_use.assignment));
    if (!base || base->state == Revision::State::verifying) return;  // it comes after this one
    // The changes in a version that was refused cannot be had from anywhere else.
    if (base->state != Revision::State::refused &&
        !sql.first("SELECT 1 FROM working_files WHERE assignment = ?", in_use.assignment))
        return restart_working_copy(sql, in_use.assignment);
    sql.run("UPDATE working_copies SET is_outdated = base != ? WHERE assignment = ?", in_use.id,
            in_use.assignment);
}

std::optional<Trial> trial_of(Sql& sql, const CourseAssignment& assignment, const WorkingCopy& copy) {
    const auto row = sql.first("SELECT id, trial_key FROM assignments WHERE trial_of = ?", assignment.id);
    if (!row) return std::nullopt;
    return Trial{newest_revision(sql, (*row)[0].whole<AssignmentId>()).value(),
                 contains(Strings{copy.revision(), key_of_ended_trial(sql, assignment.id, copy.revision())},
                          (*row)[1].text())};
}

void start_trial(Sql& sql, const CourseAssignment& assignment, const WorkingCopy& copy,
                 std::vector<StoredFile> files, UserId author) {
    const auto trial = sql.integer<AssignmentId>(
        "INSERT INTO assignments (settings, trial_of, trial_key, course) VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (trial_of) DO UPDATE SET revision = NULL, trial_key = ?3 RETURNING id",
        Binary{encode(assignment.settings)}, assignment.id, copy.revision(), assignment.course);
    sql.run("DELETE FROM submissions WHERE assignment = ?", trial);
    sql.run("DELETE FROM revisions WHERE assignment = ?", trial);
    add_revision(sql, {.assignment = trial, .author = author, .files = std::move(files)});
}

void end_trial(Sql& sql, AssignmentId assignment) {
    const auto row = sql.first(
        "SELECT trial_of, trial_key FROM assignments WHERE id = ? AND trial_of IS NOT NULL", assignment);
    if (!row) return;
    sql.run("UPDATE assignments SET trial_key = ? WHERE id = ?",
            key_of_ended_trial(sql, (*row)[0].whole<AssignmentId>(), (*row)[1].text()), assignment);
}

}  // namespace judge::server
