#pragma once

#include "judge/course/classroom/grades.hpp"
#include "judge/course/classroom/submission_set.hpp"
#include "judge/engine/authoring/stress.hpp"
#include "judge/engine/evaluate/task_type.hpp"

namespace judge::classroom {

inline constexpr std::size_t max_failures_shown = 10;
inline constexpr Bytes shown_of_visible_test = 64_KiB;
inline constexpr Bytes shown_of_hidden_test = 1_KiB;

/// The start of a test's files: one byte more than is shown, if there is more.
using evaluate::TestText;

/// What one student handed in for one task, and how it was judged.
struct JudgedSubmission {
    toolchain::Sources sources;
    Result result;
    /// The search for its smallest failing input, if one was due.
    std::optional<authoring::StressResult> smallest;
    /// One for each test of the result. Those of visible tests and of the first failures are filled in.
    std::vector<TestText> texts;
};

/// Everything about one student. It is large, so a class is never held this way all at once.
struct GradedStudent {
    StudentGrade grade;
    /// One for each task; absent where nothing was judged.
    std::vector<std::optional<JudgedSubmission>> judged;
    std::vector<SkippedFile> skipped_files;
};

std::vector<TestText> texts_to_show(const evaluate::PreparedProblem& prepared, const Result& result);

/// One student's own tests. `rules` is the problem as it was prepared for the class.
evaluate::PreparedProblem prepare_for(const std::string& student, toolchain::Toolchain& toolchain,
                                      Problem problem, Problem rules);

}  // namespace judge::classroom
