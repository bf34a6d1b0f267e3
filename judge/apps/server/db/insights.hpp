#pragma once

#include "judge/apps/server/db/disclosure.hpp"
#include "judge/course/classroom/failure_pattern.hpp"
#include "judge/course/report/distribution.hpp"

namespace judge::server {

/// Students whose attempts that count fail in the same way.
struct FailureGroup {
    struct Member {
        User student;
        SubmissionId attempt{};
    };

    classroom::FailurePattern pattern;
    std::vector<Member> members;
    /// The shortest that has been found for any of them, and the index of the one that it fails.
    std::optional<authoring::Counterexample> smallest;
    std::size_t smallest_of = 0;
};

/// How some students are doing on one problem.
struct Insights {
    report::Distribution distribution;
    std::vector<User> not_started;
    /// In order: each student's first attempt, and first with full marks before any penalty.
    std::vector<Instant> started;
    std::vector<Instant> solved;
    /// Students whose score is not settled.
    std::size_t unsettled = 0;
    /// The largest comes first.
    std::vector<FailureGroup> groups;
};

/// `disclosure` is that to a member of staff.
Insights insights_into(Sql& sql, const CourseAssignment& assignment, std::size_t task,
                       const std::vector<User>& students, const Disclosure& disclosure);

}  // namespace judge::server
