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
};

struct Hardening {
    std::vector<Target> targets;
    /// Few, and between them they fail every newly caught target.
    std::vector<NewTest> tests;
};

/// The reference's mutants, and the solutions that are listed as wrong.
std::vector<Target> own_targets(prepare::AuthorTools& tools);

/// Searches, for `request.budget` each, for inputs that fail the surviving targets. Throws HostError.
Hardening harden(prepare::AuthorTools& tools, toolchain::Toolchain& toolchain,
                 const evaluate::PreparedProblem& prepared, std::vector<Target> targets,
                 const StressRequest& request,
                 const std::function<void(std::size_t done, std::size_t total)>& on_progress);

/// Writes `folder/<group>/<name>.in` for each.
void write_new_tests(const std::vector<NewTest>& tests, const std::string& folder);

}  // namespace judge::authoring
