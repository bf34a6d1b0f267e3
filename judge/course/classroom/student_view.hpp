#pragma once

#include "judge/course/classroom/judged_submission.hpp"

// The one place that decides what a student sees of a result. Whatever writes for students takes only these
// types, so it cannot show what it should not.

namespace judge::classroom {

struct FeedbackPolicy {
    bool releases_tests = false;
    bool shows_smallest = true;
};

/// A judged submission with no hidden data in it.
class StudentResult {
public:
    const JudgedSubmission& operator*() const { return shown_; }
    const JudgedSubmission* operator->() const { return &shown_; }
    /// Otherwise only the verdicts, scores, hints and public messages of the hidden tests are left.
    bool has_hidden_tests() const { return has_hidden_tests_; }
    bool shows(const TestResult& test) const { return test.is_visible || has_hidden_tests_; }

private:
    friend StudentResult student_view(JudgedSubmission judged, const FeedbackPolicy& policy);
    StudentResult(JudgedSubmission shown, bool has_hidden_tests)
        : shown_(std::move(shown)), has_hidden_tests_(has_hidden_tests) {}

    JudgedSubmission shown_;
    bool has_hidden_tests_;
};

StudentResult student_view(JudgedSubmission judged, const FeedbackPolicy& policy);

/// What a student is told of a whole assignment.
struct StudentFeedback {
    /// With no flags.
    StudentGrade grade;
    /// One for each task; absent where nothing was judged.
    std::vector<std::optional<StudentResult>> results;
    std::vector<SkippedFile> skipped_files;
};

StudentFeedback student_view(GradedStudent graded, const FeedbackPolicy& policy);

/// Why a test of a StudentResult fell short. A checker's words for the teacher serve where it has none for
/// students; on a hidden test they are gone already.
UserMessage explanation_of(const TestResult& test, bool has_output_validator);

/// Replaces the causes of judge errors, which only a teacher may read.
void hide_judge_errors(Result& result);

}  // namespace judge::classroom
