#pragma once

#include <string>
#include <vector>

#include "judge/classroom/intake.hpp"
#include "judge/toolchain/sources.hpp"

namespace judge::classroom {

/// What a student handed in for one task.
struct Pick {
    /// The file that the program starts from comes first. Empty if there is none, or if it is in doubt.
    std::vector<const OwnFile*> files;
    /// Why the teacher has to decide.
    std::string doubt;
};

struct Selection {
    /// One for each task.
    std::vector<Pick> picks;
    std::vector<Leftover> leftovers;
    /// Source files that fit no task.
    Strings strays;
};

/// Works out which of a student's files make up the program for each task: those of the latest attempt that
/// has any.
Selection select_files(const Handin& handin, const Download& download, const Assignment& assignment,
                       const Languages& languages);

/// Reads a pick's files. `language` is a name, or empty. Throws a Mistake if their language, or the test that
/// an output is for, cannot be told.
toolchain::Sources read_sources(const Pick& pick, const Download& download, const Problem& problem,
                                const std::string& language);

}  // namespace judge::classroom
