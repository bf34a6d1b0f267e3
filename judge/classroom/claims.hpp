#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/assignment.hpp"
#include "judge/classroom/download.hpp"
#include "judge/classroom/roster.hpp"

namespace judge::classroom {

/// What a file's path says about it.
struct Claim {
    /// Several for group work. None if the path names nobody.
    std::vector<Person> owners;
    /// Where the owner is only a reading of a folder's or file's name: that name, for a roster to read
    /// better.
    std::string label;
    /// The path within the student's own work.
    std::string inner;
    /// Later attempts sort later. Empty if unknown.
    std::string attempt;
    std::optional<Moment> arrived;
    bool is_marked_late = false;
    /// It is the LMS's own, such as a receipt.
    bool is_bookkeeping = false;
};

/// One claim for each file of a download.
using Claims = std::vector<Claim>;

/// A Canvas, Moodle, Blackboard or Gradescope download. Empty if it is none of them.
std::optional<Claims> read_lms_names(const Download& download, const std::string& time_zone,
                                     std::string& layout);

/// A folder, archive or file for each student, or the assignment's own pattern of names. `roster` may be
/// null.
Claims read_plain_names(const Download& download, const Assignment& assignment, const Languages& languages,
                        const Roster* roster);

}  // namespace judge::classroom
