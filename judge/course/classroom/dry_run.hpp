#pragma once

#include "judge/course/classroom/alerts.hpp"
#include "judge/course/classroom/gradebook.hpp"

namespace judge::classroom {

/// What a grading would do, as far as that can be told without running anything.
struct DryRun {
    struct Student {
        /// With no verdicts. A task that would be judged has the status `graded`.
        StudentGrade grade;
        /// For each task, the paths that would be built. The program starts from the first.
        std::vector<Strings> files;
        /// Lines for `place` that would settle who they are.
        Strings remedies;
    };

    std::string layout;
    std::vector<Student> students;
    std::vector<SkippedFile> skipped_files;
    std::vector<Alert> alerts;
    Diagnostics warnings;
};

/// `forced_language` is empty to go by the files.
DryRun dry_run(const Assignment& assignment, const Download& download, const SubmissionSet& submissions,
               const std::string& forced_language);

}  // namespace judge::classroom
