#pragma once

#include "judge/course/classroom/grades.hpp"

namespace judge::report {

/// A grade for a service that takes only whole numbers up to full marks, with parts that add up to the total.
struct IntegerScores {
    long score = 0;
    long max_score = 0;
    std::vector<long> task_scores;
    std::vector<long> task_maxima;
};

/// The total is rounded once, and never up to full marks. The tasks share it, each as near to its own score
/// as can be, so a bonus or a change to the total can show in any of them. Every score has to be settled.
IntegerScores integer_scores(const classroom::StudentGrade& grade);

}  // namespace judge::report
