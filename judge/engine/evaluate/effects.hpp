#pragma once

#include "judge/engine/evaluate/pass.hpp"

// Judges what a run did besides print: its exit code, its error output and the files that it wrote.

namespace judge::evaluate {

/// Has the call keep the files that the test or the problem expects, and tell a crash from an exit code.
void ask_for_effects(const TestData& test, const Problem& problem, const sandbox::Limits& limits,
                     toolchain::Program::Call& call);
/// As `decide`, with the exit codes that the test allows. An uncaught exception is never one of them.
std::optional<Outcome> decide_exit(const sandbox::RunResult& run, const sandbox::Limits& limits,
                                   const Language& language, const TestData& test);
/// Why what the run left under this name is no file to read; empty if it is one, or if there is nothing.
UserMessage defect_of_file(const sandbox::RunResult& run, const std::string& name,
                           const UserMessage& shown_name);
/// A wrong answer if an expected file is past the output limit, however the run then ended.
std::optional<Outcome> check_sizes(const Problem& problem, const TestData& test,
                                   const sandbox::RunResult& run);
/// Nothing if its error output and its files are as the test expects.
std::optional<Outcome> check_effects(const Problem& problem, const TestData& test,
                                     const toolchain::Program::RunOutput& ran);
/// Fills in what the test left open from a run of the reference. Returns a file that this did not write.
std::string take_effects(const Problem& problem, const toolchain::Program::RunOutput& ran,
                         const std::vector<exec::NamedBlob>& given, TestData& test);

/// The test's arguments, files and expectations, each cut to `max`.
TestDetails details_of(const TestData& test, Bytes max);
/// Adds what the run left of those.
void add_found_details(const TestData& test, const toolchain::Program::RunOutput& ran, TestDetails& details);

}  // namespace judge::evaluate
