#pragma once

#include "judge/course/classroom/gradebook.hpp"
#include "judge/course/classroom/judged_submission.hpp"
#include "judge/course/classroom/selection.hpp"

namespace judge::classroom {

/// Grades one student at a time, from any thread. Identical sources are judged once.
class Grader {
public:
    struct Setup {
        const Assignment& assignment;
        /// One for each task.
        const std::vector<evaluate::PreparedProblem>& problems;
        const Download& download;
        const SubmissionSet& submissions;
        /// Empty to go by the files.
        std::string forced_language;
    };

    Grader(toolchain::Toolchain& toolchain, const Setup& setup);

    /// `floor` is as for `add_up`. No submission can make this throw.
    GradedStudent grade(std::size_t student, const EarlierGrade* floor);

private:
    std::optional<JudgedSubmission> judge(const Person& student, std::size_t task,
                                          const SelectedFiles& selected, std::string& doubt);
    /// Leaves in `selected` the files that were built, or the doubt.
    std::optional<JudgedSubmission> judge_best_build(const Person& student, std::size_t task,
                                                     SelectedFiles& selected);

    toolchain::Toolchain& toolchain_;
    Setup setup_;
    const Languages languages_ = setup_.assignment.languages();
    std::deque<prepare::AuthorTools> tools_;
    os::Spool results_;
    exec::Memoizer<Digest, os::Spool::Extent> judged_;
};

}  // namespace judge::classroom
