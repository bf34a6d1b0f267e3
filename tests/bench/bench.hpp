#pragma once

#include <chrono>

namespace judge::bench {

// Each prints what it measured, and returns whether that meets its target.

bool fairness();
bool leaks();
bool kills();
bool seeded_bugs();
bool million_values();
bool drawing_time();
bool hidden_tests();
bool hidden_tests_baselines();
bool against_hypothesis();
bool class_memory();
bool class_growth();
bool similarity_speed();
bool deadline_rush();
bool department();
bool grade_return();
bool overhead();
bool arguments_and_files();
bool comparing();
bool compiling();
bool whole_class();
bool resident_runtimes();
bool stress_candidates();
bool endless_loops();
bool growth();
bool suites();
bool code_test_compiles();

/// Seconds since it was made.
class Stopwatch {
public:
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace judge::bench
