#pragma once

#include <nlohmann/json.hpp>

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/engine/task_types/suite/suite.hpp"

namespace judge::task_types {

/// A suite and a submission to build.
struct SuiteJob {
    toolchain::Toolchain& toolchain;
    const Suite& suite;
    const Language& language;
    /// Empty to build the suite by itself.
    harness::SourceFiles submission;
    /// The problem's `include`.
    harness::SourceFiles included;
    /// The run is to list the tests.
    bool lists = false;
};

/// They, ready to run.
struct SuiteProgram {
    /// Has no program if the submission does not compile, or lacks the file that the suite imports.
    harness::PartialBuild built;
    /// Its files and arguments.
    toolchain::Program::Call call;
    /// For the driver, on one line.
    std::string settings;
    /// What the submission calls, declares or assigns.
    Strings own_names;
};

/// Throws HostError, and a UserError if the suite is at fault, or it is not sure what the submission has to
/// supply.
SuiteProgram build_suite(const SuiteJob& job);
/// For Java and C++: throws a UserError if the suite has an error whatever is handed in.
void check_suite_compiles(const SuiteJob& job, const std::vector<harness::TestError>& seen = {});
/// Throws the UserError for a dependency that is not certain, and that a submission lacks.
[[noreturn]] void ask_about(const Dependency& dependency, const Suite& suite);

// For each language. A layout's `defect` says that the submission cannot be built with the suite.

SuiteProgram build_python_suite(const SuiteJob& job);
/// Tells which of these modules are installed.
SuiteProgram build_python_probe(const SuiteJob& job, const Strings& modules);
harness::Assembly assemble_java_suite(const SuiteJob& job, toolchain::Program::Call& call);
harness::Assembly assemble_cpp_suite(const SuiteJob& job);

/// The tests that can be read off a compiled suite's source.
struct WrittenTests {
    Listing tests;
    /// Only a run can tell which there are.
    bool is_incomplete = false;
    /// The ids of those that the preprocessor may leave out.
    Strings conditional;
};

/// Throws a UserError.
/// Whether it is the error of a call to a method that no class of the installed AssertJ has.
bool needs_newer_assertj(const harness::TestError& error);
WrittenTests java_tests_in(const Suite& suite, const Language& language);
WrittenTests cpp_tests_in(const Suite& suite, const Language& language);
/// "BankTest.deposits[2]" for a test's id.
std::string java_test_name(const std::string& id);

}  // namespace judge::task_types
