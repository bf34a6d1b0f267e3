#pragma once

#include <functional>

#include "judge/engine/authoring/stress.hpp"

namespace judge::authoring {

/// A program that may be wrong.
struct Target {
    enum class Kind { mutant, listed, submission };
    enum class Status {
        does_not_compile,
        caught,        // by a test that the problem has
        newly_caught,  // by one of the new tests
        survived,      // it may be right
    };

    Kind kind;
    std::string name;
    toolchain::Sources sources;
    Status status = Status::survived;
    /// The test that catches it.
    std::string test;
};

struct NewTest {
    std::string group;
    std::string name;
    std::string input;
    /// Absent where the reference gives it.
    std::optional<std::string> answer;
    /// Every target that passed before, and fails it.
    Strings catches;
};

/// An input on which programs that pass every test disagree.
struct Dispute {
    /// Its answer is the output that most of them give.
    NewTest test;
    std::size_t agreeing = 0;
    Strings dissenters;

    /// Otherwise it is only the commonest output, and makes no test.
    bool has_majority() const { return agreeing > dissenters.size(); }
};

struct Hardening {
    std::vector<Target> targets;
    /// Few, and between them they fail every newly caught target.
    std::vector<NewTest> tests;
    /// Only where there is no reference.
    std::vector<Dispute> disputes;
};

using OnProgress = std::function<void(std::size_t done, std::size_t total)>;

/// A submission's score on the problem, without and with the new tests.
struct ScoreChange {
    std::string name;
    std::optional<double> before;
    std::optional<double> after;
};

/// A test of the last scored group that allows the input. Its group is empty if none does.
NewTest new_test_for(const Problem& problem, const std::string& input);

/// The reference's mutants, and the solutions that are listed as wrong.
std::vector<Target> own_targets(prepare::AuthorTools& tools);

/// Why no new test can be sought; empty if one can.
std::string obstacle_to_hardening(const Problem& problem);

/// Searches, for `request.budget` each, for inputs that fail the surviving targets. With no reference, the
/// majority of them stands in for it. Throws HostError.
Hardening harden(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                 const evaluate::PreparedProblem& prepared, std::vector<Target> targets,
                 const StressRequest& request, const OnProgress& on_progress);

/// The problem's YAML file, wherever it was unpacked. Empty for a package or a plain folder, which take no
/// new test.
std::string yaml_file_of(const Problem& problem);

/// A new test takes a share of its group's points, so it can also move the score of a student who passes it.
std::vector<ScoreChange> changed_scores(toolchain::Toolchain& toolchain,
                                        const evaluate::PreparedProblem& before, const Hardening& hardening);

/// Writes `folder/<group>/<name>.in` for each, and `.ans` for one with an answer.
void write_new_tests(const std::vector<NewTest>& tests, const std::string& folder);

}  // namespace judge::authoring
