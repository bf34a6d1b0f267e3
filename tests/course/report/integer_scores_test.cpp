#include "judge/course/report/integer_scores.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "judge/kit/random.hpp"

namespace judge::report {
namespace {

/// Each task has a score and a maximum.
IntegerScores rounded(const std::vector<std::pair<double, double>>& tasks, double added = 0) {
    classroom::StudentGrade grade;
    double total = added;
    for (const auto& [score, max] : tasks) {
        classroom::TaskGrade& task = grade.tasks.emplace_back();
        task.score = score;
        task.max_score = max;
        total += score;
        grade.max_score += max;
    }
    grade.score = total;
    return integer_scores(grade);
}

TEST(IntegerScores, TheTotalIsRoundedOnceAndNeverUpToFullMarks) {
    const double third = 100.0 / 3;
    EXPECT_EQ(rounded({{third, third}, {third, third}, {third, third}}).max_score, 100);
    EXPECT_EQ(rounded({{third, third}, {third, third}, {0, third}}).score, 67);
    EXPECT_EQ(rounded({{99.9, 100}}).score, 99);
    EXPECT_EQ(rounded({{105, 100}}).score, 100);
    EXPECT_EQ(rounded({{60, 60}, {40, 40}}, -100).score, 0);
    EXPECT_THAT(rounded({{65, 60}, {10, 40}}).task_scores, testing::ElementsAre(60, 15));
}

TEST(IntegerScores, TheTasksAddUpAndStayWithinTheirMaxima) {
    kit::Random random(1);
    for (int round = 0; round < 2000; ++round) {
        std::vector<std::pair<double, double>> tasks(random.index_below(6) + 1);
        for (auto& [score, max] : tasks) {
            max = static_cast<double>(random.between(0, 400)) / 7;
            score = max * static_cast<double>(random.between(0, 12)) / 10;
        }
        const IntegerScores whole = rounded(tasks, static_cast<double>(random.between(-30, 30)));
        ASSERT_EQ(std::reduce(whole.task_scores.begin(), whole.task_scores.end()), whole.score);
        ASSERT_EQ(std::reduce(whole.task_maxima.begin(), whole.task_maxima.end()), whole.max_score);
        for (std::size_t task = 0; task < tasks.size(); ++task) {
            ASSERT_GE(whole.task_scores[task], 0);
            ASSERT_LE(whole.task_scores[task], whole.task_maxima[task]);
        }
    }
}

}  // namespace
}  // namespace judge::report
