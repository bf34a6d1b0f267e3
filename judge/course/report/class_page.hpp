#pragma once

#include "judge/course/report/class_summary.hpp"
#include "judge/course/report/page.hpp"
#include "judge/course/report/translator.hpp"

namespace judge::report {

/// The teacher's page, around the students' rows and then their sections.
Frame class_page(const ClassSummary& summary);
std::string class_page_row(std::size_t student, const classroom::StudentGrade& grade,
                           const Translator& translate);
std::string class_page_section(std::size_t student, const classroom::GradedStudent& graded,
                               const ClassSummary& summary);

/// The address of a student's submission to a problem, by their position in the submission set.
using SubmissionLink = std::function<std::string(std::size_t student, const std::string& problem)>;

/// Fills the placeholder PAIRS. `link` may be null.
void add_pairs(const TemplateContext& page, const std::vector<classroom::SimilarPair>& pairs,
               const SubmissionLink& link);

/// A page of nothing but pairs, side by side.
std::string similar_page(const std::vector<classroom::SimilarPair>& pairs);
/// By a file's first KiB.
bool is_similar_page(std::string_view start);

}  // namespace judge::report
