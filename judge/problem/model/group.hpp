#pragma once

#include <memory>
#include <optional>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/text.hpp"

namespace judge {

struct InputSyntax;

/// How a group's score comes from those of its tests and subgroups.
enum class Scoring {
    sum,
    all_or_nothing,
    minimum,
    maximum,
    average,
    by_grader,  // the problem's `grader` decides
};

/// How a group's verdict does. It matters only to a grader, and to a parent that stops at a failure.
enum class VerdictPolicy { first_error, worst_error, always_accept };

struct Group {
    /// A subgroup's is its parent's, a slash and its own.
    std::string name;
    /// As stated, until `assign_points` settles every group's.
    std::optional<double> points;
    Scoring scoring = Scoring::sum;
    bool is_samples = false;
    /// The problem's input syntax, narrowed by the group's `where`. Null if the problem has none.
    std::shared_ptr<const InputSyntax> input;
    Location location;
    /// An earlier group.
    std::optional<std::size_t> parent;
    /// Earlier groups. Unless all of their tests pass, this one's are skipped.
    std::vector<std::size_t> needs;
    /// What follows a failed test or subgroup is skipped.
    bool stops_at_failure = false;
    VerdictPolicy verdict_policy = VerdictPolicy::first_error;
    bool accepts_if_any_part_is = false;
    bool ignores_samples = false;
    Strings grader_arguments;
    /// What each failed test gives.
    double reject_score = 0;
};

}  // namespace judge
