#include "judge/apps/server/db/insights.hpp"

#include <algorithm>

namespace judge::server {
namespace {

void add_member(FailureGroup& group, FailureGroup::Member member, JudgedSubmission judged) {
    if (judged.smallest && judged.smallest->found &&
        (!group.smallest || judged.smallest->found->input.size() < group.smallest->input.size())) {
        group.smallest = std::move(judged.smallest->found);
        group.smallest_of = group.members.size();
    }
    group.members.push_back(std::move(member));
}

}  // namespace

Insights insights_into(Sql& sql, const CourseAssignment& assignment, std::size_t task,
                       const std::vector<User>& students, const Disclosure& disclosure) {
    Insights insights;
    // Two versions can have different tests in the same places.
    std::map<std::pair<RevisionId, Digest>, FailureGroup> groups;
    for (const auto& [student, card] : disclosed_scorecards(sql, assignment, students, disclosure)) {
        const TaskScorecard& own = card.tasks[task];
        const TaskGrade& grade = card.grade.tasks[task];
        if (grade.score && (own.counted || own.override))
            insights.distribution.add(*grade.score, grade.max_score);
        insights.unsettled += grade.score ? 0 : 1;
        if (!own.counted) {
            insights.not_started.push_back(student);
            continue;
        }
        insights.started.push_back(own.attempts.front().arrived);
        const auto solved = std::ranges::find_if(own.attempts, [](const Submission& attempt) {
            return attempt.verdict != Verdict::CE && attempt.score >= attempt.max_score;
        });
        if (solved != own.attempts.end()) insights.solved.push_back(solved->arrived);
        if (own.counted->verdict == Verdict::AC) continue;
        auto judged = result_for_staff(sql, assignment, *own.counted, disclosure);
        const auto pattern = judged ? classroom::failure_pattern_of(judged->result) : std::nullopt;
        if (!pattern) continue;
        add_member(
            groups.try_emplace({own.counted->revision, pattern->key}, FailureGroup{*pattern}).first->second,
            {student, own.counted->id}, std::move(*judged));
    }
    std::ranges::sort(insights.started);
    std::ranges::sort(insights.solved);
    for (auto& [key, group] : groups) insights.groups.push_back(std::move(group));
    std::ranges::stable_sort(insights.groups, std::greater(),
                             [](const FailureGroup& group) { return group.members.size(); });
    return insights;
}

}  // namespace judge::server
