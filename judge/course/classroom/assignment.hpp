#pragma once

#include "judge/course/classroom/date_time.hpp"
#include "judge/problem/model/language.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::toolchain {
class Toolchain;
}

namespace judge::classroom {

/// A problem as part of an assignment.
struct Task {
    Problem problem;
    double points = 0;
    /// Shell patterns for its files. Empty to go by the problem's id, title and position.
    Strings files;
    /// Code that the students were given.
    Strings starter;
    /// The problem's own way of scoring has been replaced.
    bool scores_per_test = false;
    /// Otherwise `points` are the problem's own.
    bool states_points = false;
};

struct LatePolicy {
    /// The share of the score lost for each day begun.
    double per_day = 0;
    /// The most that can be lost.
    double cap = 1;
};

struct Extension {
    std::string student;
    DateTime until;
    /// Absent for every task.
    std::optional<std::size_t> task;
    Location location;
};

struct Adjustment {
    std::string student;
    /// Absent for the total.
    std::optional<std::size_t> task;
    /// Otherwise the amount is added.
    bool sets = false;
    double amount = 0;
    std::string reason;
    Location location;
};

/// Those of an assignment's extensions and adjustments that are for one student.
struct StudentRules {
    std::vector<Extension> extensions;
    std::vector<Adjustment> adjustments;

    /// Null if there is none. With no task, the latest for any.
    const DateTime* latest_extension(std::optional<std::size_t> task) const;
};

/// What the teacher says about a file that the judge could not place.
struct Placement {
    /// The path in the download, or a folder above it.
    std::string path;
    std::string student;
    std::optional<std::size_t> task;
    Location location;
    /// It is not to be graded.
    bool is_ignored = false;
};

struct FeedbackSettings {
    /// "en" or "ko".
    std::string language = "en";
    bool releases_tests = false;
    /// How long to search for each failing program's smallest input. Zero for not at all.
    Duration search_budget = 3s;
};

struct Assignment {
    std::string title;
    std::string path;
    std::vector<Task> tasks;
    std::optional<DateTime> due;
    LatePolicy late;
    /// Of times that name none.
    std::string time_zone;
    /// Paths; empty for none.
    std::string roster;
    std::string times;
    /// A pattern like `{id}_{name}_{problem}.*`; empty to recognise the download by itself.
    std::string names;
    std::vector<Extension> extensions;
    std::vector<Adjustment> adjustments;
    std::vector<Placement> placements;
    FeedbackSettings feedback;
    /// Each student's generated tests come from the seed and their id.
    bool has_tests_per_student = false;
    /// Which of `late`, `late.cap` and `feedback.smallest_input` are not just defaults.
    Strings stated_keys;
    Diagnostics warnings;

    /// Never where outputs are handed in: everybody has been given the same inputs.
    bool gives_own_tests(std::size_t task) const;
    double max_score() const;
    /// What a suite is worth is known only once its tests have been listed.
    bool has_unsettled_points() const;
    /// Lists them. Throws as `prepare` does.
    void settle_points(toolchain::Toolchain& toolchain);
    /// By a problem's id or title.
    std::optional<std::size_t> find_task(std::string_view name) const;
    /// Every language that some task knows.
    Languages languages() const;
    Strings secret_paths() const;
};

/// Reads an assignment's YAML file, a file of several questions, or any PROBLEM as an assignment of one.
/// Throws a UserError that lists every fault, those of its problems too.
Assignment load_assignment(const std::string& name);

/// Whether the YAML is meant as an assignment, however faulty. Throws a UserError if it is not YAML.
bool is_assignment_file(const std::string& path);

}  // namespace judge::classroom
