#include "judge/course/report/class_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/course/classroom/failure_pattern.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::report {

using classroom::StudentGrade;

ClassSummary::ClassSummary(const classroom::Assignment& graded_assignment,
                           const std::vector<evaluate::PreparedProblem>& prepared, std::size_t student_count,
                           std::string download_layout)
    : assignment(graded_assignment),
      problems(prepared),
      layout(std::move(download_layout)),
      grades(student_count),
      programs(prepared.size()),
      timeouts(prepared.size()) {
    for (const evaluate::PreparedProblem& problem : problems)
        failures.emplace_back(problem.problem.tests.size() + problem.problem.checks.size());
}

void ClassSummary::add(std::size_t student, const classroom::GradedStudent& graded) {
    grades[student] = graded.grade;
    alert_counter.add(graded);
    skipped_files.insert(skipped_files.end(), graded.skipped_files.begin(), graded.skipped_files.end());
    for (std::size_t task = 0; task < problems.size(); ++task) {
        if (!graded.judged[task] || graded.judged[task]->result.verdict == Verdict::JE) continue;
        const Result& result = graded.judged[task]->result;
        // On the server, a result can be from a version of the problem with other tests.
        if (!result.tests.empty() && result.tests.size() != failures[task].size()) continue;
        timeouts[task].add(result);
        for (std::size_t test = 0; test < result.tests.size(); ++test)
            failures[task][test] += result.tests[test].has_failed() ? 1 : 0;
        programs[task] += result.tests.empty() ? 0 : 1;
        if (const auto pattern = classroom::failure_pattern_of(result))
            clusters
                .try_emplace(key_of(task, pattern->key), Cluster{task, result.verdict, pattern->description})
                .first->second.students.push_back(student);
    }
}

void ClassSummary::finish(const std::map<std::string, classroom::EarlierGrade>& earlier) {
    classroom::sort_skipped_files(skipped_files);
    alerts = alert_counter.alerts(layout, skipped_files);
    for (auto& [key, cluster] : clusters) std::ranges::sort(cluster.students);
    if (earlier.empty()) return;
    auto unseen = earlier;
    for (const StudentGrade& grade : grades) {
        const classroom::EarlierGrade before = unseen[grade.student.id];
        unseen.erase(grade.student.id);
        const std::size_t known = changes.size();
        for (const TaskGrade& task : grade.tasks) {
            std::optional<double> old;
            if (before.by_problem.contains(task.problem)) old = before.by_problem.at(task.problem);
            if (old != task.score) changes.push_back({grade.student.id, task.problem, old, task.score});
        }
        if (changes.size() == known && before.total != grade.score)
            changes.push_back({grade.student.id, "", before.total, grade.score});
    }
    for (const auto& [id, before] : unseen) changes.push_back({id, "", before.total, std::nullopt});
}

void ClassSummary::review_time_limits() {
    for (std::size_t task = 0; task < problems.size(); ++task) {
        const Problem& problem = problems[task].problem;
        if (auto advice = timeouts[task].advice(problem)) warnings.push_back(std::move(*advice));
        const auto recorded = problem.time_rule ? problem.time_rule->recorded : std::nullopt;
        if (!recorded || *recorded == problem.limits.time) continue;
        warnings.push_back({{problem.path},
                            "the reference now takes much longer, so the time limit goes from " +
                                to_string(*recorded) + " to " + to_string(problem.limits.time),
                            "to keep the earlier limit, state it in place of 'auto'",
                            Severity::warning});
    }
}

Strings ClassSummary::attention() const {
    Strings lines;
    for (const StudentGrade& grade : grades) {
        for (const std::string& flag : grade.flags) lines.push_back(describe(grade.student) + ", " + flag);
    }
    for (const classroom::SkippedFile& file : skipped_files) {
        if (file.is_unmatched) lines.push_back(file.path + " is not graded: " + file.reason_for_teacher());
    }
    return lines;
}

Strings ClassSummary::change_lines() const {
    Strings lines;
    for (const GradeChange& change : changes) lines.push_back(describe(change));
    return lines;
}

UserMessage ClassSummary::head_count() const {
    const auto missing = std::ranges::count_if(grades, &StudentGrade::is_missing);
    const auto blank = std::ranges::count_if(grades, [](const StudentGrade& grade) { return !grade.score; });
    UserMessage count = grades.size() == 1 ? tr("1 student") : tr("{1} students", grades.size());
    if (missing > 0) count = tr("{1}, {2} missing", count, missing);
    return blank > 0 ? tr("{1}, {2} with no score yet", count, blank) : count;
}

std::optional<double> ClassSummary::median() const {
    std::vector<double> scores;
    for (const StudentGrade& grade : grades) {
        if (grade.score && !grade.is_missing()) scores.push_back(*grade.score);
    }
    std::ranges::sort(scores);
    return scores.empty() ? std::nullopt
                          : std::optional((scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2);
}

std::string describe(const GradeChange& change) {
    const auto shown = [](std::optional<double> score) { return score ? score_text(score) : "none"; };
    return fmt::format("{} {}: {} -> {}", change.id, change.problem.empty() ? "total" : change.problem,
                       shown(change.before), shown(change.after));
}

}  // namespace judge::report
