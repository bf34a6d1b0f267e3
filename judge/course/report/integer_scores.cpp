#include "judge/course/report/integer_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace judge::report {
namespace {

/// Whole numbers near `exact`, from 0 to `max`, that add up to `total`.
std::vector<long> apportion(const std::vector<double>& exact, const std::vector<long>& max, long total) {
    std::vector<long> parts;
    parts.reserve(exact.size());
    for (std::size_t i = 0; i < exact.size(); ++i)
        parts.push_back(std::clamp(static_cast<long>(exact[i]), 0L, max[i]));
    // Those that lost most to rounding come first.
    std::vector<std::size_t> order(exact.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return static_cast<double>(parts[i]) - exact[i]; });
    long missing = total - std::accumulate(parts.begin(), parts.end(), 0L);
    for (const long step : {1L, std::labs(missing)}) {
        for (const std::size_t i : order) {
            const long change = std::clamp(std::clamp(missing, -step, step), -parts[i], max[i] - parts[i]);
            parts[i] += change;
            missing -= change;
        }
    }
    return parts;
}

}  // namespace

IntegerScores integer_scores(const classroom::StudentGrade& grade) {
    IntegerScores whole{.max_score = grade.max_score > 0 ? std::max(1L, std::lround(grade.max_score)) : 0};
    const double scale = grade.max_score > 0 ? static_cast<double>(whole.max_score) / grade.max_score : 0;
    whole.score = *grade.score >= grade.max_score
                      ? whole.max_score
                      : std::max(0L, std::min(std::lround(*grade.score * scale), whole.max_score - 1));
    std::vector<double> scores;
    std::vector<double> maxima;
    for (const classroom::TaskGrade& task : grade.tasks) {
        scores.push_back(*task.score * scale);
        maxima.push_back(task.max_score * scale);
    }
    whole.task_maxima = apportion(maxima, std::vector(maxima.size(), whole.max_score), whole.max_score);
    whole.task_scores = apportion(scores, whole.task_maxima, whole.score);
    return whole;
}

}  // namespace judge::report
