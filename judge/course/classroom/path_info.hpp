#pragma once

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/download.hpp"
#include "judge/course/classroom/roster.hpp"

namespace judge::classroom {

/// What a file's path says about it.
struct PathInfo {
    /// Several for group work. None if the path names nobody.
    std::vector<Person> owners;
    /// If the owner was only guessed from a folder's or file's name: that name, for a roster to match.
    std::string label;
    /// The folder or file in the download that is all one submission.
    std::string home;
    /// The path within the student's own work.
    std::string inner;
    /// Later attempts sort later. Empty if unknown.
    std::string attempt;
    std::optional<DateTime> arrived;
    bool is_marked_late = false;
    /// It is the LMS's own, such as a receipt.
    bool is_bookkeeping = false;
    /// The LMS adds a suffix to a name that the student has used before.
    bool may_be_renamed = false;
    /// What the teacher should check about this reading.
    std::string note;

    // From `place`.
    std::vector<std::size_t> placed;
    bool has_placed_owners = false;
    bool is_ignored = false;
};

/// One PathInfo for each file of a download.
using PathInfos = std::vector<PathInfo>;

/// A Canvas, Moodle, Blackboard or Gradescope download. Empty if it is none of them.
std::optional<PathInfos> read_lms_names(const Download& download, const std::string& time_zone,
                                        std::string& layout);

std::optional<PathInfos> read_gradescope_export(const Download& download, const std::string& time_zone);

/// By the assignment's own pattern of names.
PathInfos read_names_by_pattern(const Download& download, const Assignment& assignment);

/// A folder, archive or file for each student. `roster` may be null.
PathInfos read_plain_names(const Download& download, const Assignment& assignment, const Languages& languages,
                           const Roster* roster);

/// The long numbers in a name that cannot be dates. A student's number can look like one, too.
Strings student_numbers_in(std::string_view name);

/// Turns each PathInfo's label, which is the name of a folder or file, into its owner. A label that may be of
/// several people, or one person's that may be another's, gets a note. `roster` may be null.
void read_labels(PathInfos& infos, const Assignment& assignment, const Roster* roster);

/// Applies what the teacher said under `place`. Several lines for one path add up, and a line for a file
/// outranks one for a folder above it.
void apply_placements(const Download& download, const Assignment& assignment, PathInfos& infos,
                      Diagnostics& warnings);

/// A line to put under `place`. `key` is "student" or "problem".
std::string place_line(const std::string& path, const std::string& key, const std::string& value);
std::string ignore_line(const std::string& path);

}  // namespace judge::classroom
