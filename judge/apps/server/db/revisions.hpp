#pragma once

#include "judge/apps/server/db/course_assignments.hpp"

namespace judge::server {

/// One upload of an assignment's files.
struct Revision {
    /// The numbers are stored.
    enum class State { verifying = 0, verified = 1, refused = 2 };
    /// When a verified version is put into use. The numbers are stored.
    enum class Activation { at_once = 0, unless_points_or_times_change = 1, on_request = 2 };

    RevisionId id{};
    AssignmentId assignment{};
    UserId author{};
    Instant uploaded;
    std::vector<StoredFile> files;
    /// Whether earlier attempts are judged again once it is verified.
    bool regrades = true;
    State state = State::verifying;
    /// What verifying it printed.
    std::string report;
    /// Counts the uploads of its assignment, from 1.
    std::size_t version = 0;
    Activation activation = Activation::at_once;
};

std::string to_string(Revision::State state);

/// `revision` is its first.
AssignmentId add_assignment(Sql& sql, CourseId course, Revision revision);
void add_revision(Sql& sql, const Revision& revision);
std::optional<Revision> find_revision(Sql& sql, RevisionId id);
std::optional<Revision> newest_revision(Sql& sql, AssignmentId assignment);
/// Newest first.
std::vector<Revision> revisions_of(Sql& sql, AssignmentId assignment);
std::optional<Revision> next_to_verify(Sql& sql);

/// Puts a verified revision into use, and logs what that changes. Throws an HttpError if it would orphan
/// work, or make the settings contradict each other.
void use_revision(Sql& sql, const CourseAssignment& assignment, const Revision& revision,
                  std::shared_ptr<const Manifest> manifest, UserId author);
/// Marks it as verified, reports what it changes, and applies its `activation`. Throws as `use_revision`.
void accept_revision(Sql& sql, CourseAssignments& assignments, Revision revision, Manifest manifest);
void refuse_revision(Sql& sql, const Revision& revision);

/// The digests of the files that are still needed: not those of a deleted assignment, or of a refused version
/// that no editor starts from.
std::set<std::string> files_in_use(Sql& sql);

/// Whether a student has submitted to it, or has been given a score.
bool has_scores(Sql& sql, const CourseAssignment& assignment);
/// Throws an HttpError if it has scores.
void delete_assignment(Sql& sql, const CourseAssignment& assignment, UserId author);

}  // namespace judge::server
