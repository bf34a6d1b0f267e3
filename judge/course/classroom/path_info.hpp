#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/course/classroom/assignment.hpp"
#include "judge/course/classroom/download.hpp"
#include "judge/course/classroom/roster.hpp"

namespace judge::classroom {

/// What a file's path says about it.
struct PathInfo {
    /// Several for group work. None if the path names nobody.
    std::vector<Person> owners;
    /// Where the owner is only a reading of a folder's or file's name: that name, for a roster to read
    /// better.
    std::string label;
    /// The folder or file in the download that is all one hand-in.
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

}  // namespace judge::classroom
