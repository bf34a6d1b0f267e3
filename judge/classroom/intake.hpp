#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/classroom/claims.hpp"

namespace judge::classroom {

struct OwnFile {
    const DownloadedFile* file = nullptr;
    /// The path within the student's own work.
    std::string inner;
    std::string attempt;
    std::optional<Moment> arrived;
    bool is_marked_late = false;
    /// The task that the teacher said it is for.
    std::optional<std::size_t> placed;
};

/// A time from the teacher's CSV, for one task or for all.
struct Arrival {
    Moment time;
    std::optional<std::size_t> task;
};

/// One student, and what they handed in.
struct Handin {
    Person student;
    std::vector<OwnFile> files;
    std::vector<Arrival> arrivals;
    /// Work that may be theirs, but may be another's.
    Strings doubts;
};

/// A file that is not graded.
struct Leftover {
    std::string path;
    std::string reason;
    /// Otherwise it is plainly nothing to grade: clutter, a receipt, an earlier attempt.
    bool is_unmatched = true;
};

struct Intake {
    /// "Canvas", "Moodle", "Blackboard", "Gradescope" or "plain".
    std::string layout;
    /// With a roster, everybody on it, in its order.
    std::vector<Handin> handins;
    std::vector<Leftover> leftovers;
    Diagnostics warnings;

    /// The students, in the same order, to look up.
    Roster directory() const;
};

/// Works out whose each file is. What is in doubt goes to nobody. Throws a Mistake on a faulty roster or CSV
/// of times.
Intake take_in(const Download& download, const Assignment& assignment, const Languages& languages);

/// For a hosted grader: the whole download is one student's.
Intake take_in_one(const Download& download, Person student, const std::optional<Moment>& arrived);

}  // namespace judge::classroom
