#pragma once

#include "judge/course/classroom/grader.hpp"
#include "judge/course/classroom/student_view.hpp"
#include "judge/course/report/page.hpp"
#include "judge/course/report/translator.hpp"

namespace judge::report {

using classroom::JudgedSubmission;
using classroom::TaskGrade;

/// All that a page needs of a problem to show a result.
struct ProblemSummary {
    std::string title;
    bool has_output_validator = false;
    bool has_open_scores = false;
    bool tests_are_code = false;

    UserMessage input_heading() const { return tests_are_code ? tr("Test code") : tr("Input"); }
    UserMessage answer_heading() const {
        return tests_are_code         ? tr("Expected result")
               : has_output_validator ? tr("One right output")
                                      : tr("Expected output");
    }
    UserMessage output_heading() const { return tests_are_code ? tr("Your result") : tr("Your output"); }
};
ProblemSummary summary_of(const Problem& problem);

// Each adds one TASKS section.
void add_task(const TemplateContext& page, const ProblemSummary& summary, const TaskGrade& grade,
              const std::optional<classroom::StudentResult>& result, const Translator& translate);
void add_task_for_staff(const TemplateContext& page, const ProblemSummary& summary, const TaskGrade& grade,
                        const std::optional<JudgedSubmission>& judged, const Translator& translate);

/// Fills the placeholder ROWS with the two side by side, and the lines marked that differ.
void add_compared_outputs(const TemplateContext& fields, const ProblemSummary& summary,
                          std::string_view expected, std::string_view found, const Translator& translate);

/// Adds a WARNINGS section, if the submission failed and has any.
void add_warnings(const TemplateContext& fields, const Result& result, const Translator& translate);

/// The CSS class for a task's verdict or status.
std::string style_of(const TaskGrade& grade);

/// "20270001 Name".
std::string describe(const classroom::Person& person);

}  // namespace judge::report
