#pragma once

#include <map>
#include <set>

#include "judge/apps/server/db/database.hpp"

namespace judge::server {

struct RubricItem {
    RubricItemId id{};
    std::string text;
    /// May be negative.
    double points = 0;
};

using Ticks = std::set<RubricItemId>;

/// What a problem gives for marking by hand.
struct Rubric {
    /// With none, the problem is not marked.
    double points = 0;
    /// Otherwise the items are added to zero.
    bool starts_full = false;
    std::vector<RubricItem> items;

    /// From 0 to `points`.
    double score_of(const Ticks& ticks) const;
};

/// By task.
std::map<std::string, Rubric> rubrics_of(Sql& sql, AssignmentId assignment);
/// Replaces the task's. An item with no id is new, and one that is left out is taken from all who had it.
void store_rubric(Sql& sql, AssignmentId assignment, const std::string& task, const Rubric& rubric);

/// What a marker made of one attempt.
struct Mark {
    /// A later one has a higher id.
    std::int64_t id = 0;
    SubmissionId submission{};
    UserId marker{};
    /// The student's newest attempt that the marker knew of.
    SubmissionId newest{};
    Ticks ticks;
};

/// By attempt.
using Marks = std::map<SubmissionId, Mark>;
Marks marks_in(Sql& sql, AssignmentId assignment);
std::optional<Mark> mark_of(Sql& sql, SubmissionId attempt);
/// Replaces the attempt's.
void store_mark(Sql& sql, AssignmentId assignment, const Mark& mark);

}  // namespace judge::server
