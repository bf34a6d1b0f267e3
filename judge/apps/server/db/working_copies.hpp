#pragma once

#include "judge/apps/server/db/revisions.hpp"

namespace judge::server {

/// The most that the changed and added files of one working copy may come to.
inline constexpr Bytes max_edited_size = 64_MiB;

/// An assignment's files as teachers edit them. Students never see it.
struct WorkingCopy {
    struct File {
        /// Empty if the file is removed.
        std::string digest;
        Bytes size;
    };

    /// The version in use, unless the editing began on another or has been published as one.
    Revision base;
    /// By name, the files that differ from the base.
    std::map<std::string, File> changes;
    /// Publishing it would undo a version that was put into use after the editing began.
    bool is_outdated = false;

    /// Names the state of all its files.
    std::string revision() const;
};

WorkingCopy working_copy_of(Sql& sql, const CourseAssignment& assignment);
/// Of a file among the `changes`.
std::string edited_bytes(Sql& sql, AssignmentId assignment, const std::string& name);

/// With no bytes, it removes the file. Throws an HttpError past `max_edited_size`.
void store_edit(Sql& sql, const Revision& base, const std::string& name,
                const std::optional<std::string>& bytes);
/// The file is as in the base again.
void undo_edit(Sql& sql, AssignmentId assignment, const std::string& name);
/// Drops all changes. With no version, the working copy follows the one in use.
void restart_working_copy(Sql& sql, AssignmentId assignment, RevisionId base = {});
/// Call it when a version is put into use.
void update_working_copy(Sql& sql, const Revision& in_use);

/// Where a working copy is verified, and can then be tried as a student.
struct Trial {
    Revision revision;
    /// Whether the files, the settings and the version in use are still those that it was verified with.
    bool is_current = false;
};

std::optional<Trial> trial_of(Sql& sql, const CourseAssignment& assignment, const WorkingCopy& copy);
/// Replaces the earlier trial's files and submissions. `files` are those of `copy`.
void start_trial(Sql& sql, const CourseAssignment& assignment, const WorkingCopy& copy,
                 std::vector<StoredFile> files, UserId author);
/// Call it when a revision has been verified or refused. It does nothing unless this is a trial.
void end_trial(Sql& sql, AssignmentId assignment);

}  // namespace judge::server
