#include "judge/course/classroom/student_view.hpp"

namespace judge::classroom {

StudentResult student_view(JudgedSubmission judged, const FeedbackPolicy& policy) {
    if (!policy.shows_smallest) judged.smallest.reset();
    if (judged.smallest) judged.smallest->warning.clear();
    hide_judge_errors(judged.result);
    for (std::size_t index = 0; index < judged.result.tests.size(); ++index) {
        TestResult& test = judged.result.tests[index];
        if (test.is_visible || policy.releases_tests) continue;
        test.name.clear();
        test.message = test.public_message.english();
        test.transcript.reset();
        // A program can choose these, and so spell out its input.
        test.time = test.wall = {};
        test.memory = {};
        if (index < judged.texts.size()) judged.texts[index] = {};
    }
    return {std::move(judged), policy.releases_tests};
}

StudentFeedback student_view(GradedStudent graded, const FeedbackPolicy& policy) {
    StudentFeedback feedback{std::move(graded.grade), {}, std::move(graded.skipped_files)};
    feedback.grade.flags.clear();
    for (SkippedFile& file : feedback.skipped_files) file = {file.path, file.reason, file.is_unmatched};
    for (std::optional<JudgedSubmission>& judged : graded.judged)
        feedback.results.push_back(judged ? std::optional(student_view(std::move(*judged), policy))
                                          : std::nullopt);
    return feedback;
}

UserMessage explanation_of(const TestResult& test, bool has_output_validator) {
    const bool falls_short = test.verdict == Verdict::WA || test.is_partial();
    return has_output_validator && falls_short && test.public_message.empty() ? test.message
                                                                              : test.public_message;
}

void hide_judge_errors(Result& result) {
    if (result.verdict == Verdict::JE) result.message = judge_error_notice();
    for (TestResult& test : result.tests) {
        if (test.verdict == Verdict::JE)
            test.message = (test.public_message = judge_error_notice()).english();
    }
}

}  // namespace judge::classroom
