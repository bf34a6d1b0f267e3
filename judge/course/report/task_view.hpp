#pragma once

#include "judge/course/classroom/grader.hpp"
#include "judge/course/report/page.hpp"
#include "judge/course/report/wording.hpp"

namespace judge::report {

/// Whom a page is for. This alone decides whether anything of a hidden test is on it.
enum class Audience { student, student_after_release, teacher };

/// All that a page needs of a problem to show a result.
struct ProblemFace {
    std::string title;
    bool has_referee = false;
    bool has_open_scores = false;
};
ProblemFace face_of(const Problem& problem);

/// Adds one TASKS section.
void add_task(const Fields& page, const ProblemFace& face, const classroom::TaskGrade& grade,
              const std::optional<classroom::Work>& work, Audience audience, const Wording& wording);

/// Adds a TASKS section for each of the student's tasks.
void add_tasks(const Fields& page, const classroom::GradedStudent& graded,
               const std::vector<evaluate::PreparedProblem>& problems, Audience audience,
               const Wording& wording);

/// Adds a WARNINGS section, if the submission failed and has any.
void add_warnings(const Fields& fields, const Result& result, const Wording& say);

/// The class of CSS that colours a task's standing.
std::string style_of(const classroom::TaskGrade& grade);

/// "20270001 Name".
std::string describe(const classroom::Person& person);

}  // namespace judge::report
