#pragma once

#include "judge/course/classroom/submission_set.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::classroom {

/// A file that was not graded, and that could be what the student meant.
struct PassedOver {
    std::string path;
    /// Otherwise it is worth a look only if the student scores nothing.
    bool is_likely = true;
};

/// What a student handed in for one task.
struct SelectedFiles {
    /// The file that the program starts from, then those that it reaches. Empty if missing or in doubt.
    std::vector<const SubmittedFile*> files;
    /// Built with them, as `judge run` builds a whole folder, unless that does not compile.
    std::vector<const SubmittedFile*> others;
    /// The paths of those of `others` that cannot be programs of their own.
    Strings libraries;
    /// Why the teacher has to decide.
    std::string doubt;
    std::vector<PassedOver> passed_over;
    /// Why the choice could be wrong, though there is no other file.
    std::string caution;
};

struct Selection {
    /// One for each task.
    std::vector<SelectedFiles> by_task;
    /// All that is not among some task's `files`.
    std::vector<SkippedFile> skipped_files;
};

/// Works out which of a student's files make up the program for each task: those of the latest attempt that
/// has any. Files that cannot be read put every task in doubt.
Selection select_files(const StudentFiles& submission, const Download& download, const Assignment& assignment,
                       const Languages& languages);

/// Reads `files` and `others`. `language` is a name, or empty. Throws a UserError if their language,
/// or the test that an output is for, cannot be told.
toolchain::Sources read_sources(const SelectedFiles& selected, const Download& download,
                                const Problem& problem, const std::string& language);

}  // namespace judge::classroom
