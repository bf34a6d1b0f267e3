#pragma once

#include "judge/engine/task_types/coderunner/question.hpp"
#include "judge/engine/task_types/coderunner/quiz.hpp"

namespace judge::task_types {

/// Why the question would not get the marks here that it gets in Moodle; empty if it would. `type` is null if
/// it is not among the built-in ones.
std::string obstacle_in(const pugi::xml_node& node, const QuestionType* type,
                        const std::vector<pugi::xml_node>& cases, const Problem& problem);

}  // namespace judge::task_types
