#pragma once

#include "judge/engine/task_types/suite/suite_program.hpp"

// What is particular to Unity, the test framework for C. Debian has no package of it, so a suite brings its
// own.

namespace judge::task_types {

/// unity.c and its headers, from where the test file includes them or from near it. Throws a UserError.
harness::SourceFiles find_unity(const Suite& suite);
WrittenTests unity_tests_in(const Suite& suite, const Language& language);
/// The test file with a `main` that runs the tests which it has, and perhaps without TEST_IGNORE().
std::string as_unity_program(const std::string& source, const Language& language, bool runs_skipped);
/// Without each RUN_TEST of a function that the file does not define.
std::string without_absent_tests(const std::string& source, const Language& language);
/// Adds Unity and its driver.
void add_unity(const Suite& suite, harness::Assembly& assembly);

}  // namespace judge::task_types
